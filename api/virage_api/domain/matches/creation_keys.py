"""A creation's `Idempotency-Key`, which stands for one match however often it is sent, until it is withdrawn."""

from collections.abc import Iterator

import msgspec

from virage_api.domain.matches.requests import NewMatch
from virage_api.lib.clock import DAY
from virage_api.lib.codes import fingerprint, new_id
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.live.store import LiveStore

KEY_MS = DAY
_WITHDRAWN = "withdrawn"


class CreationKey:
    """It is stored as the match's id, then the request's fingerprint or `_WITHDRAWN`."""

    def __init__(self, store: LiveStore, player_id: str, key: str) -> None:
        self._store = store
        self._name = f"idempotency:{player_id}:{fingerprint(key)}"

    async def claim(self, asked: NewMatch) -> tuple[str, bool]:
        """The id of the match that this key stands for, and whether the key was used before."""
        requests = list(_fingerprints_of(asked))
        match_id, first_request, is_repeat = await self._store_unless_used(requests[0])
        if first_request == _WITHDRAWN:
            raise withdrawn_key()
        if first_request not in requests:
            raise ProblemError(
                Code.KEY_REUSED, "This `Idempotency-Key` was already used for a different match."
            )
        return match_id, is_repeat

    async def withdraw(self) -> str:
        """Refuse the key from now on. Returns the id of its match, which may never have been opened."""
        match_id, request, _ = await self._store_unless_used(_WITHDRAWN)
        if request != _WITHDRAWN:
            await self._store.put(self._name, f"{match_id} {_WITHDRAWN}".encode(), KEY_MS)
        return match_id

    async def is_withdrawn(self) -> bool:
        return (await self._store.get(self._name) or b"").decode().endswith(_WITHDRAWN)

    async def _store_unless_used(self, request: str) -> tuple[str, str, bool]:
        mine = f"{new_id()} {request}".encode()
        first = await self._store.put(self._name, mine, KEY_MS, replace=False)
        match_id, first_request = (first or mine).decode().split()
        return match_id, first_request, first is not None


def withdrawn_key() -> ProblemError:
    return ProblemError(Code.KEY_REUSED, "This `Idempotency-Key` was withdrawn. Use a new one.")


def _fingerprints_of(asked: NewMatch) -> Iterator[str]:
    """Today's, then any that an earlier release would have made of it, since a retry may span an upgrade.

    A field that was added later counts only if it is not at its default. New options are a game's last.
    """
    fields = msgspec.to_builtins(asked)
    if asked.rated:
        del fields["rated"]
    if asked.bot_seats is None:
        del fields["bot_seats"]
    if not asked.invite:
        del fields["invite"]
    options, defaults = fields["options"], msgspec.to_builtins(type(asked.options)())
    yield fingerprint(msgspec.json.encode(fields).decode())
    for name in reversed(defaults):
        if options.pop(name) != defaults[name]:
            return
        yield fingerprint(msgspec.json.encode(fields).decode())
