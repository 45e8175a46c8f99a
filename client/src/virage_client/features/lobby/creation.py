"""Creates online matches so that a lost answer never leaves the player with two."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace

from virage_client.api import ApiError, Match, NewMatch
from virage_client.api.errors import UnreachableError
from virage_client.device import Device
from virage_engine import codec
from virage_engine.codec import Json

KEY = "creations.v1"
MOST_TO_WITHDRAW = 20


@dataclass(frozen=True, slots=True)
class _Attempt:
    key: str
    request: Json


@dataclass(frozen=True, slots=True)
class _Stored:
    unanswered: _Attempt | None = None
    to_withdraw: list[str] = field(default_factory=list)


class Creations:
    """An unanswered creation is kept on the device, since the server may have carried it out.

    Asking for the same match again sends the same key. Starting any other match withdraws that key.
    """

    def __init__(self, device: Device) -> None:
        self._device = device

    async def create(self, new: NewMatch) -> Match:
        request, attempt = codec.dump(new), self._read().unanswered
        if attempt is None or attempt.request != request:
            self.give_up()
            attempt = _Attempt(os.urandom(16).hex(), request)
        self._keep(attempt)
        try:
            match = await self._send(new, attempt.key)
        except ApiError as error:
            # Even a 500 may come after the match was stored.
            self._keep(attempt if error.passing or error.status >= 500 else None)
            raise
        self._keep(None)
        # The key's match may have been played out on another device meanwhile.
        return await self.create(new) if match.ended else match

    def give_up(self) -> None:
        """The player has started another match instead of the unanswered one, which `withdraw` will take back."""
        stored = self._read()
        if stored.unanswered:
            self._write(_Stored(None, [*stored.to_withdraw, stored.unanswered.key][-MOST_TO_WITHDRAW:]))

    def accept_unanswered(self) -> None:
        """The player has been shown their matches, and may now use the unanswered one. It must not be withdrawn."""
        self._keep(None)

    async def withdraw(self) -> None:
        """Take back the creations that were given up. Those that can't be are kept for the next call."""
        for key in self._read().to_withdraw if self._device.identity else ():
            try:
                await self._device.api.withdraw_creation(key)
            except ApiError as error:
                if error.passing:
                    return
            stored = self._read()
            self._write(replace(stored, to_withdraw=[other for other in stored.to_withdraw if other != key]))

    async def _send(self, new: NewMatch, key: str) -> Match:
        """One lost answer is made up for at once."""
        with suppress(UnreachableError):
            return await self._device.api.create_match(new, key=key)
        return await self._device.api.create_match(new, key=key)

    def _keep(self, attempt: _Attempt | None) -> None:
        self._write(replace(self._read(), unanswered=attempt))

    def _read(self) -> _Stored:
        try:
            stored: _Stored = codec.load(_Stored, self._device.storage.get(KEY))
        except codec.CodecError:
            return _Stored()
        return stored

    def _write(self, stored: _Stored) -> None:
        if stored == _Stored():
            self._device.storage.remove(KEY)
        else:
            self._device.storage.set(KEY, codec.dump(stored))
