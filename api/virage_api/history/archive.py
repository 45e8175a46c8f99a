"""Puts an ended match into SQL, exactly once, and reads it back."""

import asyncio
from collections.abc import Iterable, Mapping

from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.history.careers import SAVE_CAREER, Career
from virage_api.history.formats import FORMAT, read_log
from virage_api.history.ledger import settle
from virage_api.history.packing import Packed, pack
from virage_api.history.schemas import Outcome
from virage_api.matches.table import Entry, Table
from virage_api.sql.database import Database
from virage_api.sql.tables import archives, careers, matches, players, rivalries, seats
from virage_engine.game import Result

_MOST_AT_ONCE = 4
"""A burst of endings must leave time and connections for requests."""


class Archive:
    def __init__(self, database: Database) -> None:
        self._engine = database.engine
        self._packer = asyncio.Lock()
        self._writers = asyncio.Semaphore(1 if database.is_sqlite else _MOST_AT_ONCE)
        self._claim_match = database.insert(archives).on_conflict_do_nothing().returning(archives.c.match_id)
        # Changing nothing still locks the row, so one statement creates, locks and reads.
        self._lock_careers = (
            database.insert(careers)
            .on_conflict_do_update(index_elements=careers.primary_key, set_={"rated_at": careers.c.rated_at})
            .returning(careers)
        )
        meet = database.insert(rivalries)
        self._add_rivalries = meet.on_conflict_do_update(
            index_elements=rivalries.primary_key,
            set_={name: rivalries.c[name] + meet.excluded[name] for name in ("matches", "ahead", "behind")},
        )

    async def store(self, table: Table, log: list[Entry]) -> None:
        """One transaction, which only the first of any retries and rival processes gets to make."""
        async with self._packer:
            packed = await pack(table, log)
        row = {"match_id": table.id, "format": FORMAT, "log": packed.log, "frames": packed.frames}
        async with self._writers, self._engine.begin() as connection:
            first = await connection.scalar(self._claim_match, row)
            if first and table.result:
                await self._count(connection, table, table.result, packed)

    async def load(self, match_id: str) -> tuple[Table, list[Entry]] | None:
        """With its players' names as they are today."""
        async with self._engine.connect() as connection:
            packed = await connection.scalar(select(archives.c.log).where(archives.c.match_id == match_id))
            if packed is None:
                return None
            table, log = read_log(packed)
            ids = [seat.player_id for seat in table.seats if seat.player_id]
            names = await connection.execute(
                select(players.c.id, players.c.name).where(players.c.id.in_(ids))
            )
        return named(table, {row.id: row.name for row in names}), log

    async def _count(self, connection: AsyncConnection, table: Table, result: Result, packed: Packed) -> None:
        # Every process locks in the same order, so that none can deadlock.
        people = sorted(seat.player_id for seat in table.seats if seat.player_id)
        locked = await connection.execute(
            self._lock_careers, [{"player_id": p, "game": table.game} for p in people]
        )
        by_player = {row.player_id: Career.of(row) for row in locked}

        rows = settle(table, result, packed.figures, by_player)
        await connection.execute(matches.insert(), rows.match)
        await connection.execute(seats.insert(), rows.seats)
        if rows.rivalries:
            await connection.execute(self._add_rivalries, rows.rivalries)
        for player_id, career in by_player.items():
            if career.totals.latest != (table.ended_at, table.id):  # A later match was archived first
                career.totals.recount_streaks(await _outcomes(connection, player_id, table.game))
        await connection.execute(
            SAVE_CAREER,
            [{"of_player": p, "in_game": table.game, **c.columns()} for p, c in by_player.items()],
        )


async def _outcomes(connection: AsyncConnection, player_id: str, game: str) -> Iterable[Outcome]:
    played = select(seats.c.outcome).where(seats.c.player_id == player_id, seats.c.game == game)
    return map(Outcome, await connection.scalars(played.order_by(seats.c.ended_at, seats.c.match_id)))


def named(table: Table, names: Mapping[str | None, str | None]) -> Table:
    return replace(table, seats=tuple(replace(seat, name=names.get(seat.player_id)) for seat in table.seats))
