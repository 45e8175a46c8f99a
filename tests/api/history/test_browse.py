import pytest

from tests.api.played import NOON, as_json, finished
from virage_api.domain.history.filters import Filters
from virage_api.domain.history.schemas import Outcome
from virage_api.lib.clock import DAY
from virage_api.lib.problems import ProblemError
from virage_engine.registry import GAME_IDS

FIRST_GAME, SECOND_GAME = GAME_IDS[:2]


@pytest.fixture
def listed(history):
    async def ids(viewer=None, player=None, **filters):
        page = await history.page(Filters(**filters).selection(viewer, player), None, 100)
        return "".join(match.id for match in page.items)

    return ids


@pytest.fixture
async def five_days(archive):
    await archive.store(*finished("a", {"ana": 1, "ben": 2}, public=True))
    await archive.store(*finished("b", {"ana": 2, "ben": 1}, at=NOON + DAY))
    await archive.store(*finished("c", {"ana": 1, "cy": 1}, at=NOON + 2 * DAY, game=SECOND_GAME))
    await archive.store(*finished("d", {"ben": 1, "cy": 2}, at=NOON + 3 * DAY, game=SECOND_GAME, public=True))
    await archive.store(*finished("e", {"ben": 2, "expert": 1}, at=NOON + 4 * DAY))


async def test_unlisted_matches_are_listed_to_their_own_players_only(five_days, listed):
    assert await listed() == "da"
    assert await listed("ana") == "dcba"
    assert await listed("di") == "da"
    assert await listed(player="ben") == "da"
    assert await listed("ana", player="ben") == "dba"
    assert await listed("ben", player="ben") == "edba"
    assert await listed("cy", player="ana", opponent="ben") == "a"


async def test_each_filter_narrows_the_list(five_days, listed):
    assert await listed("ana", game=SECOND_GAME) == "dc"
    assert await listed("ana", player="ben", game=FIRST_GAME) == "ba"
    assert await listed("ana", opponent="ben") == "ba"
    assert await listed("ana", opponent="ana") == ""
    assert [await listed("ana", result=result) for result in Outcome] == ["a", "c", "b"]
    assert await listed("ana", player="ben", result=Outcome.WIN) == "db"
    assert await listed("ana", since="2026-01-02", until="2026-01-03") == "cb"
    assert await listed("ana", since="2026-01-02T12:00:00.001Z") == "dc"
    assert await listed("ana", until="2026-01-02T14:00:00+02:00") == "ba"
    assert await listed("ana", until="2026-01-02T13:59:59 02:00") == "a"
    assert await listed("ana", since="0001-01-01", until="9999-12-31") == "dcba"


async def test_a_row_shows_the_players_the_outcome_and_the_length(archive, history):
    table, log = finished("m", {"ben": 2, "expert": 1}, at=NOON + 90_000, public=True, resigned=[0])
    await archive.store(table, log)
    (row,) = as_json(await history.page(Filters().selection(None, None), None, 1))["items"]
    assert [(s["name"], s["bot"], s["outcome"], s["resigned"], tuple(s["picks"])) for s in row["seats"]] == [
        ("Benoît", None, "loss", True, table.seats[0].picks),
        (None, "expert", "win", False, table.seats[1].picks),
    ]
    assert row["result"] == {"winners": [1], "places": [2, 1], "reason": "finish", "scores": None}
    assert (row["moves"], row["started_at"], row["ended_at"]) == (
        3,
        "2026-01-01T12:00:00Z",
        "2026-01-01T12:01:30Z",
    )


async def test_pages_neither_skip_nor_repeat_through_ties_and_new_arrivals(archive, history):
    for number in range(6):
        people = {"ana": 1, "ben": 2} if number % 3 else {"cy": 1, "di": 2}
        await archive.store(*finished(f"m{number}", people, public=number % 3 != 1))
    pages, cursor = [], None
    for arrival in range(3):
        page = await history.page(Filters().selection("ana", None), cursor, 2)
        pages.append([match.id for match in page.items])
        cursor = page.next_cursor
        await archive.store(*finished(f"new{arrival}", {"ana": 1, "ben": 2}, at=NOON + 1 + arrival))
    assert (pages, cursor) == ([["m5", "m4"], ["m3", "m2"], ["m1", "m0"]], None)


@pytest.mark.parametrize(
    "filters",
    [
        {"since": "2026-02-30"},
        {"until": "01/02/2026"},
        {"since": "2026-01-01T12:00:00"},
        {"result": Outcome.WIN},
        {"opponent": "ben"},
    ],
)
def test_a_filter_that_can_be_read_two_ways_or_none_is_refused_by_name(filters):
    with pytest.raises(ProblemError, match=f"`{next(iter(filters))}`"):
        Filters(**filters).selection(None, None)


async def test_a_deleted_players_matches_stay_whole_without_the_name(
    archive, history, ratings, change_player
):
    await archive.store(*finished("m", {"ana": 1, "ben": 2}))
    whole = as_json(await history.record("m"))
    await change_player("ben", name=None, deleted_at=NOON)
    whole["seats"][1] |= {"name": None, "lookalike": None}
    assert as_json(await history.record("m")) == whole
    (row,) = (await history.page(Filters().selection("ana", None), None, 1)).items
    assert [seat.name for seat in row.seats] == ["Ana", None]
    (rival,) = (await ratings.statistics("ana", None)).games[0].head_to_head
    assert (rival.name, rival.ahead) == (None, 1)
    with pytest.raises(ProblemError, match="No player"):
        await ratings.statistics("ben", None)
