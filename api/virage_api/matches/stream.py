"""A match as server-sent events.

Each message is the whole match with every event since the message before. So nothing queues for a slow reader:
it skips versions, never events. One that stops reading is dropped by the connection (see `http.connection`).
"""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass

import msgspec
from litestar.types import Receive, Scope, Send

from virage_api.http.route import Reply, Whole
from virage_api.live.bells import Bell
from virage_api.matches.snapshot import Snapshot
from virage_api.matches.watch import close_on_disconnect
from virage_api.players.caller import Caller
from virage_api.problems import ProblemError
from virage_api.services import Services

HEARTBEAT_SECONDS = 10

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # or nginx holds messages back
]
_HEARTBEAT = b": heartbeat\n\n"
_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class MatchStream(Reply):
    services: Services
    match_id: str
    caller: Caller | None
    after: int | None
    permit: AbstractAsyncContextManager[None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self.permit:
            with self.services.bells.bell(self.match_id) as bell:
                snapshot = await self.services.tables.get(self.match_id)
                if snapshot.table.ended and self.after == snapshot.table.version:
                    await Whole(204, b"")(scope, receive, send)  # which tells an EventSource to stop trying
                    return
                first = b"retry: 1000\n" + await self._message(snapshot, self.after)
                await send({"type": "http.response.start", "status": 200, "headers": [*_HEADERS]})
                await send({"type": "http.response.body", "body": first, "more_body": True})
                watcher = asyncio.create_task(close_on_disconnect(bell, receive))
                stop_beating = _every(HEARTBEAT_SECONDS, bell.nudge)
                try:
                    # It is too late for an error status. The reader gets one when it reconnects.
                    with suppress(ProblemError):
                        await self._follow(snapshot, bell, send)
                finally:
                    stop_beating()
                    watcher.cancel()
        await send({"type": "http.response.body", "body": b"", "more_body": False})

    async def _follow(self, snapshot: Snapshot, bell: Bell, send: Send) -> None:
        while not snapshot.table.ended:
            seen = snapshot.table.version
            rung = await bell.wait()
            if bell.closed:
                return
            if self.caller:  # a revoked token sees no more
                await self.services.credentials.by_hash(self.caller.token_hash)
            if rung:
                snapshot = await self.services.tables.after_ring(self.match_id, seen)
            body = await self._message(snapshot, seen) if snapshot.table.version != seen else _HEARTBEAT
            await send({"type": "http.response.body", "body": body, "more_body": True})

    async def _message(self, snapshot: Snapshot, after: int | None) -> bytes:
        match = await self.services.watch.show(snapshot, self.caller.id if self.caller else None, after)
        return b"id: %d\ndata: %b\n\n" % (match.version, _encode(match))


def _every(seconds: float, action: Callable[[], None]) -> Callable[[], None]:
    """Returns what stops it."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def beat() -> None:
        nonlocal timer
        timer = loop.call_later(seconds, beat)
        action()

    timer = loop.call_later(seconds, beat)
    return lambda: timer.cancel()
