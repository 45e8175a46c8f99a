"""What resigning, going away and arranged wins do to ratings."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import select

from tests.api.history.test_outbox import Crashing, later_outbox
from tests.api.played import NOON, finished
from tests.api.ratings.test_ratings import GAME, every_rating, leaders
from virage_api.domain.history.archive import SqlArchive
from virage_api.domain.history.tables import outbox
from virage_api.domain.matches.stored import FIRST_RATING_POLICY, RATING_POLICY
from virage_api.domain.ratings.counting import CONSUMER
from virage_api.domain.ratings.rebuild import rebuild_ratings
from virage_api.domain.ratings.skill import Finisher, Skill, after_match
from virage_api.lib.clock import DAY, MINUTE
from virage_engine.game import Result, places_by

ANA_WINS = {"ana": 1, "ben": 2}


def random_tables(count):
    """Of every size, with and without teams, with ties, and with skills from the newest to the surest."""
    random = Random(0)
    for _ in range(count):
        seats = random.randint(2, 8)
        sides = random.choice([size for size in range(2, seats + 1) if seats % size == 0])
        places = places_by([random.randrange(4) for _ in range(sides)] * (seats // sides))
        yield [
            Finisher(
                random.choice([Skill(), Skill(random.uniform(0, 60), random.uniform(0.5, 8.4))]),
                team=seat % sides,
                place=places[seat],
                resigned=random.random() < 0.3,
                away=random.random() < 0.15,
                weight=random.choice([1, 1, 0.5, 0.01]),
            )
            for seat in range(seats)
        ]


def test_whoever_resigns_or_ends_away_never_gains():
    for table in random_tables(1500):
        for each, new in zip(table, after_match(table, NOON, RATING_POLICY), strict=True):
            if each.left:
                assert (new.rating <= each.skill.rating, new.mu <= each.skill.mu + 1e-9) == (True, True), (
                    table
                )


def test_leaving_never_does_better_than_staying_to_finish_last():
    for table in random_tables(500):
        last = [
            each._replace(place=len(table)) if each.team == 0 else each._replace(place=1) for each in table
        ]
        others = [each._replace(resigned=False, away=False) for each in last]
        stayed = after_match(others, NOON, RATING_POLICY)[0]
        left = after_match([others[0]._replace(resigned=True), *others[1:]], NOON, RATING_POLICY)[0]
        assert left.rating <= stayed.rating + 1e-9


def test_a_newcomer_who_resigns_before_a_champion_does_gains_only_under_the_first_policy():
    table = [
        Finisher(Skill(), 0, 3, True),
        Finisher(Skill(36, 7), 1, 2, True),
        Finisher(Skill(), 2, 1, False),
    ]
    assert after_match(table, NOON, FIRST_RATING_POLICY)[0].rating > 1000
    assert after_match(table, NOON, RATING_POLICY)[0].rating < 1000


def changed(match, **changes):
    return replace(match[0], **changes), match[1]


def with_ana(match, **changes):
    ana, *others = match[0].seats
    return changed(match, seats=(replace(ana, **changes), *others))


def quick_win(number, at):
    match = finished(f"quick{number}", ANA_WINS, at=at, resigned=[1])
    return changed(match, moves=2, result=Result.of([1, 2], "resignation"))


async def by_player(ratings):
    return {row.player_id: row.rating for row in await leaders(ratings)}


@pytest.mark.parametrize("seat", [{"timeouts": 3}, {"was_away": True, "unmoved": True}], ids=str)
async def test_a_seat_whose_stand_in_wins_is_rated_as_last(archive, ratings, seat):
    await archive.store(*with_ana(finished("away", ANA_WINS), **seat))
    await archive.store(*finished("played", {"cy": 2, "di": 1}))
    rated = await by_player(ratings)
    assert (rated["ana"], rated["ben"]) == (rated["cy"], rated["di"]) == (927, 1138)


@pytest.mark.parametrize(("apart", "most"), [(MINUTE, 1020), (2 * DAY, 1070)])
async def test_ten_quick_wins_over_one_account_are_worth_less_than_one_real_win(
    archive, ratings, apart, most
):
    for number in range(10):
        await archive.store(*quick_win(number, NOON + number * apart))
    assert 1000 < (await by_player(ratings))["ana"] < most


async def test_resigning_early_costs_a_whole_loss(archive, ratings):
    await archive.store(*quick_win(0, NOON))
    assert (await by_player(ratings))["ben"] == 927


async def test_each_match_of_a_day_against_one_opponent_counts_half_as_much(archive, ratings):
    for number in range(4):
        await archive.store(*finished(f"m{number}", ANA_WINS, at=NOON + number))
    await archive.store(*finished("another opponent", {"ana": 1, "cy": 2}, at=NOON + 4))
    await archive.store(*finished("another day", ANA_WINS, at=NOON + DAY + 4))
    chart = (await ratings.chart("ana", GAME, None, None, 20)).items
    assert [point.change for point in reversed(chart)] == pytest.approx([138, 56, 26, 12, 110, 75], rel=0.1)


async def test_a_rebuild_gives_old_and_new_matches_the_very_same_ratings(archive, database):
    three = {"ana": 1, "ben": 2, "cy": 3}
    matches = [
        changed(quick_win(0, NOON), rating_policy=FIRST_RATING_POLICY),
        changed(finished("old", three, at=NOON + 1, resigned=[2, 1]), rating_policy=FIRST_RATING_POLICY),
        finished("new", three, at=NOON + 2, resigned=[2, 1]),
        with_ana(finished("away", three, at=NOON + 3), timeouts=3),
        quick_win(1, NOON + 4),
    ]
    for match in matches:
        await archive.store(*match)
    before = await every_rating(database)
    assert await rebuild_ratings(database, lambda *_: None) == (5, 3)
    assert await every_rating(database) == before


async def test_an_outbox_row_from_before_rating_policies_is_rated_by_the_first(database, ratings):
    match = changed(quick_win(0, NOON), rating_policy=FIRST_RATING_POLICY)
    await SqlArchive(database, Crashing(database, {CONSUMER: None})).store(*match)
    async with database.engine.begin() as connection:
        report = msgspec.json.decode(await connection.scalar(select(outbox.c.report)))
        del report["rating_policy"], report["moves"]
        for seat in report["seats"]:
            del seat["away"]
        await connection.execute(outbox.update().values(report=msgspec.json.encode(report)))
    await later_outbox(database).sweep()
    assert await by_player(ratings) == {"ana": 1138, "ben": 927}
