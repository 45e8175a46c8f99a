"""Reading matches: one at a time, in lists, and by long-poll."""

from virage_api.domain.matches import present, schemas
from virage_api.domain.matches.rematches import Rematches
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import StoredMatch
from virage_api.domain.matches.tags import MOST_LISTED, PUBLIC_TAG, offer_tag, player_tag
from virage_api.lib.clock import DAY, now_ms, to_time
from virage_api.lib.codes import fingerprint
from virage_api.lib.paging import TimeAndId, read_cursor, write_cursor
from virage_api.lib.problems import Code, ProblemError
from virage_api.lib.waiters import Waiter
from virage_api.storage.live.store import LiveStore

OFFER_MS = DAY
"""How long a rematch is listed to those who haven't answered. Asking for it works for as long as it waits."""


class MatchReader:
    def __init__(self, matches: MatchRepository, store: LiveStore, rematches: Rematches) -> None:
        self._matches = matches
        self._store = store
        self._rematches = rematches

    async def show(self, snapshot: Snapshot, viewer: str | None, after: int | None) -> schemas.Match:
        """With the events later than version `after`, or with none."""
        match = snapshot.match
        entries = () if after is None else await self._matches.entries(snapshot, after)
        rematch_id = await self._rematches.offered_after(match, viewer) if match.ended else None
        return present.match(snapshot, viewer, entries, rematch_id)

    async def read(self, match_id: str, viewer: str | None, after: int | None) -> schemas.Match:
        return await self.show(await self._matches.get(match_id), viewer, after)

    async def poll(self, match_id: str, viewer: str | None, after: int, waiter: Waiter) -> schemas.Match:
        """Once the match is past version `after`, or the waiter has closed."""
        snapshot = await self._matches.get(match_id)
        while snapshot.match.version <= after and await waiter.wait():
            snapshot = await self._matches.after_wake(waiter, match_id)
        return await self.show(snapshot, viewer, after)

    async def poll_rematch(
        self, match_id: str, viewer: str | None, after: int | None, waiter: Waiter
    ) -> schemas.Match:
        """Once it has a `rematch_id`, which comes with no new version, or the waiter has closed."""
        match = await self.read(match_id, viewer, after)
        while match.rematch_id is None and not waiter.closed:
            await waiter.wait()
            match = await self.read(match_id, viewer, after)
        return match

    async def turns(self, player_id: str) -> schemas.Turns:
        mine = await self._matches.tagged(player_tag(player_id), MOST_LISTED)
        waiting = [snapshot for snapshot in mine if snapshot.awaited_player == player_id]
        waiting.sort(
            key=lambda snapshot: (snapshot.deadline is None, snapshot.deadline, snapshot.match.asked_at)
        )
        decisions = sorted(f"{snapshot.match.id}:{snapshot.match.asked_version}" for snapshot in waiting)
        items = [present.summary(snapshot, player_id) for snapshot in waiting]
        return schemas.Turns(items, fingerprint(" ".join(decisions))[:16])

    async def poll_turns(self, player_id: str, after: str, waiter: Waiter) -> schemas.Turns:
        """Once their tag is no longer `after`, or the waiter has closed."""
        turns = await self.turns(player_id)
        while turns.tag == after and await waiter.wait():
            turns = await self.turns(player_id)
        return turns

    def is_on_offer(self, match: StoredMatch, player_id: str | None) -> bool:
        """An invitation stands for as long as its match waits."""
        is_recent = self._matches.clock() - match.created_at <= OFFER_MS
        return player_id in match.offered_to and (player_id in match.inviters or is_recent)

    async def page(
        self,
        viewer: str | None,
        scope: schemas.Scope | None,
        game: str | None,
        cursor: str | None,
        limit: int,
    ) -> schemas.MatchPage:
        """Unfinished matches, newest first."""
        tag = _tag_of(scope, viewer)

        def listed(match: StoredMatch) -> bool:
            lapsed = scope is schemas.Scope.OFFERED and not self.is_on_offer(match, viewer)
            return not match.ended and game in (None, match.game) and not lapsed

        before = None if cursor is None else read_cursor(cursor, TimeAndId)
        found: list[Snapshot] = []
        while len(found) <= limit and (batch := await self._store.tagged(tag, limit + 1, before)):
            before = batch[-1]
            snapshots = await self._matches.several(match_id for _, match_id in batch)
            found += [each for each in snapshots if listed(each.match)]
        last = found[limit - 1].match if len(found) > limit else None
        items = [present.summary(snapshot, viewer) for snapshot in found[:limit]]
        next_cursor = write_cursor((last.created_at, last.id)) if last else None
        return schemas.MatchPage(items, next_cursor, to_time(now_ms()))


def _tag_of(scope: schemas.Scope | None, viewer: str | None) -> str:
    if scope is schemas.Scope.PUBLIC or (scope is None and viewer is None):
        return PUBLIC_TAG
    if viewer is None:
        raise ProblemError(Code.UNAUTHENTICATED, f"`scope={scope}` needs a token.")
    return offer_tag(viewer) if scope is schemas.Scope.OFFERED else player_tag(viewer)
