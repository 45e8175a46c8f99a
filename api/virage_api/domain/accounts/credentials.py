"""From a token or a ticket to its player.

Each token's player is copied to the live store, so that play goes on while SQL is down, and remembered for a
minute in the process, so that a move costs no look-up.
"""

from collections import OrderedDict

import msgspec

from virage_api.domain.accounts.repository import PlayerRepository
from virage_api.lib.caller import Caller
from virage_api.lib.clock import DAY, MINUTE, now_ms
from virage_api.lib.codes import fingerprint, new_secret
from virage_api.lib.problems import Code, ProblemError
from virage_api.lib.waiters import Waiters
from virage_api.storage.live.notices import Notices
from virage_api.storage.live.store import LiveStore

TICKET_MS = MINUTE

_SHARED_MS = 90 * DAY
_REMEMBERED_MS = MINUTE
_MOST_REMEMBERED = 50_000
_REVOKED = b"null"
"""Stored rather than deleting the copy, which a look-up already under way could then put back."""
_DECODER = msgspec.json.Decoder(Caller | None)


class Credentials:
    def __init__(
        self, repository: PlayerRepository, store: LiveStore, notices: Notices, waiters: Waiters
    ) -> None:
        self._repository = repository
        self._store = store
        self._waiters = waiters
        self._remembered: OrderedDict[str, tuple[Caller, int]] = OrderedDict()
        self._changes = 0
        notices.subscribe("token", self._forget, self._remembered.clear)

    async def authenticate(self, token: str) -> Caller:
        return await self.by_hash(fingerprint(token))

    async def by_hash(self, token_hash: str) -> Caller:
        remembered = self._remembered.get(token_hash)
        if remembered and remembered[1] > now_ms():
            return remembered[0]
        changes = self._changes
        caller = await self._look_up(token_hash)
        if caller is None:
            raise ProblemError(Code.UNAUTHENTICATED, "This token is unknown, or was revoked.")
        if changes == self._changes:  # otherwise what we read may be out of date already
            self._remembered[token_hash] = caller, now_ms() + _REMEMBERED_MS
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.popitem(last=False)
        return caller

    async def _look_up(self, token_hash: str) -> Caller | None:
        key = f"token:{token_hash}"
        shared = await self._store.get(key)
        if shared is None:
            caller = await self._repository.by_token(token_hash)
            if caller is None:
                return None
            shared = msgspec.json.encode(caller)
            shared = await self._store.put(key, shared, _SHARED_MS, replace=False) or shared
        found: Caller | None = _DECODER.decode(shared)
        return found

    async def share(self, caller: Caller) -> None:
        """Copy a token's player to the live store, after the token is issued or the player changes."""
        key = f"token:{caller.token_hash}"
        if await self._store.put(key, msgspec.json.encode(caller), _SHARED_MS) == _REVOKED:
            await self._store.put(key, _REVOKED, _SHARED_MS)
        await self._announce(caller.token_hash)

    async def revoke(self, token_hash: str) -> None:
        await self._store.put(f"token:{token_hash}", _REVOKED, _SHARED_MS)
        await self._announce(token_hash)

    async def _announce(self, token_hash: str) -> None:
        self._forget(token_hash)
        await self._store.announce(f"token {token_hash}")

    def _forget(self, token_hash: str) -> None:
        self._changes += 1
        self._remembered.pop(token_hash, None)
        self._waiters.wake(token_hash)  # its sockets and streams check it again

    async def issue_ticket(self, caller: Caller) -> str:
        ticket = new_secret("vrt")
        await self._store.put(f"ticket:{fingerprint(ticket)}", caller.token_hash.encode(), TICKET_MS)
        return ticket

    async def by_ticket(self, ticket: str) -> Caller:
        token_hash = await self._store.get(f"ticket:{fingerprint(ticket)}")
        if token_hash is None:
            raise ProblemError(
                Code.UNAUTHENTICATED, "This ticket is unknown, or has expired. Ask for another."
            )
        return await self.by_hash(token_hash.decode())
