"""Finished matches as NDJSON or CSV, a batch at a time, with no connection held in between."""

from collections.abc import AsyncIterator, Callable
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncEngine

from virage_api.domain.history.browse import Selection, SortKey, describe, find
from virage_api.domain.history.schemas import FinishedMatch, FinishedSeat
from virage_api.domain.history.tables import archives
from virage_api.domain.history.worker import record_lines, unwrap
from virage_api.domain.matches.damage import DamagedMatchError, decoding
from virage_api.lib.spreadsheet import Separator, header, lines
from virage_api.lib.workers import Workers

_RECORDS_A_BATCH = 20
_ROWS_A_BATCH = 100

CSV_COLUMNS = [
    "match_id",
    "game",
    "started_at",
    "ended_at",
    "moves",
    "reason",
    "visibility",
    "rated",
    "seat",
    "player_id",
    "name",
    "bot",
    "automated",
    "picks",
    "place",
    "outcome",
    "resigned",
    "rating",
    "rating_change",
    "team",
    "score",
    "void",
    "ladder",
    "program_rating",
    "program_rating_change",
]


class Wanted(NamedTuple):
    selection: Selection
    after: SortKey | None
    limit: int | None


async def ndjson(
    engine: AsyncEngine, wanted: Wanted, workers: Workers, on_damaged: Callable[[str], None]
) -> AsyncIterator[bytes]:
    async for keys in _batches(engine, wanted, _RECORDS_A_BATCH):
        ids = [match_id for _, match_id in keys]
        async with engine.connect() as connection:
            rows = await connection.execute(
                select(*archives.c["match_id", "log"]).where(archives.c.match_id.in_(ids))
            )
            packed = {row.match_id: row.log for row in rows}
            found = await describe(connection, keys)
        names = {seat.player_id: seat.name for match in found for seat in match.seats}
        void_ids = [match.id for match in found if match.void]
        logs = [packed[match_id] for match_id in ids]
        records = await workers.run_with_retry(record_lines, logs, names, void_ids)
        whole = []
        for match_id, line in zip(ids, records, strict=True):
            try:
                with decoding(match_id):
                    whole.append(unwrap(line))
            except DamagedMatchError:
                on_damaged(match_id)
        yield b"".join(whole)


async def spreadsheet(engine: AsyncEngine, wanted: Wanted, separator: Separator) -> AsyncIterator[bytes]:
    """CSV with a row a seat."""
    first = header(CSV_COLUMNS, separator)
    async for keys in _batches(engine, wanted, _ROWS_A_BATCH):
        async with engine.connect() as connection:
            found = await describe(connection, keys)
        rows = ([*seat_cells(match, seat).values()] for match in found for seat in match.seats)
        yield first + lines(rows, separator)
        first = b""


async def _batches(engine: AsyncEngine, wanted: Wanted, size: int) -> AsyncIterator[list[SortKey]]:
    """At least one, though it may be empty."""
    selection, after, limit = wanted
    given = 0
    while True:
        asked = size if limit is None else min(size, limit - given)
        async with engine.connect() as connection:
            keys = await find(connection, selection, after, asked)
        yield keys
        given += len(keys)
        if len(keys) < size or given == limit:
            return
        after = keys[-1]


def seat_cells(match: FinishedMatch, seat: FinishedSeat) -> dict[str, Any]:
    """A seat's row of CSV, by column."""
    cells = msgspec.structs.asdict(match) | msgspec.structs.asdict(seat)
    cells |= {"match_id": match.id, "reason": match.result.reason, "picks": " ".join(seat.picks)}
    cells["score"] = match.result.scores[seat.seat] if match.result.scores else None
    return {column: cells[column] for column in CSV_COLUMNS}
