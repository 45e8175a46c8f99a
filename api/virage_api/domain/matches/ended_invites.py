"""The invite codes of matches that have left the live store, so that a late guest learns what became of one."""

from virage_api.domain.matches.stored import StoredMatch
from virage_api.lib.clock import DAY
from virage_api.storage.live.store import LiveStore

KEPT_MS = 30 * DAY
_PREFIX = "ended-invite:"


async def remember(store: LiveStore, match: StoredMatch) -> None:
    """A match that started as it was created never had a seat to offer, and takes no room."""
    if match.started_at is None or match.started_at > match.created_at:
        await store.put(_PREFIX + match.invite_code, match.id.encode(), KEPT_MS)


async def match_id_of(store: LiveStore, code: str) -> str | None:
    match_id = await store.get(_PREFIX + code)
    return match_id.decode() if match_id else None
