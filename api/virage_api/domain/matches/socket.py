"""A match over a WebSocket: updates go out, and moves come in under the same checks and limits as the `POST`."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import msgspec
from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect
from litestar.status_codes import HTTP_200_OK, WS_1000_NORMAL_CLOSURE, WS_1012_SERVICE_RESTART

from virage_api.domain.accounts.guards import no_token
from virage_api.domain.failures import as_problem
from virage_api.domain.matches.feed import Feed, Feeds
from virage_api.domain.matches.frames import (
    AckFrame,
    FrameId,
    HeartbeatFrame,
    MatchFrame,
    MoveFrame,
    ProblemFrame,
    UpdateFrame,
)
from virage_api.domain.matches.play import Play
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.lib import limits
from virage_api.lib.decoding import MAX_JSON_BYTES, convert, parse_json
from virage_api.lib.limits import Limiter
from virage_api.lib.problems import invalid, too_large
from virage_api.lib.request_log import RequestLog

LINGER_SECONDS = 2
"""How long a socket stays open after its match has ended, so that a move on its way still gets an answer."""

_OPERATION = "socket_move"
_CLOSED = (WebSocketDisconnect, OSError, RuntimeError)
"""What sending on a closed socket raises: from Litestar, by ASGI's rule, and from uvicorn once pings fail."""
_encode = msgspec.json.Encoder().encode


@dataclass(frozen=True, slots=True)
class Sockets:
    feeds: Feeds
    play: Play
    limiter: Limiter
    request_log: RequestLog

    async def serve(self, socket: WebSocket[Any, Any, Any], match_id: str, after: int | None) -> None:
        """Until it closes. An error that escapes becomes a last problem frame: see `server.sockets`."""
        async with self.feeds.open(socket, match_id, after) as feed:
            await _Session(self, socket, feed).run()


class _Session:
    """One task follows the match, and another answers the client's frames."""

    __slots__ = ("_feed", "_lock", "_socket", "_sockets")

    def __init__(self, sockets: Sockets, socket: WebSocket[Any, Any, Any], feed: Feed) -> None:
        self._sockets = sockets
        self._socket = socket
        self._feed = feed
        self._lock = asyncio.Lock()
        """Held to answer a frame or to send an update, so that updates keep their order and an ack follows its own."""

    async def run(self) -> None:
        await self._send(MatchFrame(self._feed.shown))  # Litestar accepts the socket at its first frame
        answering = asyncio.create_task(self._answer_frames())
        try:
            await self._follow()
            if not self._feed.waiter.closed:
                await asyncio.wait([answering], timeout=LINGER_SECONDS)
        finally:
            async with self._lock:  # a move under way is finished first
                answering.cancel()
        with suppress(*_CLOSED):
            ended = self._feed.shown.status.ended
            await self._socket.close(WS_1000_NORMAL_CLOSURE if ended else WS_1012_SERVICE_RESTART)

    async def _follow(self) -> None:
        while self._feed.is_open:
            if await self._feed.wait():
                async with self._lock:
                    await self._send_update()
            elif self._feed.is_open:
                await self._send(HeartbeatFrame())

    async def _send_update(self, snapshot: Snapshot | None = None) -> None:
        before = self._feed.shown
        if await self._feed.catch_up(snapshot):
            now = self._feed.shown
            await self._send(
                UpdateFrame.between(before, now) if now.version > before.version else MatchFrame(now)
            )

    async def _answer_frames(self) -> None:
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                async with self._lock:
                    await self._answer(message.get("text"))
        finally:
            self._feed.waiter.close()

    async def _answer(self, text: str | None) -> None:
        began, given = perf_counter(), None
        try:
            given = _parse(text)
            ack = await self._move(_read_move(given))
        except Exception as error:
            problem = as_problem(error)
            self._sockets.request_log.record(_OPERATION, problem.code.status, began)
            await self._send(ProblemFrame.of(problem, _id_in(given)))
            # Refusing a frame may need no I/O, so a flood of them would otherwise hold up every other match.
            await asyncio.sleep(0)
        else:
            self._sockets.request_log.record(_OPERATION, HTTP_200_OK, began)
            await self._send(ack)

    async def _move(self, frame: MoveFrame) -> AckFrame:
        feed = self._feed
        if feed.caller is None:
            raise no_token()
        await feed.check_token()
        await self._sockets.limiter.spend(limits.MOVES, feed.caller.id)
        accepted = await self._sockets.play.move(feed.caller.id, feed.shown.id, frame.version, frame.move)
        await self._send_update(accepted.latest)
        return AckFrame(frame.id, accepted.version)

    async def _send(self, frame: msgspec.Struct) -> None:
        try:
            await self._socket.send_text(_encode(frame))
        except _CLOSED:
            self._feed.waiter.close()


def _parse(text: str | None) -> Any:
    if text is None:
        raise invalid("Send frames as text, not as binary.")
    if len(text.encode()) > MAX_JSON_BYTES:
        raise too_large("The frame", MAX_JSON_BYTES)
    return parse_json(text, "The frame")


def _read_move(given: Any) -> MoveFrame:
    if isinstance(given, dict) and "type" not in given:  # msgspec lets a lone Struct's tag be left out
        raise invalid("The frame: Object missing required field `type`")
    frame: MoveFrame = convert(given, MoveFrame, "The frame")
    return frame


def _id_in(given: Any) -> FrameId | None:
    """The `id` of a frame that was refused, if it has a good one."""
    try:
        frame_id: FrameId = msgspec.convert(given["id"], FrameId)
    except (KeyError, TypeError, msgspec.ValidationError):
        return None
    return frame_id
