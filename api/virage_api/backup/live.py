"""Copying matches in progress from one live store to another."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import TypeVar

import msgspec

from virage_api.backup.errors import MaintenanceError
from virage_api.domain.matches.damage import DamagedMatchError
from virage_api.domain.matches.decode import decode_entries, decode_snapshot
from virage_api.domain.matches.stored import StoredMatch
from virage_api.domain.matches.tags import tags_of
from virage_api.storage.live.store import LiveStore, Queue, Write

T = TypeVar("T")

_AT_ONCE = 200
_KEPT_VALUES = ("idempotency:", "rematch:", "ended-invite:")
"""The rest expire within minutes, or are copies of tokens, which could bring back one that was revoked."""


async def copy_live(source: LiveStore, target: LiveStore) -> list[str]:
    """The source may be in use: each match is copied whole, as it stood at some moment. Returns the damaged ones."""
    damaged = []

    async def copy(match_id: str) -> None:
        try:
            await _copy_match(source, target, match_id)
        except DamagedMatchError:
            damaged.append(match_id)

    await _for_each(await source.match_ids(), copy)
    for prefix in _KEPT_VALUES:
        await _for_each(await source.values(prefix), lambda value: target.put(*value))
    return sorted(damaged)


async def drop_matches(store: LiveStore, match_ids: Collection[str]) -> None:
    await _for_each(match_ids, lambda match_id: _drop_match(store, match_id))


async def _for_each(items: Collection[T], work: Callable[[T], Awaitable[object]]) -> None:
    """Many at once, since a store writes them in one batch."""
    listed = list(items)
    for start in range(0, len(listed), _AT_ONCE):
        batch = map(work, listed[start : start + _AT_ONCE])
        # All are awaited before one's error is raised, so that none outlives its store.
        for outcome in await asyncio.gather(*batch, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome


async def _copy_match(source: LiveStore, target: LiveStore, match_id: str) -> None:
    stored = await source.read(match_id)
    if stored is None:  # it has just left for the archive, which is copied afterwards
        return
    snapshot = decode_snapshot(match_id, stored)
    match, due, log = snapshot.match, snapshot.due, await source.log(match_id)
    if not log and await source.read(match_id) is None:  # likewise
        return
    decode_entries(match, log, 0)
    queue = Queue.ARCHIVE if match.ended else Queue.DEADLINES
    await _drop_match(target, match_id)  # what an interrupted copy left
    for version, entry in enumerate(log[: stored.version], 1):
        notice = f"match {match_id} {version}"
        tags = sorted(tags_of(match)) if version == stored.version else []
        write = Write(match_id, version, stored.body, entry, queue, due, match.created_at, notice, tags)
        write.news_at = snapshot.news_at
        if not await target.commit(write):
            raise MaintenanceError("A server is writing to the destination. Stop it, and run this again.")


async def _drop_match(store: LiveStore, match_id: str) -> None:
    if stored := await store.read(match_id):
        match = msgspec.json.decode(stored.body, type=StoredMatch)
        await store.remove(match_id, match.created_at, sorted(tags_of(match)))
