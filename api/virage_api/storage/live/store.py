"""What the server needs from the place where live state is kept. A store knows nothing of games.

Litestar's stores hold single values. A move needs one atomic write that checks the match's version, and stores its
state, its log entry, its deadline and its tags. Any method raises `StoreUnavailableError` if the store is away.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from virage_api.lib.clock import DAY, SECOND
from virage_api.lib.limits import Counters

FOREVER_MS = 100 * 365 * DAY
HEARTBEAT_KEY = "heartbeat"
HEARTBEAT_MS = SECOND
OUTAGE_MS = 2 * HEARTBEAT_MS
"""A longer time with no heartbeat from any process is an outage."""
MOST_OUTAGES = 100
ANY_VERSION = 0


class Queue(StrEnum):
    """Every live match waits in exactly one queue, for the time at which it next needs the server."""

    DEADLINES = "deadlines"
    ARCHIVE = "archive"


@dataclass(slots=True)
class Write:
    """A match's next version. All of it is applied, or none."""

    match_id: str
    version: int
    body: bytes
    entry: bytes
    queue: Queue
    due: int
    created_at: int
    notice: str
    """One line, announced to every process once the write is applied."""
    add_tags: Sequence[str] = ()
    drop_tags: Sequence[str] = ()
    news_at: int | None = None
    """When to see whether a player should be notified of this version. None leaves any earlier time as it is."""


class Stored(NamedTuple):
    version: int
    body: bytes
    """This and `last_entry` are empty when the reader already has this version, or the store has lost them."""
    last_entry: bytes


class Outage(NamedTuple):
    """A time in which no server could store a move."""

    began: int
    ended: int


class Listener(Protocol):
    def receive(self, notice: str) -> None: ...

    def resync(self) -> None:
        """Notices may have been lost, so whatever they keep fresh must be read again."""


class LiveStore(Counters, Protocol):
    # Matches

    async def commit(self, write: Write) -> bool:
        """False, with nothing changed, unless the stored version is the one before. No match is version 0."""

    async def read(self, match_id: str, known_version: int = 0) -> Stored | None:
        """If only traces of the match are left, its version is -1."""

    async def log(self, match_id: str, after: int = 0) -> list[bytes]:
        """The entries of every version later than `after`."""

    async def tagged(
        self, tag: str, limit: int, before: tuple[int, str] | None = None
    ) -> list[tuple[int, str]]:
        """The creation times and ids of the matches with a tag, newest first."""

    async def claim(self, queue: Queue, due_by: int, again_at: int, limit: int) -> list[str]:
        """Take matches that are due. Each falls due again at `again_at`, in case the claimant dies."""

    async def claim_news(self, due_by: int, again_at: int, limit: int) -> list[str]:
        """The same for the matches whose `news_at` has come."""

    async def settle_news(self, match_id: str, version: int, next_at: int | None) -> None:
        """Set or clear a match's `news_at`, if `version` is still its latest or is `ANY_VERSION`."""

    async def match_ids(self) -> list[str]:
        """Every live match, for a backup."""

    async def remove(self, match_id: str, created_at: int, tags: Sequence[str]) -> None: ...

    # Values that expire

    async def put(self, key: str, value: bytes, lifetime_ms: int, *, replace: bool = True) -> bytes | None:
        """Returns the value that was there."""

    async def get(self, key: str) -> bytes | None: ...

    async def take(self, key: str) -> bytes | None:
        """Get and delete. Of several callers, one gets the value."""

    async def values(self, prefix: str) -> list[tuple[str, bytes, int]]:
        """The key, value and time left of each value whose key starts so, for a backup."""

    # Notices

    async def announce(self, notice: str) -> None: ...

    async def listen(self, listener: Listener) -> None:
        """Feed `listener` every process's notices, this one's too, until cancelled."""

    # Health

    async def heartbeat(self) -> list[Outage]:
        """Record that a server is working, with a write and a notice as a move needs. Returns the latest outages.

        The oldest comes first. All the time before a store's first heartbeat counts as one.
        """

    async def ping(self) -> None:
        """Raises unless a move could be stored, and heard of."""

    async def risks(self) -> list[str]:
        """The settings by which this store could lose matches, in words for its operator."""

    async def close(self) -> None: ...
