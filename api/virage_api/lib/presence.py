"""Who is here, and at which table: those who have a socket, a stream or a long-poll open on any replica."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count

from virage_api.lib.caller import Caller, TokenScope
from virage_api.lib.clock import SECOND
from virage_api.lib.codes import new_id
from virage_api.lib.limits import Counters
from virage_api.lib.problems import StoreUnavailableError

HERE_MS = 30 * SECOND
"""How long a player is still here after their last wait, which covers a look at another screen."""
AT_TABLE_MS = 5 * SECOND
"""The same at a table, for a wait that the server ended. It covers the gap between two long-polls."""

_REPORT_SECONDS = 0.25
_REPORTS_A_REFRESH = 120
_LIFETIME_MS = 75 * SECOND
"""Of a report that is not refreshed, because its process has died."""
_READER = "reader"


@dataclass(slots=True)
class _Place:
    waits: int = 0
    lingers_ms: int = 0
    reported: bool = False


class Presence:
    """A wait only counts in memory. `run` tells the live store, so that no request waits for that."""

    def __init__(self, store: Counters) -> None:
        self._store = store
        self._process = new_id()
        self._places: dict[str, _Place] = {}
        self._changed: set[str] = set()

    @contextmanager
    def visit(self, caller: Caller | None, topic: str) -> Iterator[None]:
        """Wraps a wait. A program with a `play` token isn't its owner, whose phone it would otherwise silence."""
        with ExitStack() as stack:
            if caller and caller.scope is TokenScope.FULL:
                stack.enter_context(self._waiting(_here(caller.id), HERE_MS))
                if topic != caller.id:
                    stack.enter_context(self._waiting(_at_table(caller.id, topic), 0))
            yield

    def linger(self, caller: Caller | None, topic: str) -> None:
        """Called within a visit that will end without its player leaving."""
        if caller and (place := self._places.get(_at_table(caller.id, topic))):
            place.lingers_ms = AT_TABLE_MS

    async def is_here(self, player_id: str) -> bool:
        return await self._is_present(_here(player_id))

    async def is_at_table(self, player_id: str, match_id: str) -> bool:
        return await self._is_present(_at_table(player_id, match_id))

    async def run(self) -> None:
        for tick in count(1):
            await asyncio.sleep(_REPORT_SECONDS)
            if tick % _REPORTS_A_REFRESH == 0:
                for key, place in self._places.items():
                    place.reported = False
                    self._changed.add(key)
            changed, self._changed = self._changed, set()
            for key in changed:
                with suppress(StoreUnavailableError):
                    await self._report(key)

    @contextmanager
    def _waiting(self, key: str, lingers_ms: int) -> Iterator[None]:
        place = self._places.setdefault(key, _Place())
        place.waits, place.lingers_ms = place.waits + 1, lingers_ms
        self._changed.add(key)
        try:
            yield
        finally:
            place.waits -= 1
            self._changed.add(key)

    async def _report(self, key: str) -> None:
        place = self._places.get(key)
        if place is None:
            return
        if not place.waits:
            del self._places[key]
            await self._store.report(key, self._process, int(place.lingers_ms > 0), place.lingers_ms)
        elif not place.reported:
            await self._store.report(key, self._process, 1, _LIFETIME_MS)
            place.reported = True

    async def _is_present(self, key: str) -> bool:
        place = self._places.get(key)
        if place and (place.waits or place.lingers_ms):
            return True
        return await self._store.report(key, _READER, 0, 0) > 0


def _here(player_id: str) -> str:
    return f"present:{player_id}"


def _at_table(player_id: str, match_id: str) -> str:
    return f"present:{player_id}:{match_id}"
