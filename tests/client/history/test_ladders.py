"""The ladder for programs, void matches and another player's export, in the Python client and the app's models."""

from types import SimpleNamespace

import pytest

from tests.client.history.programs import program_with_a_void_match
from tests.support.api import MILLE_BORNES
from virage_client.api import Client
from virage_client.api.history_models import Leader, Mark, Selection
from virage_client.features.history.ladders import ladder_to_show, with_marks


def test_a_mark_stands_between_its_neighbours_and_waits_for_its_page():
    leaders = [Leader(rating, False, 20, 1, "id", "name") for rating in (1800, 1600)]
    marks = [Mark("expert", 1700), Mark("rookie", 1500)]
    assert [line.rating for line in with_marks(leaders, marks, is_whole=False)] == [1800, 1700, 1600]
    assert [line.rating for line in with_marks(leaders, marks, is_whole=True)] == [1800, 1700, 1600, 1500]
    assert with_marks([], marks, is_whole=True) == marks


@pytest.mark.parametrize(
    ("automated", "rating", "program_rating", "shown"),
    [
        (True, 1, 1, "programs"),
        (False, 1, 1, "people"),
        (True, 1, None, "people"),
        (True, None, None, "programs"),
    ],
)
def test_a_players_page_shows_the_ladder_that_has_something_to_say(automated, rating, program_rating, shown):
    stats = SimpleNamespace(rating=rating, program_rating=program_rating)
    assert ladder_to_show(stats, automated=automated) == shown


async def test_the_python_client_reads_them(server):
    played = program_with_a_void_match(server)
    async with Client(server.url) as client:
        await client.sign_up("Teacher")
        history, theirs = client.history, Selection(player=played.program)
        leaders = (await history.leaderboard(MILLE_BORNES, ladder="programs")).items
        assert {leader.player_id: leader.rating for leader in leaders}[played.program] == played.rating
        assert [mark.bot for mark in await history.marks(MILLE_BORNES)] == ["expert", "standard", "rookie"]
        (point,) = (await history.ratings(played.program, MILLE_BORNES, ladder="programs")).items
        counted, void = (await history.matches(theirs)).items
        assert (counted.ladder, counted.seats[0].program_rating, point.rating) == (
            "programs",
            *[played.rating] * 2,
        )
        assert (void.void, void.ladder, (await history.record(played.void)).void) == (True, None, True)
        rows = (await history.export("csv", theirs, separator="semicolon", limit=1)).decode().splitlines()
        assert [row.split(";")[0] for row in rows[1:]] == [played.counted] * 2
