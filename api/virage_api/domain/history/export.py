"""A player's matches as NDJSON or CSV, a batch at a time, with no connection held in between."""

from collections.abc import AsyncIterator, Callable
from typing import Any

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncEngine

from virage_api.domain.history.browse import Selection, SortKey, describe, find
from virage_api.domain.history.schemas import FinishedMatch, FinishedSeat
from virage_api.domain.history.tables import archives
from virage_api.domain.history.worker import record_lines, unwrap
from virage_api.domain.matches.damage import DamagedMatchError, decoding
from virage_api.lib.spreadsheet import header, lines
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
]


async def ndjson(
    engine: AsyncEngine, selection: Selection, workers: Workers, on_damaged: Callable[[str], None]
) -> AsyncIterator[bytes]:
    async for keys in _batches(engine, selection, _RECORDS_A_BATCH):
        ids = [match_id for _, match_id in keys]
        async with engine.connect() as connection:
            rows = await connection.execute(
                select(*archives.c["match_id", "log"]).where(archives.c.match_id.in_(ids))
            )
            packed = {row.match_id: row.log for row in rows}
            names = {
                seat.player_id: seat.name
                for match in await describe(connection, keys)
                for seat in match.seats
            }
        records = await workers.run_with_retry(record_lines, [packed[match_id] for match_id in ids], names)
        whole = []
        for match_id, line in zip(ids, records, strict=True):
            try:
                with decoding(match_id):
                    whole.append(unwrap(line))
            except DamagedMatchError:
                on_damaged(match_id)
        yield b"".join(whole)


async def spreadsheet(engine: AsyncEngine, selection: Selection) -> AsyncIterator[bytes]:
    """CSV with a row a seat."""
    first = header(CSV_COLUMNS)
    async for keys in _batches(engine, selection, _ROWS_A_BATCH):
        async with engine.connect() as connection:
            found = await describe(connection, keys)
        yield first + lines([*seat_cells(match, seat).values()] for match in found for seat in match.seats)
        first = b""


async def _batches(engine: AsyncEngine, selection: Selection, size: int) -> AsyncIterator[list[SortKey]]:
    """At least one, though it may be empty."""
    after = None
    while True:
        async with engine.connect() as connection:
            keys = await find(connection, selection, after, size)
        yield keys
        if len(keys) < size:
            return
        after = keys[-1]


def seat_cells(match: FinishedMatch, seat: FinishedSeat) -> dict[str, Any]:
    """A seat's row of CSV, by column."""
    cells = msgspec.structs.asdict(match) | msgspec.structs.asdict(seat)
    cells |= {"match_id": match.id, "reason": match.result.reason, "picks": " ".join(seat.picks)}
    cells["score"] = match.result.scores[seat.seat] if match.result.scores else None
    return {column: cells[column] for column in CSV_COLUMNS}
