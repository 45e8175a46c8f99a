import subprocess
import sys

import pytest

from virage_engine.registry import GAME_IDS, UnknownGameError, all_games, get_game


def test_each_game_is_found_under_its_own_id_and_rules_version():
    assert tuple(game.id for game in all_games()) == GAME_IDS
    assert all(get_game(game.id, game.rules_version) is game for game in all_games())


def test_an_unknown_game_is_refused_with_the_choices():
    with pytest.raises(UnknownGameError, match=f"no game 'chess': choose from {', '.join(GAME_IDS)}"):
        get_game("chess")


@pytest.mark.parametrize("version", [0, 999])
def test_an_unknown_rules_version_is_named(version):
    with pytest.raises(UnknownGameError, match=f"lacks rules version {version} of {GAME_IDS[0]}"):
        get_game(GAME_IDS[0], version)


def test_asking_for_one_game_imports_no_other():
    code = f"import sys, virage_engine.registry as r; r.get_game({GAME_IDS[0]!r}); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert [game.id for game in all_games() if type(game).__module__ in modules] == [GAME_IDS[0]]
