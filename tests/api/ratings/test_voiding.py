"""A void match leaves ratings and statistics as they would have been without it."""

import asyncio
import json
from random import Random

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from tests.api.history.test_export import exported, rows_of
from tests.api.history.test_outbox import Crashing, later_outbox, waiting
from tests.api.played import CLASSIC, NOON, as_json, finished, new_archive, played
from tests.api.ratings.test_ratings import every_rating
from virage_api.domain.history.archive import SqlArchive
from virage_api.domain.history.browse import Selection
from virage_api.domain.history.tables import archives, seats
from virage_api.domain.matches.stored import Status
from virage_api.domain.ratings.careers import Career
from virage_api.domain.ratings.counting import CONSUMER
from virage_api.domain.ratings.rebuild import Rebuild, rebuild_ratings
from virage_api.domain.ratings.tables import careers, rivalries
from virage_api.domain.ratings.voiding import void_match
from virage_api.lib.clock import HOUR
from virage_api.lib.problems import ProblemError
from virage_api.storage.sql.database import Database
from virage_engine.game import places_by

ANA_WINS = {"ana": 1, "ben": 2}
TABLES = (
    ["ana", "ben"],
    ["ana", "ben", "cy", "di"],
    ["robot", "robot2"],
    ["robot", "robot2", "rookie", "expert"],
    ["ana", "robot", "standard", "cy"],
)


def season(count):
    """Of people and of programs, with ties, repeats, resignations, and ends in no order."""
    random = Random(1)
    for number in range(count):
        players = TABLES[number % len(TABLES)]
        places = places_by([random.randrange(3) for _ in players])
        yield finished(
            f"m{number}",
            dict(zip(players, places, strict=True)),
            at=NOON + random.randrange(4) * 10 * HOUR,
            resigned=[0] if random.random() < 0.2 else [],
        )


async def counts(database, *void):
    """Everything that matches add up to."""
    async with database.engine.connect() as connection:

        async def rows(table, *conditions):
            return (
                await connection.execute(select(table).where(*conditions).order_by(*table.primary_key))
            ).all()

        return (
            {(row.player_id, row.game): Career.of(row) for row in await rows(careers)},
            await rows(rivalries),
            await rows(seats, seats.c.match_id.not_in(void)),
        )


@pytest.fixture
def counts_of(tmp_path):
    """Those of another server, which has seen only the given matches."""

    async def count(matches):
        database = await Database.open(f"sqlite:///{tmp_path / f'other-{len(matches)}.sqlite3'}")
        try:
            for match in matches:
                await new_archive(database).store(*match)
            return await counts(database)
        finally:
            await database.close()

    return count


async def test_all_is_as_if_the_void_matches_had_never_been_played(archive, database, counts_of):
    matches, void = list(season(20)), ["m0", "m3", "m4", "m6", "m7", "m15"]
    for match in matches[:17]:
        await archive.store(*match)
    assert [await void_match(database, match_id) for match_id in void] == [True] * 6
    for match in matches[17:]:
        await archive.store(*match)
    expected = await counts_of([match for match in matches if match[0].id not in void])
    assert await counts(database, *void) == expected
    await rebuild_ratings(database, lambda *_: None)
    assert await counts(database, *void) == expected


async def test_voids_and_new_matches_may_all_come_at_once(archive, database):
    matches = list(season(15))
    for match in matches[:7]:
        await archive.store(*match)
    voids = [void_match(database, match_id) for match_id in ("m0", "m0", "m1", "m2", "m5")]
    done = await asyncio.gather(*voids, *(archive.store(*match) for match in matches[7:]))
    assert sorted(done[:2]) == [False, True]
    before = await every_rating(database)
    assert await rebuild_ratings(database, lambda *_: None) == (8, 6)
    assert await every_rating(database) == before


async def test_a_match_that_ends_while_ratings_are_worked_out_is_kept(
    archive, database, counts_of, monkeypatch
):
    first, second, meanwhile = (finished(f"m{n}", ANA_WINS, at=NOON + n) for n in range(3))
    prepare = Rebuild.prepare

    async def prepare_then_store(*args):
        await prepare(*args)
        await archive.store(*meanwhile)

    monkeypatch.setattr(Rebuild, "prepare", prepare_then_store)
    await archive.store(*first)
    await archive.store(*second)
    await void_match(database, "m0")
    assert await counts(database, "m0") == await counts_of([second, meanwhile])


async def test_a_match_that_is_still_in_the_outbox_is_never_counted(archive, database, counts_of):
    others = [finished("later", ANA_WINS, at=NOON + 2), finished("earlier", ANA_WINS)]
    crashing = SqlArchive(database, Crashing(database, {CONSUMER: None}))
    await crashing.store(*finished("waiting", {"ana": 2, "ben": 1}, at=NOON + 1))
    for match in others:
        await archive.store(*match)
    await void_match(database, "waiting")
    await later_outbox(database).sweep()
    assert (await counts(database, "waiting"), await waiting(database)) == (await counts_of(others), [])


async def test_voiding_the_only_match_of_partners_leaves_nothing(archive, database):
    match, log = played(CLASSIC, 4)
    await archive.store(match, log)
    await void_match(database, match.id)
    await archive.store(match, log)  # as a replica that was slow to archive it would
    assert await counts(database, match.id) == ({}, [], [])


async def test_history_says_that_it_is_void_whatever_was_cached_and_keeps_its_replay(
    archive, database, history
):
    await archive.store(*finished("m", ANA_WINS))
    before, replay = await history.record("m"), await history.zipped_replay("m")
    await void_match(database, "m")

    record = await history.record("m")
    assert (before.void, before.rated, before.ladder) == (False, True, "people")
    assert record == replace(before, void=True, rated=False, ladder=None)
    assert await history.zipped_replay("m") == replay
    assert json.loads(await exported(history, as_csv=False)) == as_json(record)
    (listed,) = (await history.page(Selection(viewer="ana"), None, 20)).items
    assert (listed.void, listed.rated, listed.ladder, listed.seats[0].rating) == (True, False, None, None)
    header, row, _ = rows_of(await exported(history, as_csv=True))
    assert [row[header.index(name)] for name in ("void", "rated", "rating")] == ["true", "false", ""]


async def test_what_cannot_be_voided_is_refused_and_changes_nothing(archive, database):
    match, log = finished("abandoned", ANA_WINS)
    await archive.store(replace(match, status=Status.ABANDONED, result=None), log)
    await archive.store(*finished("damaged", ANA_WINS))
    async with database.engine.begin() as connection:
        await connection.execute(archives.update().where(archives.c.match_id == "damaged").values(log=b"r?"))
    before = await counts(database)
    for match_id, cause in {
        "unknown": "No finished match",
        "abandoned": "abandoned",
        "damaged": "damaged",
    }.items():
        with pytest.raises(ProblemError, match=cause):
            await void_match(database, match_id)
    assert await counts(database) == before
