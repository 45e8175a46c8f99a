"""The frames of a match's socket: updates come in, and moves go out and are acknowledged."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from itertools import count

from virage_client.api import wire
from virage_client.api.errors import ApiError, understanding
from virage_client.api.events import Event
from virage_client.api.http import Http
from virage_client.api.models import Match
from virage_client.api.websocket import SocketClosedError, WebSocket
from virage_engine.codec import Json

OPEN_SECONDS = 10.0
"""The time allowed for the handshake, and again for the first frame."""
SILENCE_SECONDS = 25.0
"""The server sends a heartbeat every 10 s, so by then two have gone missing."""
ACK_SECONDS = 5.0


class SocketStalledError(SocketClosedError):
    """The socket looks open, but frames don't get through: the link is dead, or a proxy is dropping them."""


@dataclass(slots=True)
class _SentMove:
    answer: asyncio.Future[Match | Exception] = field(default_factory=asyncio.Future)
    events: list[Event] = field(default_factory=list)
    """Those that have arrived since it was sent."""


class MatchSocket:
    """One open socket to a match. It doesn't reconnect: `MatchFeed` does that."""

    def __init__(self, socket: WebSocket) -> None:
        self.match: Match | None = None
        """The match as the frames so far describe it."""
        self.had_heartbeat = False
        self._socket = socket
        self._json: dict[str, Json] = {}
        self._move_ids = count(1)
        self._unanswered: dict[int, _SentMove] = {}
        self._receiving: asyncio.Timeout | None = None
        """The time limit on the frame that is being awaited."""

    async def next_match(self) -> Match | None:
        """Read frames up to the next change, and return the match with that change's events.

        Moves are answered only while this is being awaited. It returns None once the match has ended and no
        move awaits its answer, and raises `SocketClosedError` if the socket fails first.
        """
        while not (self.match and self.match.ended and not self._unanswered):
            text = await self._receive()
            with understanding():
                if match := self._handle(json.loads(text)):
                    return match
        return None

    async def move(self, version: int, move: Json) -> Match:
        """Send a move, and return the match once the move is stored, with the events since it was sent.

        A refusal raises `ApiError`. After a `SocketClosedError`, the move may or may not have been made.
        """
        move_id, sent = next(self._move_ids), _SentMove()
        self._unanswered[move_id] = sent
        try:
            async with asyncio.timeout(ACK_SECONDS):
                await self._socket.send(
                    json.dumps({"type": "move", "id": move_id, "version": version, "move": move})
                )
                answer = await sent.answer
        except TimeoutError:
            self._stop_receiving()
            raise SocketStalledError("A move was not acknowledged.") from None
        finally:
            self._unanswered.pop(move_id, None)
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def close(self) -> None:
        for move_id in list(self._unanswered):
            self._answer(move_id, SocketClosedError("The socket closed before the move was acknowledged."))
        await self._socket.close()

    async def _receive(self) -> str:
        try:
            async with asyncio.timeout(SILENCE_SECONDS if self.match else OPEN_SECONDS) as self._receiving:
                return await self._socket.receive()
        except TimeoutError:
            raise SocketStalledError("Frames have stopped getting through.") from None
        finally:
            self._receiving = None

    def _stop_receiving(self) -> None:
        """Make `next_match` give up now, as it would after a long silence."""
        if self._receiving and not self._receiving.expired():
            self._receiving.reschedule(asyncio.get_running_loop().time())

    def _handle(self, frame: Json) -> Match | None:
        """Act on a frame, and return the match if it changed. Unknown types of frame are ignored."""
        match frame:
            case {"type": "match" | "update", "match": fields}:
                self._json = fields if frame["type"] == "match" else self._json | fields
                self.match = wire.read_match(self._json)
                for sent in self._unanswered.values():
                    sent.events += self.match.events
                return self.match
            case {"type": "ack", "id": move_id} if self.match and move_id in self._unanswered:
                self._answer(move_id, replace(self.match, events=self._unanswered[move_id].events))
            case {"type": "problem", "id": None, "problem": problem}:
                raise SocketClosedError(problem["detail"])
            case {"type": "problem", "id": move_id, "problem": problem} if move_id in self._unanswered:
                status, code, detail = problem["status"], problem["code"], problem["detail"]
                refusal = ApiError(status, code, detail, problem.get("reason"), frame.get("retry_after"))
                self._answer(move_id, refusal)
            case {"type": "heartbeat"}:
                self.had_heartbeat = True
        return None

    def _answer(self, move_id: int, answer: Match | Exception) -> None:
        waiting = self._unanswered.pop(move_id).answer
        if not waiting.cancelled():
            waiting.set_result(answer)


@asynccontextmanager
async def open_match_socket(http: Http, match_id: str, after: int | None) -> AsyncIterator[MatchSocket]:
    """A socket whose first match has the events since version `after`."""
    try:
        async with asyncio.timeout(OPEN_SECONDS):
            socket = MatchSocket(
                await http.open_socket("matches", match_id, "socket", query={"after": after})
            )
    except TimeoutError:
        raise SocketClosedError("The handshake got no answer.") from None
    try:
        yield socket
    finally:
        await socket.close()
