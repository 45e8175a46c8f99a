from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TypeVar

from async_lru import alru_cache
from msgspec.structs import replace
from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.lookalikes import seat_marks
from virage_api.domain.accounts.tables import players
from virage_api.domain.history import browse, export
from virage_api.domain.history.schemas import HistoryPage, Record
from virage_api.domain.history.tables import archives
from virage_api.domain.history.worker import attempt, nameless_record, unwrap, zipped_replay
from virage_api.domain.matches.archive import Archive
from virage_api.domain.matches.damage import decoding
from virage_api.lib.paging import TimeAndId, read_cursor, write_cursor
from virage_api.lib.problems import Code, ProblemError
from virage_api.lib.spreadsheet import Separator
from virage_api.lib.workers import Workers
from virage_api.storage.sql.database import Database

T = TypeVar("T")

_JOB_SECONDS = 15
_NO_MATCH = "No match with that id has been played to its end or abandoned during play."


class History:
    def __init__(self, database: Database, archive: Archive) -> None:
        self._engine = database.engine
        self._archive = archive
        # Two pools, so that a replay never waits for exports.
        self._unpackers = Workers(1, _JOB_SECONDS)
        self._exporters = Workers(1, _JOB_SECONDS)
        # Neither holds a name or a void, so neither ever changes. Those who ask together share the one job.
        self._nameless_record = alru_cache(maxsize=16)(partial(self._unpack, nameless_record))
        self.zipped_replay = alru_cache(maxsize=32)(partial(self._unpack, zipped_replay))

    async def page(self, selection: browse.Selection, cursor: str | None, limit: int) -> HistoryPage:
        after = None if cursor is None else read_cursor(cursor, TimeAndId)
        async with self._engine.connect() as connection:
            keys = await browse.find(connection, selection, after, limit + 1)
            items = await browse.describe(connection, keys[:limit])
        return HistoryPage(items, write_cursor(keys[limit - 1]) if keys[limit:] else None)

    async def require_known(self, player: str | None, opponent: str | None) -> None:
        if player or opponent:
            async with self._engine.connect() as connection:
                await require_players(connection, player, opponent)

    async def record(self, match_id: str) -> Record:
        found = await self._archive.load_end(match_id)
        if found is None or found[0].started_at is None:
            raise ProblemError(Code.NOT_FOUND, _NO_MATCH)
        record, today = await self._nameless_record(match_id), found[0].seats
        seats = [
            replace(seat, name=now.name, **seat_marks(now.player_id, now.name))
            for seat, now in zip(record.seats, today, strict=True)
        ]
        record = replace(record, seats=seats)
        return replace(record, void=True, rated=False, ladder=None) if found[0].void else record

    async def _unpack(self, job: Callable[[bytes, bytes], T], match_id: str) -> T:
        async with self._engine.connect() as connection:
            row = (await connection.execute(select(archives).where(archives.c.match_id == match_id))).first()
        if row is None or row.frames is None:
            raise ProblemError(Code.NOT_FOUND, _NO_MATCH)
        result = await self._unpackers.run_with_retry(partial(attempt, job, row.log, row.frames))
        with decoding(match_id):
            return unwrap(result)

    def export(
        self,
        selection: browse.Selection,
        *,
        as_csv: bool,
        separator: Separator = Separator.COMMA,
        cursor: str | None = None,
        limit: int | None = None,
        on_damaged: Callable[[str], None] = lambda _: None,
    ) -> AsyncIterator[bytes]:
        """`on_damaged` is told the id of each match that has to be left out."""
        wanted = export.Wanted(selection, None if cursor is None else read_cursor(cursor, TimeAndId), limit)
        if as_csv:
            return export.spreadsheet(self._engine, wanted, separator)
        return export.ndjson(self._engine, wanted, self._exporters, on_damaged)


async def require_players(connection: AsyncConnection, player: str | None, opponent: str | None) -> None:
    """Without this, a name given in place of an id would look like someone who has never played."""
    named = {"player": player, "opponent": None if opponent in browse.BOT_LEVELS else opponent}
    for parameter, player_id in named.items():
        if player_id and not await connection.scalar(select(exists().where(players.c.id == player_id))):
            raise ProblemError(Code.NOT_FOUND, f"`{parameter}`: No player has that id.")
