"""One client's following of one match, which sockets and streams both build on.

Nothing queues for a slow reader. Each time it is ready, it gets the latest version with every event since the last
one that it got: so it may skip versions, but never events. One that stops reading is dropped by `server.protocols`.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from virage_api.domain.accounts.credentials import Credentials
from virage_api.domain.matches.reader import MatchReader
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.schemas import Match
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.lib.caller import Caller, id_of
from virage_api.lib.http.request import Connection
from virage_api.lib.http.waits import Waits
from virage_api.lib.presence import Presence
from virage_api.lib.waiters import Waiter


@dataclass(frozen=True, slots=True)
class Feeds:
    matches: MatchRepository
    reader: MatchReader
    credentials: Credentials
    waits: Waits
    presence: Presence

    @asynccontextmanager
    async def open(self, connection: Connection, match_id: str, after: int | None) -> AsyncIterator["Feed"]:
        async with self.waits.subscription(connection, match_id) as waiter:
            caller = connection.user
            feed = Feed(self, caller, waiter, await self.reader.read(match_id, id_of(caller), after))
            try:
                yield feed
            finally:
                if feed.shown.status.ended:  # its player is looking at the result, and needn't be told of it
                    self.presence.linger(caller, match_id)


@dataclass(slots=True)
class Feed:
    feeds: Feeds
    caller: Caller | None
    waiter: Waiter
    shown: Match
    """The last that the client was given. At first it has the events after the version that the client asked for."""

    @property
    def is_open(self) -> bool:
        """False once the match has ended, the client has left or the server is stopping."""
        return not (self.shown.status.ended or self.waiter.closed)

    async def check_token(self) -> None:
        """Raises once the caller's token has been revoked."""
        if self.caller:
            await self.feeds.credentials.by_hash(self.caller.token_hash)

    async def wait(self) -> bool:
        """True if the match may have changed. False if a heartbeat is due, or the feed has closed."""
        woken = await self.waiter.wait()
        # A revocation wakes the waiter. So a heartbeat asks the store nothing, and a slow store drops no idle client.
        if woken:
            await self.check_token()
        return woken

    async def catch_up(self, snapshot: Snapshot | None = None) -> bool:
        """Move `shown` on to a snapshot, by default the latest. False if it is there already."""
        snapshot = snapshot or await self.feeds.matches.after_wake(self.waiter, self.shown.id)
        if snapshot.match.version == self.shown.version:
            return False
        self.shown = await self.feeds.reader.show(snapshot, id_of(self.caller), self.shown.version)
        return True
