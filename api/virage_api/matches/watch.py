"""Reading matches: lists, and long-polls that are held until there is news."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar.types import Receive

from virage_api.clock import DAY
from virage_api.codes import fingerprint
from virage_api.http.paging import TimeAndId, read_cursor, write_cursor
from virage_api.live.bells import Bell, Bells
from virage_api.live.store import LiveStore
from virage_api.matches import present, schemas
from virage_api.matches.lobby import MOST_LISTED, Lobby
from virage_api.matches.snapshot import PUBLIC_TAG, Snapshot, offer_tag, player_tag
from virage_api.matches.table import Table
from virage_api.matches.tables import Tables
from virage_api.problems import Code, ProblemError

OFFER_MS = DAY
"""How long a rematch is listed to those who haven't answered. Asking for it works for as long as it waits."""


async def close_on_disconnect(bell: Bell, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    bell.close()


def _tag_of(scope: schemas.Scope | None, viewer: str | None) -> str:
    if scope is schemas.Scope.PUBLIC or (scope is None and viewer is None):
        return PUBLIC_TAG
    if viewer is None:
        raise ProblemError(Code.UNAUTHENTICATED, f"`scope={scope}` needs a token.")
    return offer_tag(viewer) if scope is schemas.Scope.OFFERED else player_tag(viewer)


class Watch:
    def __init__(self, tables: Tables, store: LiveStore, bells: Bells, lobby: Lobby) -> None:
        self._tables = tables
        self._store = store
        self._bells = bells
        self._lobby = lobby

    async def show(
        self, snapshot: Snapshot, player_id: str | None, after: int | None, rematch_id: str | None = None
    ) -> present.Match:
        entries = () if after is None else await self._tables.entries(snapshot, after)
        return present.match(snapshot, player_id, entries, rematch_id)

    async def read(self, match_id: str, player_id: str | None, after: int | None) -> present.Match:
        return await self._with_rematch(await self._tables.get(match_id), player_id, after)

    async def _with_rematch(
        self, snapshot: Snapshot, player_id: str | None, after: int | None
    ) -> present.Match:
        rematch_id = await self._lobby.offered_rematch(snapshot.table, player_id)
        return await self.show(snapshot, player_id, after, rematch_id)

    @asynccontextmanager
    async def _listening(self, topic: str, seconds: float, receive: Receive) -> AsyncIterator[Bell]:
        """Enter this before reading, so that no change can slip between the read and the wait."""
        with self._bells.bell(topic) as bell:
            timer = asyncio.get_running_loop().call_later(seconds, bell.close)
            watcher = asyncio.create_task(close_on_disconnect(bell, receive))
            try:
                yield bell
            finally:
                timer.cancel()
                watcher.cancel()

    async def poll(
        self, match_id: str, player_id: str | None, after: int, seconds: float, receive: Receive
    ) -> present.Match:
        async with self._listening(match_id, seconds, receive) as bell:
            snapshot = await self._tables.get(match_id)
            while snapshot.table.version <= after and await bell.wait():
                snapshot = await self._tables.after_ring(bell, match_id, after)
        return await self._with_rematch(snapshot, player_id, after)

    async def turns(self, player_id: str) -> schemas.Turns:
        mine = await self._tables.tagged(player_tag(player_id), MOST_LISTED)
        waiting = [snapshot for snapshot in mine if snapshot.awaited == player_id]
        waiting.sort(
            key=lambda snapshot: (snapshot.deadline is None, snapshot.deadline, snapshot.table.asked_at)
        )
        decisions = sorted(f"{snapshot.table.id}:{snapshot.table.asked_version}" for snapshot in waiting)
        items = [present.summary(snapshot, player_id) for snapshot in waiting]
        return schemas.Turns(items, fingerprint(" ".join(decisions))[:16])

    async def poll_turns(self, player_id: str, after: str, seconds: float, receive: Receive) -> schemas.Turns:
        async with self._listening(player_id, seconds, receive) as bell:
            turns = await self.turns(player_id)
            while turns.tag == after and await bell.wait():
                turns = await self.turns(player_id)
        return turns

    async def page(self, viewer: str | None, query: schemas.ListQuery) -> schemas.MatchPage:
        """Unfinished matches, newest first."""
        tag = _tag_of(query.scope, viewer)
        oldest = self._tables.clock() - OFFER_MS if query.scope is schemas.Scope.OFFERED else 0

        def listed(table: Table) -> bool:
            return not table.ended and query.game in (None, table.game) and table.created_at >= oldest

        before = None if query.cursor is None else read_cursor(query.cursor, TimeAndId)
        found: list[Snapshot] = []
        while len(found) <= query.limit and (batch := await self._store.tagged(tag, query.limit + 1, before)):
            before = batch[-1]
            snapshots = await self._tables.several(match_id for _, match_id in batch)
            found += [each for each in snapshots if listed(each.table)]
        last = found[query.limit - 1].table if len(found) > query.limit else None
        items = [present.summary(snapshot, viewer) for snapshot in found[: query.limit]]
        return schemas.MatchPage(items, write_cursor((last.created_at, last.id)) if last else None)
