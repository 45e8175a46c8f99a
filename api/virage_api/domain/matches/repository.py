"""Reading and changing matches, wherever they are: in this process's cache, the live store or the archive."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable

import msgspec

from virage_api.domain.matches.archive import Archive
from virage_api.domain.matches.damage import DamagedMatchError
from virage_api.domain.matches.decode import decode_entries, decode_snapshot
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Entry
from virage_api.domain.matches.tags import tags_of
from virage_api.lib.clock import Clock
from virage_api.lib.problems import Code, ProblemError
from virage_api.lib.waiters import Waiter, Waiters, news_topic
from virage_api.storage.live.notices import Notices
from virage_api.storage.live.store import LiveStore, Queue, Write

_MOST_CACHED = 10_000

_encode = msgspec.json.Encoder().encode


def _no_such_match() -> ProblemError:
    return ProblemError(Code.NOT_FOUND, "There is no such match.")


class MatchRepository:
    """The cache may be out of date. So a write checks its version in the store, and a read asks the store."""

    def __init__(
        self, store: LiveStore, archive: Archive, waiters: Waiters, notices: Notices, clock: Clock
    ) -> None:
        self._store = store
        self._archive = archive
        self._waiters = waiters
        self.clock = clock
        self._cache: OrderedDict[str, Snapshot] = OrderedDict()
        self._committing: dict[str, int] = {}
        self.on_commit: list[Callable[[Snapshot], None]] = []
        """For timers and metrics. A crash loses these calls: work that must happen goes through history's outbox."""
        notices.subscribe("match", self._on_notice, self._resync)

    # Reading

    async def live(self, match_id: str) -> Snapshot | None:
        """None for a damaged match too, so that no list or sweep stops at one."""
        try:
            return await self._live(match_id)
        except DamagedMatchError:
            return None

    async def _live(self, match_id: str) -> Snapshot | None:
        cached = self._cache.get(match_id)
        stored = await self._store.read(match_id, cached.match.version if cached else 0)
        if stored is None:
            self.forget(match_id)
            return None
        if cached and cached.match.version == stored.version:
            return cached
        latest = self._cache.get(match_id)
        if latest and latest is not cached and latest.match.version >= stored.version > 0:
            return latest
        self.forget(match_id)
        snapshot = decode_snapshot(match_id, stored)
        self._remember(snapshot)
        return snapshot

    async def find(self, match_id: str) -> Snapshot | None:
        try:
            return await self.get(match_id)
        except ProblemError as error:
            if error.code is Code.NOT_FOUND:
                return None
            raise

    async def get(self, match_id: str) -> Snapshot:
        missing = None
        try:
            # In this order: a match enters the archive before it leaves the live store.
            if snapshot := await self._live(match_id):
                return snapshot
        except DamagedMatchError as damaged:
            missing = damaged
        if archived := await self._archive.load_end(match_id):
            return Snapshot(*archived)
        raise missing or _no_such_match()

    async def after_wake(self, waiter: Waiter, match_id: str) -> Snapshot:
        """If this process made every change since the waiter last read, its cache is enough."""
        cached = None if waiter.changed_remotely else self._cache.get(match_id)
        waiter.changed_remotely = False
        return cached or await self.get(match_id)

    async def several(self, match_ids: Iterable[str]) -> list[Snapshot]:
        return [snapshot for snapshot in await asyncio.gather(*map(self.live, match_ids)) if snapshot]

    async def tagged(self, tag: str, limit: int) -> list[Snapshot]:
        return await self.several(match_id for _, match_id in await self._store.tagged(tag, limit))

    async def entries(self, snapshot: Snapshot, after: int) -> list[Entry]:
        """The log from after a version, up to the snapshot's."""
        match = snapshot.match
        wanted = match.version - after
        if wanted <= 1:
            return [snapshot.last_entry] if wanted == 1 else []
        if entries := await self._store.log(match.id, after):
            return decode_entries(match, entries, after)
        if archived := await self._archive.load(match.id):
            return archived[1][after : match.version]
        raise _no_such_match()

    # Writing

    async def change(self, match_id: str, apply: Callable[[MatchEdit], None]) -> Snapshot:
        """Edit the latest version. `apply` runs again whenever another writer got there first.

        The cached version is tried first. If that leads to a refusal or to no change, the stored one is tried too.
        """
        cached = self._cache.get(match_id)
        while True:
            edit = MatchEdit(cached or await self.get(match_id), self.clock())
            try:
                apply(edit)
            except ProblemError:
                if not cached:
                    raise
            else:
                if not edit.changed and not cached:
                    return edit.base
                if edit.changed and (committed := await self.commit(edit)):
                    return committed
            cached = None

    async def commit(self, edit: MatchEdit) -> Snapshot | None:
        """None if the edit's base is no longer the latest version."""
        snapshot = edit.to_snapshot()
        match_id = snapshot.match.id
        applied = False
        self._committing[match_id] = snapshot.match.version
        try:
            applied = await self._store.commit(_write(edit.base, snapshot))
        finally:
            self._committing.pop(match_id, None)
            snapshot.stored_here = applied
            latest = self._cache.get(match_id)
            if applied and (latest is None or latest.match.version < snapshot.match.version):
                self._remember(snapshot)
            # Even after a failure, since `_on_notice` ignored any notice of this version in the meantime.
            self._waiters.wake(match_id, local=applied)
        if not applied:
            return None
        for observer in self.on_commit:
            observer(snapshot)
        return snapshot

    def _remember(self, snapshot: Snapshot) -> None:
        self._cache[snapshot.match.id] = snapshot
        self._cache.move_to_end(snapshot.match.id)
        if len(self._cache) > _MOST_CACHED:
            self._cache.popitem(last=False)

    def forget(self, match_id: str) -> None:
        self._cache.pop(match_id, None)

    # Notices

    def _on_notice(self, notice: str) -> None:
        match_id, version, *topics = notice.split()
        for topic in topics:
            self._waiters.wake(topic, about=match_id)
        cached = self._cache.get(match_id)
        if self._committing.get(match_id) == int(version):
            return
        if cached is None or cached.match.version < int(version):
            self.forget(match_id)
        elif cached.stored_here:
            return
        # A read may have cached this version before its notice came, and that woke nobody.
        self._waiters.wake(match_id)

    def _resync(self) -> None:
        self._cache.clear()
        self._waiters.wake_all()


def _write(base: Snapshot, snapshot: Snapshot) -> Write:
    before, match = base.match, snapshot.match
    table_changed = (
        match.seats is not before.seats
        or match.status is not before.status
        or match.invited is not before.invited
    )
    write = Write(
        match.id,
        match.version,
        _encode(match),
        _encode(snapshot.last_entry),
        Queue.ARCHIVE if match.ended else Queue.DEADLINES,
        snapshot.due,
        match.created_at,
        f"match {match.id} {match.version} {' '.join(_topics(base, snapshot, table_changed))}",
        news_at=snapshot.news_at,
    )
    if table_changed:
        old, new = tags_of(before) if before.version else set(), tags_of(match)
        write.add_tags, write.drop_tags = sorted(new - old), sorted(old - new)
    return write


def _topics(base: Snapshot, snapshot: Snapshot, table_changed: bool) -> list[str]:
    """Whom to wake: those whose turn has come or gone, and the others whose lists show the change."""
    before, match = base.match, snapshot.match
    turns = [player for player in (base.awaited_player, snapshot.awaited_player) if player]
    others = match.player_ids if turns or table_changed else []
    if table_changed:
        others = sorted({*others, *before.player_ids, *before.offered_to, *match.offered_to})
    return [*turns, *(news_topic(player) for player in others if player not in turns)]
