"""Takes a finished match out of ratings and statistics, which become what they would have been without it."""

import asyncio
from collections import defaultdict

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.formats import read_log
from virage_api.domain.history.packing import pack
from virage_api.domain.history.report import MatchReport
from virage_api.domain.history.tables import archives, matches, outbox, seats
from virage_api.domain.matches.damage import decoding
from virage_api.domain.ratings.careers import Career, lock_every_career
from virage_api.domain.ratings.counting import (
    AWAITS_COUNTING,
    CONSUMER,
    add_to_totals,
    recount_streaks,
    rivalry_rows,
    save_careers,
)
from virage_api.domain.ratings.rebuild import Progress, Rebuild
from virage_api.domain.ratings.tables import careers, rivalries
from virage_api.lib.clock import now_ms
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.sql.database import Database
from virage_engine.game import Result

_SUBTRACT_RIVALRY = (
    rivalries.update()
    .where(*(column == bindparam(f"of_{column.name}") for column in rivalries.primary_key))
    .values({name: rivalries.c[name] - bindparam(f"of_{name}") for name in ("matches", "ahead", "behind")})
)


async def void_match(database: Database, match_id: str, progress: Progress = lambda *_: None) -> bool:
    """False if it was void already. All of it is one transaction, and servers may be running."""
    async with database.engine.connect() as connection:
        stored = select(archives.c.log, matches.c.voided_at).outerjoin(matches)
        row = (await connection.execute(stored.where(archives.c.match_id == match_id))).first()
    if row is None:
        raise ProblemError(Code.NOT_FOUND, "No finished match has that id.")
    if row.voided_at is not None:
        return False
    with decoding(match_id):  # Only playing it again gives the figures that it added.
        match, log = await asyncio.to_thread(read_log, row.log)
        report = MatchReport.of(match, (await pack(match, log)).figures)
    if report.result is None:
        raise ProblemError(Code.WRONG_STATUS, "That match was abandoned, so it counts for nothing already.")

    rebuild = Rebuild([report.ladder], report.game, without=match_id) if report.ladder else None
    if rebuild:
        await rebuild.prepare(database, progress)
    async with database.engine.begin() as connection:
        mark = matches.update().where(matches.c.id == match_id, matches.c.voided_at.is_(None))
        if not await connection.scalar(mark.values(voided_at=now_ms()).returning(matches.c.id)):
            return False
        # Before the careers, which is the order in which the outbox's consumer locks them.
        job = outbox.delete().where(outbox.c.match_id == match_id, outbox.c.consumer == CONSUMER)
        was_counted = not await connection.scalar(job.returning(outbox.c.match_id))
        await lock_every_career(connection)
        await _uncount(connection, report, report.result, was_counted=was_counted)
        if rebuild:
            unrated = dict.fromkeys(("rated_at", "rating", "rating_change", "weight"))
            await connection.execute(seats.update().where(seats.c.match_id == match_id).values(unrated))
            await rebuild.save(connection)
    return True


async def _uncount(
    connection: AsyncConnection, report: MatchReport, result: Result, *, was_counted: bool
) -> None:
    """Streaks are counted again in either case, since they can include a match that is still in the outbox."""
    players = [seat.player_id for seat in report.seats if seat.player_id]
    theirs = careers.c.game == report.game, careers.c.player_id.in_(players)
    by_player = {
        row.player_id: Career.of(row) for row in await connection.execute(select(careers).where(*theirs))
    }
    added: defaultdict[str, Career] = defaultdict(Career)
    if was_counted:
        add_to_totals(report, result, added)
        await _subtract_rivalries(connection, report, result)

    for player_id, career in by_player.items():
        career.totals.subtract(added[player_id].totals)
        career.totals.latest = await _latest_counted(connection, player_id, report.game)
        await recount_streaks(connection, player_id, report.game, career.totals)
    if by_player:
        await save_careers(connection, report.game, by_player)
    none_left = [player_id for player_id, career in by_player.items() if not career.totals.matches]
    await connection.execute(careers.delete().where(*theirs, careers.c.player_id.in_(none_left)))


async def _subtract_rivalries(connection: AsyncConnection, report: MatchReport, result: Result) -> None:
    if rows := rivalry_rows(report, result):
        await connection.execute(
            _SUBTRACT_RIVALRY, [{f"of_{name}": value for name, value in row.items()} for row in rows]
        )
        theirs = rivalries.c.player_id.in_({row["player_id"] for row in rows})
        await connection.execute(rivalries.delete().where(theirs, rivalries.c.matches == 0))


async def _latest_counted(connection: AsyncConnection, player_id: str, game: str) -> tuple[int, str]:
    newest = (
        select(seats.c.ended_at, seats.c.match_id)
        .join(matches)
        .where(seats.c.player_id == player_id, seats.c.game == game)
        .where(matches.c.voided_at.is_(None), ~AWAITS_COUNTING)
        .order_by(seats.c.ended_at.desc(), seats.c.match_id.desc())
    )
    row = (await connection.execute(newest.limit(1))).first()
    return (row.ended_at, row.match_id) if row else (0, "")
