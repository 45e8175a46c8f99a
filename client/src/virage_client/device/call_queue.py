"""Requests to a native device that nobody waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

_log = logging.getLogger(__name__)


class CallQueue:
    """Makes its calls one at a time, in order. The device may refuse any of them."""

    def __init__(self) -> None:
        self._calls: asyncio.Queue[Callable[[], Awaitable[object]]] = asyncio.Queue()

    def add(self, call: Callable[[], Awaitable[object]]) -> None:
        self._calls.put_nowait(call)

    async def run(self) -> None:
        while True:
            call = await self._calls.get()
            try:
                await call()
            except (RuntimeError, OSError, ImportError) as error:
                _log.warning("The device refused a request: %s", error)
