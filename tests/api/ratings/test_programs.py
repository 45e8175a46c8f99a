"""The ladder for programs."""

import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from tests.api.played import NOON, finished
from tests.api.ratings.test_leaving import changed, with_ana
from tests.api.ratings.test_ratings import GAME, every_rating, leaders
from tests.support.api import everyone_moves, ok, problem
from virage_api.domain.history.browse import Selection
from virage_api.domain.history.tables import seats
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.matches.stored import RATING_POLICY
from virage_api.domain.ratings.marks import marks
from virage_api.domain.ratings.rebuild import rebuild_ratings
from virage_api.domain.ratings.skill import Finisher, Skill, after_match
from virage_engine.registry import GAME_IDS, get_game

PROGRAMS = Ladder.PROGRAMS


@pytest.fixture
async def programs(change_player):
    await change_player("robot", automated=True)


async def board(ratings):
    return await ratings.leaderboard(GAME, None, 20, PROGRAMS)


async def program_rating(ratings):
    return (await ratings.statistics("robot", None)).games[0].program_rating


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_model_expects_of_each_mark_what_was_measured(game):
    model, skills = PlackettLuce(), marks(game)
    assert list(skills) == ["expert", "standard", "rookie"]
    for level, skill in skills.items():
        mine, standard = ([model.rating(each.mu, each.sigma)] for each in (skill, skills["standard"]))
        # A win moves the mean by the chance of losing, times what an even match's win moves it by twice.
        gain = model.rate([mine, standard])[0][0].mu - skill.mu
        even = model.rate([[model.rating(25, skill.sigma)], [model.rating(25, skill.sigma)]])[0][0].mu - 25
        assert 1 - gain / (2 * even) == pytest.approx(get_game(game).levels[level].win_rate, abs=0.001)


def test_each_levels_win_rate_is_the_one_that_the_docs_measured():
    page = (Path(__file__).parents[3] / "docs/bots.md").read_text("utf-8")
    for game, row in zip(GAME_IDS, ("Mille Bornes", "Scrap Racer", "2"), strict=True):
        levels = get_game(game).levels
        measured = {
            "`standard` | `rookie`": 1 - levels["rookie"].win_rate,
            "`expert` | `standard`": levels["expert"].win_rate,
        }
        for bots, win_rate in measured.items():
            assert re.search(rf"\| {row} \| {re.escape(bots)} \| [\d,]+ \| {win_rate:.1%}", page), (
                game,
                bots,
            )


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_program_as_strong_as_a_mark_settles_around_it(game):
    random, standard = Random(0), marks(game)["standard"]
    for level, mark in marks(game).items():
        ends = []
        for _ in range(12):
            skill = Skill()
            for opponent, win_rate in [(standard, get_game(game).levels[level].win_rate), (mark, 0.5)] * 33:
                won = random.random() < win_rate
                table = [Finisher(skill, 0, 2 - won, False), Finisher(opponent, 1, 1 + won, False)]
                skill = after_match(table, NOON, RATING_POLICY)[0]
            ends.append(skill.rating_on(PROGRAMS))
        assert sum(ends) / len(ends) == pytest.approx(mark.rating_on(PROGRAMS), abs=50), level


async def test_beating_a_stronger_mark_earns_more_and_no_mark_moves(archive, ratings, history, programs):
    empty = await board(ratings)
    assert (empty.items, [(mark.bot, mark.rating) for mark in empty.marks]) == (
        [],
        [("expert", 1722), ("standard", 1648), ("rookie", 1500)],
    )
    await archive.store(*finished("a", {"robot": 1, "expert": 2}, public=True))
    await archive.store(*finished("b", {"robot2": 1, "rookie": 2}, public=True))
    b, a = (await history.page(Selection(), None, 20)).items
    assert a.seats[0].program_rating_change > b.seats[0].program_rating_change > 0
    assert (a.seats[1].program_rating, a.seats[1].program_rating_change) == (1722, 0)
    after = await board(ratings)
    assert ([(row.name, row.rating) for row in after.items], after.marks) == (
        [("R2", a.seats[0].program_rating)],
        empty.marks,
    )


async def test_what_old_clients_read_is_unchanged(archive, ratings, history, programs):
    await archive.store(*finished("m", {"robot": 1, "robot2": 2}, public=True))
    (match,) = (await history.page(Selection(), None, 20)).items
    assert (match.ladder, match.rated, match.seats[0].rating, match.seats[0].rating_change) == (
        PROGRAMS,
        False,
        None,
        None,
    )
    people = await ratings.leaderboard(GAME, None, 20)
    assert (people.items, people.marks, (await history.record("m")).rated) == ([], [], False)
    assert (await ratings.statistics("robot", None)).games[0].rating is None
    assert (await ratings.chart("robot", GAME, None, None, 20)).items == []


async def test_a_friendly_and_a_match_with_a_person_count_for_neither_ladder(archive, ratings, programs):
    await archive.store(*changed(finished("friendly", {"robot": 1, "expert": 2}), friendly=True))
    await archive.store(*finished("mixed", {"robot": 1, "ana": 2}))
    await archive.store(*finished("person", {"ana": 1, "expert": 2}))
    assert ((await board(ratings)).items, await leaders(ratings)) == ([], [])


@pytest.mark.parametrize(
    ("resigned", "seat"),
    [([0], {"unmoved": True}), ([], {"nudged": True, "timeouts": 3})],
    ids=["deal", "nudge"],
)
async def test_a_program_cannot_leave_for_free(archive, ratings, resigned, seat):
    await archive.store(*with_ana(finished("m", {"robot": 1, "robot2": 2}, resigned=resigned), **seat))
    assert (await program_rating(ratings)).rating < 1000


async def test_repeats_against_a_program_halve_every_twenty_and_those_against_a_mark_never(archive, database):
    for number in range(21):
        await archive.store(
            *finished(f"m{number:02}", {"robot": 1, "robot2": 2, "rookie": 3}, at=NOON + number)
        )
    async with database.engine.connect() as connection:
        mine = seats.select().where(seats.c.player_id == "robot").order_by(seats.c.match_id)
        assert [row.weight for row in await connection.execute(mine)] == [1] * 20 + [(0.5 + 1) / 2]
    before = await every_rating(database)
    assert await rebuild_ratings(database, lambda *_: None) == (21, 2)
    assert await every_rating(database) == before


async def test_a_player_who_changes_kind_has_a_rating_on_each_and_is_listed_on_one(
    archive, ratings, change_player
):
    match, log = finished("as programs", {"ana": 2, "ben": 1})
    await archive.store(
        replace(match, seats=tuple(replace(seat, automated=True) for seat in match.seats)), log
    )
    await archive.store(*finished("as people", {"ana": 1, "ben": 2}, at=NOON + 1))
    stats = (await ratings.statistics("ana", None)).games[0]
    assert (stats.rating.rating, stats.program_rating.rating) == (1138, 927)
    charts = [(await ratings.chart("ana", GAME, "ana", None, 20, ladder)).items for ladder in Ladder]
    assert [[point.match_id for point in chart] for chart in charts] == [["as people"], ["as programs"]]

    await change_player("ana", automated=True)
    assert [row.name for row in await leaders(ratings)] == ["Benoît"]
    assert [(row.name, row.rating) for row in (await board(ratings)).items] == [("Ana", 927)]


def test_two_programs_reach_the_ladder_through_the_api(api):
    players = [api.new_player(name, automated=True) for name in ("Alpha", "Beta")]
    match = players[0].create()
    players[1].join(match)
    ended = players[1].act(everyone_moves(players, players[0].read(match)), "resign")
    assert (ended["rated"], ended["unrated_reason"]) == (False, "bots")

    first = ok(players[0].get(f"/leaderboards/{GAME}", ladder="programs", limit=1))
    second = ok(api.get(f"/leaderboards/{GAME}", ladder="programs", cursor=first["next_cursor"]))
    assert [(row["rank"], row["name"]) for row in first["items"] + second["items"]] == [
        (1, "Alpha"),
        (2, "Beta"),
    ]
    assert first["marks"] == second["marks"] != []
    stats = ok(players[1].get("/players/me/stats"))
    (point,) = ok(players[1].get(f"/players/me/ratings/{GAME}", ladder="programs"))["items"]
    assert (stats["automated"], stats["games"][0]["program_rating"]["rating"], point["rating"]) == (
        True,
        927,
        927,
    )
    assert (
        "ladder" in problem(api.get(f"/leaderboards/{GAME}", ladder="bots"), 400, "invalid_request")["detail"]
    )
