"""What follows a match is done exactly once, whatever fails in between."""

import asyncio

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from tests.api.played import NOON, finished, played
from virage_api.domain.history.archive import SqlArchive
from virage_api.domain.history.outbox import RETRY_MS, Outbox
from virage_api.domain.history.tables import outbox as outbox_rows
from virage_api.domain.matches.stored import Status
from virage_api.domain.ratings.counting import CONSUMER, MatchCounter
from virage_api.domain.ratings.rebuild import rebuild_ratings
from virage_api.lib.clock import now_ms
from virage_engine.registry import GAME_IDS


class Crashing(Outbox):
    """Its process dies between the archive's commit and the delivery."""

    async def deliver(self, match_id):
        pass


@pytest.fixture
def crashing(database):
    return SqlArchive(database, Crashing(database, {CONSUMER: MatchCounter(database)}))


def later_outbox(database, consumers=None, retries=1):
    """Another process's, once the rows are overdue."""
    return Outbox(
        database, consumers or {CONSUMER: MatchCounter(database)}, lambda: now_ms() + retries * RETRY_MS
    )


async def waiting(database):
    async with database.engine.connect() as connection:
        return [
            tuple(row) for row in await connection.execute(select(*outbox_rows.c["match_id", "consumer"]))
        ]


async def stats_of(ratings, player_id):
    return (await ratings.statistics(player_id, None)).games[0]


async def test_after_a_crash_rival_sweeps_count_the_match_once(database, crashing, ratings):
    await crashing.store(*finished("m", {"ana": 1, "ben": 2}))
    assert (await stats_of(ratings, "ana")).matches == 0
    await asyncio.gather(*(later_outbox(database).sweep() for _ in range(3)))
    stats = await stats_of(ratings, "ana")
    assert (stats.matches, stats.rating.matches, await waiting(database)) == (1, 1, [])


async def test_archiving_the_match_again_delivers_what_a_crash_left(crashing, archive, ratings):
    match = finished("m", {"ana": 1, "ben": 2})
    for store in (crashing.store, archive.store, archive.store):
        await store(*match)
    assert (await stats_of(ratings, "ana")).matches == 1


async def test_a_consumer_that_fails_is_undone_and_tried_again_and_holds_up_no_other(database, ratings):
    counter, heard = MatchCounter(database), []

    async def fails_at_the_end(connection, report):
        await counter(connection, report)
        raise KeyError

    async def listens(_, report):
        heard.append(report.id)

    consumers = {CONSUMER: fails_at_the_end, "listener": listens}
    await SqlArchive(database, Outbox(database, consumers)).store(*finished("m", {"ana": 1, "ben": 2}))
    await later_outbox(database, consumers).sweep()
    await later_outbox(database).sweep()  # too soon after that failure
    assert (heard, await waiting(database)) == (["m"], [("m", CONSUMER)])
    await later_outbox(database, retries=2).sweep()
    assert ((await stats_of(ratings, "ana")).matches, await waiting(database)) == (1, [])


async def test_a_newer_replicas_rows_are_left_to_it(database):
    await SqlArchive(database, Crashing(database, {"newer": None})).store(
        *finished("m", {"ana": 1, "ben": 2})
    )
    await later_outbox(database).sweep()
    assert await waiting(database) == [("m", "newer")]


async def test_consumers_hear_of_an_abandoned_match_too(database):
    heard = []

    async def listens(_, report):
        heard.append((report.result, report.rated, [seat.player_id for seat in report.seats]))

    match, log = played(resign_after=3)
    abandoned = replace(match, status=Status.ABANDONED, result=None)
    await SqlArchive(database, Outbox(database, {"listener": listens})).store(abandoned, log)
    assert heard == [(None, False, ["p0", "p1"])]


async def test_a_rebuild_leaves_a_waiting_match_to_the_outbox(database, crashing, archive, ratings):
    await archive.store(*finished("a", {"ana": 1, "ben": 2}))
    await crashing.store(*finished("b", {"ana": 1, "ben": 2}, at=NOON + 1))
    assert await rebuild_ratings(database, lambda *_: None) == (1, 2)
    await later_outbox(database).sweep()
    assert [row.matches for row in (await ratings.leaderboard(GAME_IDS[0], None, 20)).items] == [2, 2]


async def test_a_streak_does_not_count_a_waiting_match_twice(database, crashing, archive, ratings):
    await crashing.store(*finished("third", {"ana": 1, "ben": 2}, at=NOON + 2))
    await archive.store(*finished("second", {"ana": 1, "ben": 2}, at=NOON + 1))
    await archive.store(*finished("first", {"ana": 1, "ben": 2}))
    await later_outbox(database).sweep()
    assert (await stats_of(ratings, "ana")).best_streak == 3
