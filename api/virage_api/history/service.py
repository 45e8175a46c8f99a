"""History as the routes see it."""

import asyncio
from collections.abc import AsyncIterator

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.history import browse, export, ratings
from virage_api.history.analyses import Analyses
from virage_api.history.archive import Archive
from virage_api.history.formats import read_log
from virage_api.history.queries import PageQuery
from virage_api.history.records import record_of, replay_of
from virage_api.history.schemas import HistoryPage, Leaderboard, PlayerStats, RatingChart, Record, Replay
from virage_api.history.statistics import statistics
from virage_api.http.paging import TimeAndId, read_cursor, write_cursor
from virage_api.problems import Code, ProblemError
from virage_api.sql.database import Database
from virage_api.sql.tables import archives, players
from virage_api.workers import Workers

_NO_MATCH = "No match with that id has been played to its end or abandoned during play."


class History:
    def __init__(self, database: Database, archive: Archive, workers: Workers) -> None:
        self._engine = database.engine
        self._archive = archive
        self.analyses = Analyses(database, workers)

    async def page(self, selection: browse.Selection, cursor: str | None, limit: int) -> HistoryPage:
        after = None if cursor is None else read_cursor(cursor, TimeAndId)
        async with self._engine.connect() as connection:
            places = await browse.find(connection, selection, after, limit + 1)
            items = await browse.describe(connection, places[:limit])
        return HistoryPage(items, write_cursor(places[limit - 1]) if places[limit:] else None)

    async def require_known(self, player: str | None, opponent: str | None) -> None:
        """A name given for an id would otherwise look like someone who has never played."""
        named = {"player": player, "opponent": None if opponent in browse.BOT_LEVELS else opponent}
        for parameter, player_id in named.items():
            if player_id is not None:
                async with self._engine.connect() as connection:
                    if not await connection.scalar(select(exists().where(players.c.id == player_id))):
                        raise ProblemError(Code.NOT_FOUND, f"`{parameter}`: No player has that id.")

    async def record(self, match_id: str) -> Record:
        found = await self._archive.load(match_id)
        if found is None or found[0].started_at is None:
            raise ProblemError(Code.NOT_FOUND, _NO_MATCH)
        return record_of(*found)

    async def replay(self, match_id: str) -> Replay:
        async with self._engine.connect() as connection:
            row = (await connection.execute(select(archives).where(archives.c.match_id == match_id))).first()
        if row is None or row.frames is None:
            raise ProblemError(Code.NOT_FOUND, _NO_MATCH)
        return await asyncio.to_thread(replay_of, *read_log(row.log), row.frames)

    def export(self, selection: browse.Selection, *, as_csv: bool) -> AsyncIterator[bytes]:
        return (export.spreadsheet if as_csv else export.ndjson)(self._engine, selection)

    async def statistics(self, player_id: str, opponent: str | None) -> PlayerStats:
        async with self._engine.connect() as connection:
            name = await _name(connection, player_id)
            return PlayerStats(player_id, name, await statistics(connection, player_id, opponent))

    async def rating_chart(
        self, player_id: str, game: str, viewer: str | None, page: PageQuery
    ) -> RatingChart:
        async with self._engine.connect() as connection:
            await _name(connection, player_id)
            return await ratings.rating_chart(connection, player_id, game, viewer, page.cursor, page.limit)

    async def leaderboard(self, game: str, page: PageQuery) -> Leaderboard:
        async with self._engine.connect() as connection:
            return await ratings.leaderboard(connection, game, page.cursor, page.limit)

    async def close(self) -> None:
        await self.analyses.close()


async def _name(connection: AsyncConnection, player_id: str) -> str:
    name: str | None = await connection.scalar(select(players.c.name).where(players.c.id == player_id))
    if name is None:
        raise ProblemError(Code.NOT_FOUND, "No player has that id.")
    return name
