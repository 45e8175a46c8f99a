"""Processes for work that would hold up the event loop."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar, TypeVarTuple

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Workers:
    """A bounded share of AnyIO's processes, which start when first needed and end with the server.

    A job has `seconds` from its start. After that its process is killed, so a frozen one holds up nobody for long.
    """

    def __init__(self, size: int, seconds: float) -> None:
        self._size = size
        self._seconds = seconds
        self._jobs = 0
        self._turns = asyncio.Semaphore(size)
        self._processes = CapacityLimiter(size)  # in place of AnyIO's own, which all pools would share

    @property
    def busy(self) -> bool:
        """Whether a new job would wait for more than one other."""
        return self._jobs >= 2 * self._size

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Raises `BrokenWorkerProcess` if the process dies or runs out of time."""
        self._jobs += 1
        try:
            async with self._turns, asyncio.timeout(self._seconds):
                return await to_process.run_sync(
                    _in_worker, function, args, cancellable=True, limiter=self._processes
                )
        except TimeoutError:
            raise BrokenWorkerProcess(f"A worker gave no answer in {self._seconds} s.") from None
        finally:
            self._jobs -= 1

    async def run_with_retry(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """For work that has no stand-in: if its process fails, another one tries."""
        with suppress(BrokenWorkerProcess):
            return await self.run(function, *args)
        return await self.run(function, *args)


def _in_worker(function: Callable[..., T], args: tuple[object, ...]) -> T:
    _lower_priority()
    return function(*args)


@cache
def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
