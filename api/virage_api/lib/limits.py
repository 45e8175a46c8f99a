"""Rate limits, counted in the live store so that every replica shares them.

Litestar's own limiter reads a count and then writes it back, so replicas that count at once lose requests.
"""

import asyncio
import ipaddress
import math
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Literal, Protocol

from litestar.types import Scope

from virage_api.lib import metrics
from virage_api.lib.clock import HOUR, MINUTE, SECOND, now_ms
from virage_api.lib.codes import new_id
from virage_api.lib.problems import Code, ProblemError, StoreUnavailableError


class Counters(Protocol):
    """What the limiter needs from the live store."""

    async def count(self, key: str, amount: int, window_ms: int) -> tuple[int, int]:
        """Add to a counter that lasts for a window from its first use. Returns its total and the time left."""

    async def report(self, key: str, process: str, amount: int, lifetime_ms: int) -> int:
        """State one process's part of a gauge, for a while. Returns the sum of the other processes' parts."""


@dataclass(frozen=True, slots=True)
class Rate:
    what: str
    most: int
    window_ms: int
    block: int = 1
    """A process takes this many permits at a time, which spares most requests a trip to the store."""


WRONG_CODES = Rate("wrong codes", 60, 10 * MINUTE)
GUESSES = Rate("wrong codes from one address", 1200, 10 * MINUTE)
"""This is what keeps guessing hopeless: docs/operations.md has the arithmetic."""
NEW_MATCHES = Rate("new matches", 120, 10 * MINUTE)
NEW_COMPETITIONS = Rate("new competitions", 30, HOUR)
MOVES = Rate("moves", 1200, MINUTE, block=20)
CHANGES = Rate("changes to tokens and tables", 240, MINUTE)
RENAMES = Rate("changes to your player", 30, HOUR)
"""This is low because a rename is stored in every match that the player is in."""
PASSKEYS = Rate("passkey requests", 600, 10 * MINUTE)
FRIENDS = Rate("changes to friends and blocks", 120, 10 * MINUTE)
INVITATIONS = Rate("invitations", 120, 10 * MINUTE)
REACTIONS = Rate("reactions", 10, 20 * SECOND)
HINTS = Rate("hints", 60, MINUTE)
DOWNLOADS = Rate("replays, analyses and exports", 300, MINUTE)

WAITS_OF_A_PLAYER = 64
WAITS_OF_AN_ADDRESS = 128
"""For those who wait without a token."""
_WAITS_REFRESH_MS = 10 * SECOND
_WRONG_CODE = (Code.NOT_FOUND, Code.BAD_INVITE)


def address_of(scope: Scope) -> str:
    """A household has one IPv4 address, but a whole /64 of IPv6."""
    host = client[0] if (client := scope.get("client")) else "unknown"
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _refusal(rate: Rate, left_ms: int) -> ProblemError:
    seconds = max(1, math.ceil(left_ms / SECOND))
    detail = f"Too many {rate.what}: the limit is {rate.most} in {rate.window_ms // SECOND} s."
    return ProblemError(Code.RATE_LIMITED, f"{detail} Try again in {seconds} s.", retry_after=seconds)


class Limiter:
    def __init__(self, store: Counters, *, enabled: bool, sign_ups_an_hour: int) -> None:
        self._store = store
        self.new_players = Rate("new players from one address", sign_ups_an_hour, HOUR)
        self.enabled = enabled
        self._process = new_id()
        self._permits: dict[str, tuple[int, int]] = {}
        self._waits: Counter[str] = Counter()
        self._reported: dict[str, int] = {}

    async def spend(self, rate: Rate, who: str) -> None:
        if not self.enabled:
            return
        key = f"rate:{rate.what}:{who}"
        permits, expires = self._permits.pop(key, (0, 0))
        if expires <= now_ms():
            total, left_ms = await self._store.count(key, rate.block, rate.window_ms)
            if total > rate.most:
                raise _refusal(rate, left_ms)
            # Requests that asked at the same moment each fetched a block: none of them is wasted.
            permits, expires = rate.block + self._permits.get(key, (0, 0))[0], now_ms() + left_ms
        if permits > 1:
            self._permits[key] = permits - 1, expires

    @asynccontextmanager
    async def guessing(
        self, kind: Literal["invite", "transfer"], player_id: str | None, address: str
    ) -> AsyncIterator[None]:
        """Wraps the check of a code. One person's wrong codes don't stop the others at their address.

        A player is stopped at `WRONG_CODES`. People with no token can't be told apart, so past that number their
        wrong codes get 429 but their right ones still work. At `GUESSES` the address's codes go unchecked.
        """
        try:
            async with (
                self._spent_if_wrong(WRONG_CODES, player_id) if player_id else nullcontext(),
                self._spent_if_wrong(GUESSES, f"{kind}:{'players' if player_id else 'strangers'}:{address}"),
            ):
                yield
        except ProblemError as error:
            if player_id is None and error.code in _WRONG_CODE:
                await self.spend(WRONG_CODES, address)
            raise

    @asynccontextmanager
    async def _spent_if_wrong(self, rate: Rate, who: str) -> AsyncIterator[None]:
        """A try is counted first, and refunded if right, so that bursts count too."""
        await self.spend(rate, who)
        wrong = False
        try:
            yield
        except ProblemError as error:
            wrong = error.code in _WRONG_CODE
            raise
        finally:
            if self.enabled and not wrong:
                with suppress(StoreUnavailableError):
                    await self._store.count(f"rate:{rate.what}:{who}", -1, rate.window_ms)

    @asynccontextmanager
    async def waiting(self, player_id: str | None, address: str) -> AsyncIterator[None]:
        """Wraps a socket, a stream or a long-poll, of which a client may have only so many open."""
        who, most = (player_id, WAITS_OF_A_PLAYER) if player_id else (address, WAITS_OF_AN_ADDRESS)
        self._waits[who] += 1
        try:
            if self.enabled and (here := self._waits[who]) > self._reported.get(who, 0):
                if here > most or here + await self._report(who, here) > most:
                    detail = (
                        f"Too many open sockets, streams and waits: the limit is {most}. Close some first."
                    )
                    raise ProblemError(Code.RATE_LIMITED, detail, retry_after=_WAITS_REFRESH_MS // SECOND)
                self._reported[who] = here
            with metrics.WAITING.track_inprogress():
                yield
        finally:
            self._waits[who] -= 1
            if not self._waits[who]:
                del self._waits[who]

    async def _report(self, who: str, waits: int) -> int:
        return await self._store.report(f"waits:{who}", self._process, waits, 6 * _WAITS_REFRESH_MS)

    async def keep_fresh(self) -> None:
        """Report this process's open waits again and again. A report expires, in case its process has died."""
        while True:
            await asyncio.sleep(_WAITS_REFRESH_MS / SECOND)
            self._permits = {key: held for key, held in self._permits.items() if held[1] > now_ms()}
            with suppress(StoreUnavailableError):
                for who in list(self._reported):
                    if waits := self._waits[who]:
                        self._reported[who] = waits
                    else:
                        del self._reported[who]
                    await self._report(who, waits)
