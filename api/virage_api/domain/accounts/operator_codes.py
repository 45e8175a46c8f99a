"""One-time codes that the server's operator gives to a player who has lost every way in."""

from virage_api.domain.accounts import schemas
from virage_api.lib.clock import DAY, now_ms, to_time
from virage_api.lib.codes import fingerprint, new_code
from virage_api.storage.live.store import LiveStore

LIFETIME_MS = 7 * DAY
_LENGTH = 16
"""Twice a transfer's length, since there is a thousand times as long to guess it."""


class OperatorCodes:
    def __init__(self, store: LiveStore) -> None:
        self._store = store

    async def issue(self, player_id: str) -> schemas.Transfer:
        """It cancels the player's earlier one."""
        code = new_code(_LENGTH)
        code_hash = fingerprint(code)
        await self._store.put(f"operator-code:{code_hash}", player_id.encode(), LIFETIME_MS)
        if earlier := await self._store.put(
            f"latest-operator-code:{player_id}", code_hash.encode(), LIFETIME_MS
        ):
            await self._store.take(f"operator-code:{earlier.decode()}")
        return schemas.Transfer(code, to_time(now_ms() + LIFETIME_MS))

    async def spend(self, code: str) -> str | None:
        """The id of the player whose code it was."""
        if len(code) != _LENGTH:
            return None
        player_id = await self._store.take(f"operator-code:{fingerprint(code)}")
        return player_id.decode() if player_id else None
