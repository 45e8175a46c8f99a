"""Moving ended matches from the live store to the archive: at least once, and harmlessly twice."""

import asyncio

from virage_api import metrics
from virage_api.history.archive import Archive
from virage_api.live.store import LiveStore
from virage_api.matches.lobby import MOST_LISTED
from virage_api.matches.snapshot import player_tag, tags_of
from virage_api.matches.tables import Tables


class Archiver:
    def __init__(self, tables: Tables, store: LiveStore, archive: Archive) -> None:
        self._tables = tables
        self._store = store
        self._archive = archive
        self._under_way: dict[str, asyncio.Task[None]] = {}

    async def flush_match(self, match_id: str) -> None:
        """Archive a match now if it has ended, so that history has it from the moment that it did."""
        task = self._under_way.get(match_id)
        if task is None:
            snapshot = await self._tables.live(match_id)
            if snapshot is None or not snapshot.table.ended:
                return
            task = self._under_way.get(match_id) or self._begin(match_id)
        await asyncio.shield(task)

    async def flush_player(self, player_id: str) -> None:
        for snapshot in await self._tables.tagged(player_tag(player_id), MOST_LISTED):
            if snapshot.table.ended:
                await self.flush_match(snapshot.table.id)

    def _begin(self, match_id: str) -> asyncio.Task[None]:
        task = self._under_way[match_id] = asyncio.create_task(self._move(match_id))
        task.add_done_callback(lambda _: self._under_way.pop(match_id))
        return task

    async def _move(self, match_id: str) -> None:
        if snapshot := await self._tables.live(match_id):
            table = snapshot.table
            await self._archive.store(table, await self._tables.entries(snapshot, 0))
            await self._store.remove(match_id, table.created_at, sorted(tags_of(table)))
            self._tables.forget(match_id)
            metrics.MATCHES_ARCHIVED.inc()

    async def close(self) -> None:
        for task in self._under_way.values():
            task.cancel()
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)
