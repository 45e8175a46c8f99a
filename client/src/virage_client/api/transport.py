"""Sends requests and opens sockets: with the browser's own means in a browser, and with libraries elsewhere."""

import asyncio
import sys
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from virage_client.api.errors import UnreachableError
from virage_client.api.websocket import BrowserWebSocket, NativeWebSocket, WebSocket

if TYPE_CHECKING:
    from ssl import SSLContext


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    url: str
    headers: dict[str, str]
    body: str | None
    seconds: float
    """How long to wait for the answer to begin, and then for each part of it. A slow download is not cut."""


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: bytes
    retry_after: str = ""


class Transport(Protocol):
    async def send(self, request: Request) -> Response:
        """Raise `UnreachableError` when no answer comes."""

    async def close(self) -> None: ...


@runtime_checkable
class StreamTransport(Protocol):
    def stream(self, request: Request) -> AsyncGenerator[Response, None]:
        """The answer in parts, as they come. A refusal comes whole. Closing it closes the connection."""


@cache
def _ssl_context() -> "SSLContext":
    """Shared, because loading the certificates is most of a client's cost and a bot may make hundreds of clients."""
    import httpx

    return httpx.create_ssl_context()


class HttpxTransport:
    socket_takes_headers = True

    def __init__(self) -> None:
        import httpx

        self._http = httpx.AsyncClient(verify=_ssl_context())
        self._failures = (httpx.HTTPError, httpx.InvalidURL)

    async def send(self, request: Request) -> Response:
        try:
            answer = await self._http.request(
                request.method,
                request.url,
                headers=request.headers,
                content=request.body,
                timeout=request.seconds,
            )
        except self._failures as error:
            raise _no_answer(request, error) from error
        return Response(answer.status_code, answer.content, answer.headers.get("retry-after", ""))

    async def stream(self, request: Request) -> AsyncGenerator[Response, None]:
        try:
            async with self._http.stream(
                request.method, request.url, headers=request.headers, timeout=request.seconds
            ) as answer:
                if not answer.is_success:
                    yield Response(
                        answer.status_code, await answer.aread(), answer.headers.get("retry-after", "")
                    )
                    return
                async for part in answer.aiter_bytes():
                    yield Response(answer.status_code, part)
        except self._failures as error:
            raise _no_answer(request, error) from error

    async def open_socket(self, url: str, headers: Mapping[str, str]) -> WebSocket:
        return await NativeWebSocket.open(
            url, headers, _ssl_context() if url.lower().startswith("wss:") else None
        )

    async def close(self) -> None:
        await self._http.aclose()


class FetchTransport:
    socket_takes_headers = False

    async def send(self, request: Request) -> Response:
        from pyodide.ffi import JsException
        from pyodide.http import pyfetch

        try:
            async with asyncio.timeout(request.seconds) as limit:
                answer = await pyfetch(
                    request.url, method=request.method, headers=request.headers, body=request.body
                )
                parts, stream = [], answer.js_response.body
                reader = stream.getReader() if stream else None  # a 204 has none
                while reader and not (part := await reader.read()).done:
                    parts.append(part.value.to_bytes())
                    limit.reschedule(asyncio.get_running_loop().time() + request.seconds)
                return Response(answer.status, b"".join(parts), answer.headers.get("retry-after", ""))
        except (OSError, JsException) as error:
            raise _no_answer(request, error) from error

    async def stream(self, request: Request) -> AsyncGenerator[Response, None]:
        from js import AbortController
        from pyodide.ffi import JsException
        from pyodide.http import pyfetch

        connection = AbortController.new()
        try:
            # Without `no-store`, a browser makes a second tab's stream wait for the first one's cache entry.
            opening = pyfetch(
                request.url, headers=request.headers, cache="no-store", signal=connection.signal
            )
            answer = await asyncio.wait_for(opening, request.seconds)
            if not answer.ok:
                yield Response(answer.status, await answer.bytes(), answer.headers.get("retry-after", ""))
                return
            reader = answer.js_response.body.getReader()
            while not (part := await asyncio.wait_for(reader.read(), request.seconds)).done:
                yield Response(answer.status, part.value.to_bytes())
        except (OSError, JsException) as error:
            raise _no_answer(request, error) from error
        finally:
            connection.abort()

    async def open_socket(self, url: str, headers: Mapping[str, str]) -> WebSocket:
        return await BrowserWebSocket.open(url)

    async def close(self) -> None:
        """The browser owns the connections."""


def default_transport() -> Transport:
    return FetchTransport() if sys.platform == "emscripten" else HttpxTransport()


def _no_answer(request: Request, error: Exception) -> UnreachableError:
    cause = str(error) or f"nothing came within {request.seconds:g} s"
    return UnreachableError(f"No answer from {request.url.partition('/api/')[0]}: {cause}")
