"""A match as server-sent events.

Each message is the whole match with every event since the message before. So nothing queues for a slow reader:
it skips versions, never events. One that stops reading is dropped by the connection (see `http.connection`).
"""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from functools import partial

from litestar.types import Receive, Scope, Send

from virage_api.http.outlet import OUTLET, Outlet, write_chunk
from virage_api.http.route import Reply, Whole
from virage_api.live.bells import Bell
from virage_api.matches import present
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
_MESSAGE = b"id: %d\ndata: %b\n\n"
_HEARTBEAT = b": heartbeat\n\n"


@dataclass(slots=True)
class MatchStream(Reply):
    services: Services
    match_id: str
    caller: Caller | None
    after: int | None
    """The last version that the reader has."""
    permit: AbstractAsyncContextManager[None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self.permit:
            with self.services.bells.bell(self.match_id) as bell:
                snapshot = await self.services.tables.get(self.match_id)
                if snapshot.table.ended and self.after == snapshot.table.version:
                    await Whole(204, b"")(scope, receive, send)  # which tells an EventSource to stop trying
                    return
                first = b"retry: 1000\n" + await self._catch_up(snapshot)
                await send({"type": "http.response.start", "status": 200, "headers": [*_HEADERS]})
                await send({"type": "http.response.body", "body": first, "more_body": True})
                watcher = asyncio.create_task(close_on_disconnect(bell, receive))
                stop_beating = _every(HEARTBEAT_SECONDS, bell.nudge)
                if outlet := scope["state"].get(OUTLET):
                    bell.shortcut = partial(self._push, outlet)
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
            rung = await bell.wait()
            if bell.closed:
                return
            if self.caller:  # a revoked token sees no more
                await self.services.credentials.by_hash(self.caller.token_hash)
            body = _HEARTBEAT
            if rung:
                snapshot = await self.services.tables.after_ring(bell, self.match_id, self.after or 0)
                if snapshot.table.version != self.after:
                    body = await self._catch_up(snapshot)
            await send({"type": "http.response.body", "body": body, "more_body": True})

    async def _catch_up(self, snapshot: Snapshot) -> bytes:
        match = await self.services.watch.show(snapshot, self.caller.id if self.caller else None, self.after)
        self.after = snapshot.table.version
        return _MESSAGE % (self.after, match)

    def _push(self, outlet: Outlet) -> bool:
        """Send the very next version, if that needs no waiting: it costs less than waking `_follow` would."""
        seen, caller = self.after or 0, self.caller
        snapshot = self.services.tables.later_than(self.match_id, seen)
        if snapshot is None or snapshot.table.version != seen + 1 or snapshot.state is None:
            return False
        if caller and not self.services.credentials.remembered(caller.token_hash):
            return False
        match = present.match(snapshot, caller.id if caller else None, (snapshot.last_entry,))
        if sent := write_chunk(outlet, _MESSAGE % (seen + 1, match)):
            self.after = seen + 1
        return sent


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
