"""Keeps each move on the device until the server has answered, so that leaving or reloading loses none."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from virage_client.api import ApiError, Client, Match
from virage_client.api.interruption import run_unless_set
from virage_client.device.listeners import Listeners
from virage_client.device.storage import Storage
from virage_engine import codec
from virage_engine.codec import Json

KEY = "outbox.v1"
RETRY_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class UnsentMove:
    match_id: str
    game: str
    version: int
    """The version that the player saw. The server refuses the move if another has been made since."""
    move: Json


class Outbox:
    """At most one move for each match. The server applies a move once, however many tabs send it."""

    def __init__(
        self, storage: Storage, player_id: Callable[[], str | None], api: Callable[[], Client]
    ) -> None:
        self.delayed: Listeners[UnsentMove] = Listeners()
        """Notified when a move that no table is sending first finds the server unreachable."""
        self.answered: Listeners[tuple[UnsentMove, ApiError | None]] = Listeners()
        """Notified when the server has answered such a move, with its refusal if it was not played."""
        self._storage = storage
        self._player_id = player_id
        self._api = api
        self._sending: set[str] = set()
        """The matches whose move a table is sending itself."""
        self._woken = asyncio.Event()

    @contextmanager
    def keeping(self, match: Match, move: Any) -> Iterator[None]:
        """Keep a move while the block sends it. If the block is cancelled, `run` takes over."""
        key = self._key(match.id)
        self._storage.set(key, codec.dump(UnsentMove(match.id, match.game, match.version, move)))
        self._sending.add(match.id)
        try:
            yield
        except ApiError:
            self._storage.remove(key)
            raise
        except asyncio.CancelledError:
            self.wake()
            raise
        else:
            self._storage.remove(key)
        finally:
            self._sending.discard(match.id)

    async def run(self) -> None:
        """Until cancelled, send the moves that were left by a closed table or an earlier run of the app."""
        delayed: list[UnsentMove] = []
        while True:
            self._woken.clear()
            earlier, delayed = delayed, []
            for unsent in filter(None, map(self._read, self._storage.keys(self._key("")))):
                try:
                    await self.send(unsent.match_id)
                except ApiError:
                    delayed.append(unsent)
                    if unsent not in earlier:
                        self.delayed.notify(unsent)
            await (
                run_unless_set(self._woken, asyncio.sleep(RETRY_SECONDS)) if delayed else self._woken.wait()
            )

    def wake(self) -> None:
        """Make `run` try now."""
        self._woken.set()

    async def send(self, match_id: str) -> None:
        """Send the match's kept move, if it has one. After a temporary `ApiError`, the move is still kept."""
        key = self._key(match_id)
        if match_id in self._sending or (unsent := self._read(key)) is None:
            return
        api, refusal = self._api(), None
        try:
            await api.move(replace(await api.match(match_id), version=unsent.version), unsent.move)
        except ApiError as error:
            if error.passing:
                raise
            refusal = error
        if self._read(key) == unsent:  # Otherwise another sender has dealt with it meanwhile.
            self._storage.remove(key)
            self.answered.notify((unsent, refusal))

    def clear(self) -> None:
        """Drop the player's moves."""
        for key in self._storage.keys(self._key("")):
            self._storage.remove(key)

    def _key(self, match_id: str) -> str:
        return f"{KEY}.{self._player_id()}.{match_id}"

    def _read(self, key: str) -> UnsentMove | None:
        try:
            unsent: UnsentMove = codec.load(UnsentMove, self._storage.get(key))
        except codec.CodecError:
            return None
        return unsent
