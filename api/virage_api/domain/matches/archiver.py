"""Moving ended matches from the live store to the archive. Doing so twice is harmless."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from virage_api.domain.matches import ended_invites
from virage_api.domain.matches.archive import Archive
from virage_api.domain.matches.damage import DamagedMatchError
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.stored import StoredMatch
from virage_api.domain.matches.tags import MOST_LISTED, player_tag, tags_of
from virage_api.lib import metrics
from virage_api.storage.live.store import LiveStore


class Archiver:
    def __init__(self, matches: MatchRepository, store: LiveStore, archive: Archive) -> None:
        self._matches = matches
        self._store = store
        self._archive = archive
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self.on_archived: list[Callable[[StoredMatch], Awaitable[None]]] = []
        """A match leaves the live store only once these have returned. So each is called at least once for it."""

    async def archive_if_ended(self, match_id: str) -> None:
        """History's routes call this first, so that they have a match from the moment that it ends."""
        task = self._under_way.get(match_id)
        if task is None:
            snapshot = await self._matches.live(match_id)
            if snapshot is None or not snapshot.match.ended:
                return
            task = self._under_way.get(match_id) or self._begin(match_id)
        await asyncio.shield(task)

    async def archive_ended_of(self, *player_ids: str | None) -> None:
        for player_id in set(filter(None, player_ids)):
            for snapshot in await self._matches.tagged(player_tag(player_id), MOST_LISTED):
                if snapshot.match.ended:
                    with suppress(DamagedMatchError):
                        await self.archive_if_ended(snapshot.match.id)

    def _begin(self, match_id: str) -> asyncio.Task[None]:
        task = self._under_way[match_id] = asyncio.create_task(self._move(match_id))
        task.add_done_callback(lambda _: self._under_way.pop(match_id))
        return task

    async def _move(self, match_id: str) -> None:
        if snapshot := await self._matches.live(match_id):
            match = snapshot.match
            await self._archive.store(match, await self._matches.entries(snapshot, 0))
            for observer in self.on_archived:
                await observer(match)
            await ended_invites.remember(self._store, match)
            await self._store.remove(match_id, match.created_at, sorted(tags_of(match)))
            self._matches.forget(match_id)
            metrics.MATCHES_ARCHIVED.inc()

    async def close(self) -> None:
        for task in self._under_way.values():
            task.cancel()
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)
