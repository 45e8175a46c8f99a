"""Notices that the server refuses a token, whichever screen made the request."""

import json
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from dataclasses import replace

from virage_client.api.errors import UnreachableError
from virage_client.api.transport import Request, Response, StreamTransport, Transport
from virage_client.api.websocket import SocketClosedError, SocketTransport, WebSocket


class TokenWatch:
    """A transport that passes requests on to another, and gives `on_refused` each token that the server refuses.

    A refused read is made again with no token, so that what anyone may see still opens. Sockets need no
    watching: when one is refused, its feed asks over HTTP. `on_private` is called when a private server turns away a
    request that has no token.
    """

    def __init__(
        self, transport: Transport, on_refused: Callable[[str], None], on_private: Callable[[], None]
    ) -> None:
        self._transport = transport
        self._on_refused = on_refused
        self._on_private = on_private
        self._sockets = transport if isinstance(transport, SocketTransport) else None
        self.socket_takes_headers = self._sockets is None or self._sockets.socket_takes_headers

    async def send(self, request: Request) -> Response:
        answer = await self._send(request)
        if "Authorization" not in request.headers or not _refuses_the_token(answer):
            return answer
        headers = dict(request.headers)
        self._on_refused(headers.pop("Authorization").removeprefix("Bearer "))
        if request.method != "GET":
            return answer
        return await self._send(replace(request, headers=headers))

    async def _send(self, request: Request) -> Response:
        answer = await self._transport.send(request)
        if _field_of_a_401(answer, "reason") == "members_only":
            self._on_private()
        return answer

    async def stream(self, request: Request) -> AsyncGenerator[Response, None]:
        if not isinstance(self._transport, StreamTransport):
            raise UnreachableError("This transport opens no streams.")
        async with aclosing(self._transport.stream(request)) as parts:
            async for part in parts:
                if "Authorization" in request.headers and _refuses_the_token(part):
                    self._on_refused(request.headers["Authorization"].removeprefix("Bearer "))
                yield part

    async def open_socket(self, url: str, headers: Mapping[str, str]) -> WebSocket:
        if self._sockets is None:
            raise SocketClosedError("This transport opens no sockets.")
        return await self._sockets.open_socket(url, headers)

    async def close(self) -> None:
        await self._transport.close()


def _refuses_the_token(answer: Response) -> bool:
    """A proxy or a captive portal may answer 401 too, and that must not cost the player their only credential."""
    return _field_of_a_401(answer, "code") == "unauthenticated"


def _field_of_a_401(answer: Response, field: str) -> object:
    try:
        return json.loads(answer.body)[field] if answer.status == 401 else None
    except (ValueError, KeyError, TypeError):
        return None
