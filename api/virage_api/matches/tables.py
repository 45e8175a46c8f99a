"""Reading and changing matches, wherever they are: in this process's cache, the live store or the archive."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable

import msgspec

from virage_api.clock import Clock
from virage_api.history.archive import Archive
from virage_api.live.bells import Bell, Bells
from virage_api.live.notices import Notices
from virage_api.live.store import LiveStore, Queue, Write
from virage_api.matches.draft import Draft
from virage_api.matches.snapshot import Snapshot, tags_of
from virage_api.matches.table import Entry, Table
from virage_api.problems import Code, ProblemError

_MOST_CACHED = 10_000

_encode = msgspec.json.Encoder().encode
_decode_table = msgspec.json.Decoder(Table).decode
_decode_entry = msgspec.json.Decoder(Entry).decode


class Tables:
    """The cache is only ever a guess: a write is checked by its version, and a read asks the store."""

    def __init__(
        self, store: LiveStore, archive: Archive, bells: Bells, notices: Notices, clock: Clock
    ) -> None:
        self._store = store
        self._archive = archive
        self._bells = bells
        self.clock = clock
        self._cache: OrderedDict[str, Snapshot] = OrderedDict()
        self._committing: dict[str, int] = {}
        self.on_commit: list[Callable[[Snapshot], None]] = []
        notices.subscribe("match", self._heard, self._missed)

    # Reading

    async def live(self, match_id: str) -> Snapshot | None:
        cached = self._cache.get(match_id)
        stored = await self._store.read(match_id, cached.table.version if cached else 0)
        if stored is None:
            self.forget(match_id)
            return None
        if cached and not stored.table:
            return cached
        latest = self._cache.get(match_id)
        if latest and latest is not cached and latest.table.version >= stored.version:
            return latest
        snapshot = Snapshot(_decode_table(stored.table), _decode_entry(stored.last_entry))
        self._remember(snapshot)
        return snapshot

    async def find(self, match_id: str) -> Snapshot | None:
        # In this order: a match enters the archive before it leaves the live store.
        if snapshot := await self.live(match_id):
            return snapshot
        archived = await self._archive.load(match_id)
        return Snapshot(archived[0], archived[1][-1]) if archived else None

    async def get(self, match_id: str) -> Snapshot:
        if snapshot := await self.find(match_id):
            return snapshot
        raise ProblemError(Code.NOT_FOUND, "There is no such match.")

    async def after_ring(self, bell: Bell, match_id: str, seen: int) -> Snapshot:
        """For a waiter that was woken. When this process made every change, it need not ask the store."""
        cached = None if bell.from_afar else self.later_than(match_id, seen)
        bell.from_afar = False
        return cached or await self.get(match_id)

    def later_than(self, match_id: str, seen: int) -> Snapshot | None:
        cached = self._cache.get(match_id)
        return cached if cached and cached.table.version > seen else None

    async def several(self, match_ids: Iterable[str]) -> list[Snapshot]:
        return [snapshot for snapshot in await asyncio.gather(*map(self.live, match_ids)) if snapshot]

    async def tagged(self, tag: str, limit: int) -> list[Snapshot]:
        return await self.several(match_id for _, match_id in await self._store.tagged(tag, limit))

    async def entries(self, snapshot: Snapshot, after: int) -> list[Entry]:
        """The log from after a version, up to the snapshot's."""
        table = snapshot.table
        wanted = table.version - after
        if wanted <= 1:
            return [snapshot.last_entry] if wanted == 1 else []
        if entries := await self._store.log(table.id, after):
            return [_decode_entry(entry) for entry in entries[:wanted]]
        if archived := await self._archive.load(table.id):
            return archived[1][after : table.version]
        raise ProblemError(Code.NOT_FOUND, "There is no such match.")

    # Writing

    async def change(self, match_id: str, edit: Callable[[Draft], None]) -> Snapshot:
        """Apply `edit` to the latest version. It runs again whenever another writer got there first."""
        snapshot = self._cache.get(match_id)
        guessing = snapshot is not None
        while True:
            draft = Draft(snapshot or await self.get(match_id), self.clock())
            try:
                edit(draft)
            except ProblemError:
                if not guessing:
                    raise
            else:
                if not draft.changed and not guessing:
                    return draft.base
                if draft.changed and (committed := await self.commit(draft)):
                    return committed
            snapshot, guessing = None, False

    async def commit(self, draft: Draft) -> Snapshot | None:
        """None if the draft's base is no longer the latest version."""
        snapshot = draft.seal()
        match_id = snapshot.table.id
        players = [player for player in (draft.base.awaited, snapshot.awaited) if player]
        applied = False
        self._committing[match_id] = snapshot.table.version
        try:
            applied = await self._store.commit(_write(draft.base.table, snapshot, players))
        finally:
            self._committing.pop(match_id, None)
            snapshot.local = applied
            latest = self._cache.get(match_id)
            if applied and (latest is None or latest.table.version < snapshot.table.version):
                self._remember(snapshot)
            # Even after a failure: `_heard` passed over any notice of this version in the meantime.
            self._bells.ring(match_id, local=applied)
        if not applied:
            return None
        for observer in self.on_commit:
            observer(snapshot)
        return snapshot

    def _remember(self, snapshot: Snapshot) -> None:
        self._cache[snapshot.table.id] = snapshot
        self._cache.move_to_end(snapshot.table.id)
        if len(self._cache) > _MOST_CACHED:
            self._cache.popitem(last=False)

    def forget(self, match_id: str) -> None:
        self._cache.pop(match_id, None)

    # Notices

    def _heard(self, notice: str) -> None:
        match_id, version, *players = notice.split()
        for player_id in players:
            self._bells.ring(player_id)
        cached = self._cache.get(match_id)
        if self._committing.get(match_id) == int(version):
            return
        if cached is None or cached.table.version < int(version):
            self.forget(match_id)
        elif cached.local:
            return
        # A read may have cached this version before its notice came, and that woke nobody.
        self._bells.ring(match_id)

    def _missed(self) -> None:
        self._cache.clear()
        self._bells.ring_all()


def _write(before: Table, snapshot: Snapshot, players: list[str]) -> Write:
    table = snapshot.table
    write = Write(
        table.id,
        table.version,
        _encode(table),
        _encode(snapshot.last_entry),
        Queue.ARCHIVE if table.ended else Queue.DEADLINES,
        snapshot.due,
        table.created_at,
        f"match {table.id} {table.version} {' '.join(players)}",
    )
    if table.seats is not before.seats or table.status is not before.status:
        old, new = tags_of(before) if before.version else set(), tags_of(table)
        write.add_tags, write.drop_tags = sorted(new - old), sorted(old - new)
    return write
