"""Clients that wait for news: on a socket, on a stream or in a long-poll."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from virage_api.lib.caller import id_of
from virage_api.lib.http.request import Connection, StrictRequest
from virage_api.lib.limits import Limiter, address_of
from virage_api.lib.presence import Presence
from virage_api.lib.waiters import Waiter, Waiters

HEARTBEAT_SECONDS = 10


class Waits:
    """Enter a wait before reading what it is for, so that no change can slip between the read and the wait."""

    def __init__(self, waiters: Waiters, limiter: Limiter, presence: Presence) -> None:
        self._waiters = waiters
        self._limiter = limiter
        self._presence = presence

    @asynccontextmanager
    async def long_poll(self, request: StrictRequest, topic: str, seconds: float) -> AsyncIterator[Waiter]:
        """The waiter closes after `seconds`, or when the client leaves."""
        async with self._limiter.waiting(id_of(request.user), address_of(request.scope)):
            with self._waiters.on(topic) as waiter, self._presence.visit(request.user, topic):
                timer = asyncio.get_running_loop().call_later(seconds, waiter.close)
                watcher = asyncio.create_task(_close_on_disconnect(waiter, request))
                try:
                    yield waiter
                finally:
                    timer.cancel()
                    if watcher.cancel():  # the client is still there, and will ask again
                        self._presence.linger(request.user, topic)

    @asynccontextmanager
    async def subscription(self, connection: Connection, topic: str, *more: str) -> AsyncIterator[Waiter]:
        """The waiter is interrupted whenever a heartbeat is due, and woken if the caller's token changes."""
        caller, loop = connection.user, asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def beat() -> None:
            nonlocal timer
            timer = loop.call_later(HEARTBEAT_SECONDS, beat)
            waiter.interrupt()

        async with self._limiter.waiting(id_of(caller), address_of(connection.scope)):
            topics = (topic, *more, caller.token_hash) if caller else (topic, *more)
            with self._waiters.on(*topics) as waiter, self._presence.visit(caller, topic):
                timer = loop.call_later(HEARTBEAT_SECONDS, beat)
                try:
                    yield waiter
                finally:
                    timer.cancel()


async def _close_on_disconnect(waiter: Waiter, request: StrictRequest) -> None:
    """Litestar lets a handler run on after its client has left."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
    waiter.close()
