"""One-time codes, by which a device that is signed in lets another in."""

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.repository import PlayerRepository
from virage_api.domain.accounts.tokens import Tokens
from virage_api.lib.caller import Caller
from virage_api.lib.clock import MINUTE, now_ms, to_time
from virage_api.lib.codes import fingerprint, new_code
from virage_api.storage.live.store import LiveStore

TRANSFER_MS = 10 * MINUTE


class Transfers:
    def __init__(self, repository: PlayerRepository, tokens: Tokens, store: LiveStore) -> None:
        self._repository = repository
        self._tokens = tokens
        self._store = store

    async def offer(self, caller: Caller) -> schemas.Transfer:
        """The code stands for the token that asked for it, so revoking that token voids the code.

        Only a player's latest code works. One write names it, so of codes made at once exactly one is left.
        """
        code = new_code()
        code_hash = fingerprint(code)
        await self._store.put(f"transfer:{code_hash}", caller.token_hash.encode(), TRANSFER_MS)
        await self._store.put(f"latest-transfer:{caller.id}", code_hash.encode(), TRANSFER_MS)
        return schemas.Transfer(code, to_time(now_ms() + TRANSFER_MS))

    async def spend(self, code: str) -> str | None:
        """The id of the player whose code it was."""
        code_hash = fingerprint(code)
        owner = await self._owner(code_hash)
        if owner is None:
            return None
        await self._tokens.require_room(owner.id)  # first, so that the code stays good after a refusal
        return owner.id if await self._store.take(f"transfer:{code_hash}") else None

    async def _owner(self, code_hash: str) -> Caller | None:
        token_hash = await self._store.get(f"transfer:{code_hash}")
        owner = await self._repository.by_token(token_hash.decode()) if token_hash else None
        if owner is None:
            return None
        # A code made by an earlier release has no record of being the latest.
        latest = await self._store.get(f"latest-transfer:{owner.id}")
        return owner if latest in (None, code_hash.encode()) else None
