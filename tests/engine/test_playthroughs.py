import pytest

from tests.engine.playthrough import FOLDER, RECORDED, following, path_of, transcript


@pytest.mark.parametrize(("game_id", "name"), RECORDED)
def test_a_recorded_match_plays_the_same_today(game_id, name):
    lines = path_of(game_id, name).read_text(encoding="utf-8").splitlines()
    for number, (today, recorded) in enumerate(
        zip(transcript(game_id, name, following(lines)), lines, strict=True)
    ):
        assert today == recorded, f"line {number + 1}"


def test_every_recording_is_checked():
    assert set(FOLDER.iterdir()) == {path_of(*recorded) for recorded in RECORDED}
