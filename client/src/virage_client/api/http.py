"""Sends JSON requests, and turns failures into `ApiError`."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing
from itertools import count
from typing import TypeVar
from urllib.parse import quote, urlencode

from virage_client.api.errors import ApiError, UnreachableError, understanding
from virage_client.api.transport import Request, Response, StreamTransport, Transport
from virage_client.api.websocket import SocketClosedError, SocketTransport, WebSocket
from virage_engine.codec import Json

T = TypeVar("T")

ANSWER_SECONDS = 10
"""The time allowed for an answer, on top of any long-poll wait."""
WAIT_SECONDS = 25
"""How long a long-poll asks the server to wait."""
_SILENT_SECONDS = 25
"""A stream has a heartbeat every 10 s."""
_PAUSES = (0.25, 0.5, 1.0, 2.0)
_LONGEST_PAUSE = 30.0


class Http:
    def __init__(
        self, url: str, token: str | None, transport: Transport, *, use_sockets: bool = True
    ) -> None:
        self.url = url.rstrip("/").removesuffix("/api/v1")
        self.token = token and token.strip()  # One read from a file ends with a line break.
        self.transport = transport
        self._sockets = transport if use_sockets and isinstance(transport, SocketTransport) else None

    @property
    def has_sockets(self) -> bool:
        return self._sockets is not None

    async def call(
        self,
        method: str,
        *path: str,
        query: Mapping[str, object] | None = None,
        body: Json = None,
        headers: Mapping[str, str] | None = None,
        wait: float = 0,
    ) -> Json:
        answer = await self.send(method, *path, query=query, body=body, headers=headers, wait=wait)
        with understanding():
            return json.loads(answer) if answer else None

    async def send(
        self,
        method: str,
        *path: str,
        query: Mapping[str, object] | None = None,
        body: Json = None,
        headers: Mapping[str, str] | None = None,
        wait: float = 0,
    ) -> bytes:
        url, sent = self._address(path, query or {}), {**(headers or {}), **self._authorization()}
        if body is not None:
            sent["Content-Type"] = "application/json"
        text = None if body is None else json.dumps(body)
        answer = await self.transport.send(Request(method, url, sent, text, ANSWER_SECONDS + wait))
        if answer.status >= 300:
            raise _failure(answer)
        return answer.body

    async def stream(self, *path: str, query: Mapping[str, object]) -> AsyncGenerator[Json, None]:
        """The data of each server-sent event, which Virage writes on one line. It ends only by raising `ApiError`."""
        if not isinstance(self.transport, StreamTransport):
            raise TypeError("This client's transport has no `stream` method.")
        request = Request("GET", self._address(path, query), self._authorization(), None, _SILENT_SECONDS)
        unfinished = b""
        async with aclosing(self.transport.stream(request)) as parts:
            async for part in parts:
                if part.status >= 300:
                    raise _failure(part)
                *lines, unfinished = (unfinished + part.body).split(b"\n")
                with understanding():
                    messages = [json.loads(line[5:]) for line in lines if line.startswith(b"data:")]
                for message in messages:
                    yield message
        raise UnreachableError("The server closed the stream.")

    def adopt_token(self, answer: Json) -> Json:
        """Act from now on as the player whom this answer signs in."""
        with understanding():
            self.token = answer["token"]
        return answer

    async def open_socket(self, *path: str, query: Mapping[str, object]) -> WebSocket:
        """Raise `SocketClosedError` if the handshake fails, and `ApiError` if a ticket is needed and refused."""
        if self._sockets is None:
            raise SocketClosedError("This client opens no sockets.")
        if self.token and not self._sockets.socket_takes_headers:
            answer = await self.call("POST", "players", "me", "tickets")
            with understanding():
                query = {**query, "ticket": answer["ticket"]}
        url = re.sub("^http", "ws", self._address(path, query), flags=re.IGNORECASE)
        return await self._sockets.open_socket(url, self._authorization())

    def _address(self, path: Sequence[str], query: Mapping[str, object]) -> str:
        url = "/".join([self.url, "api/v1", *(quote(part, safe="") for part in path)])
        given = {name: value for name, value in query.items() if value is not None}
        return f"{url}?{urlencode(given)}" if given else url

    def _authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}


def pause_after(error: ApiError, failures: int) -> float:
    """How long to wait before trying again, after `failures` earlier tries that failed too."""
    return min(error.retry_after or _PAUSES[min(failures, len(_PAUSES) - 1)], _LONGEST_PAUSE)


async def persist(request: Callable[[], Awaitable[T]], retries: int) -> T:
    """Call `request`, and retry it up to `retries` times after temporary failures. It must be safe to repeat."""
    failures = count()
    while True:
        try:
            return await request()
        except ApiError as error:
            earlier = next(failures)
            if not error.passing or earlier >= retries:
                raise
            await asyncio.sleep(pause_after(error, earlier))


def _failure(answer: Response) -> ApiError:
    retry_after = float(answer.retry_after) if answer.retry_after.isdecimal() else None
    try:
        problem = json.loads(answer.body)
        return ApiError(answer.status, problem["code"], problem["detail"], problem.get("reason"), retry_after)
    except (ValueError, KeyError, TypeError):
        # Not a problem document, so it came from a proxy.
        return ApiError(answer.status, "bad_answer", f"HTTP status {answer.status}.", None, retry_after)
