"""Opens one WebSocket: the browser's own in a browser, and the `websockets` library's elsewhere."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol, Self, runtime_checkable

if TYPE_CHECKING:
    from ssl import SSLContext

    from websockets.asyncio.client import ClientConnection

_CLOSE_SECONDS = 1
"""How long to wait for the server to confirm a close. On a dead link it never does."""


class SocketClosedError(Exception):
    """The socket could not be opened, or can no longer be used."""


class WebSocket(Protocol):
    """An open socket. `send` and `receive` raise `SocketClosedError` once it has closed."""

    async def send(self, text: str) -> None: ...

    async def receive(self) -> str: ...

    async def close(self) -> None: ...


@runtime_checkable
class SocketTransport(Protocol):
    """A `Transport` that can also open sockets. With any other, matches are followed by long-polling."""

    socket_takes_headers: bool
    """False in a browser, where a ticket in the address must replace the `Authorization` header."""

    async def open_socket(self, url: str, headers: Mapping[str, str]) -> WebSocket:
        """Raise `SocketClosedError` if the handshake fails. The caller limits the time that it may take."""


class NativeWebSocket:
    """The library is imported only here, since the app in a browser doesn't have it."""

    def __init__(self, connection: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        self._connection = connection
        self._closed = ConnectionClosed

    @classmethod
    async def open(cls, url: str, headers: Mapping[str, str], ssl: "SSLContext | None") -> Self:
        from websockets.asyncio.client import connect
        from websockets.exceptions import WebSocketException

        try:
            connection = await connect(
                url,
                additional_headers=headers,
                ssl=ssl,
                open_timeout=None,
                ping_interval=None,  # The server's heartbeats show that the link is alive.
                close_timeout=_CLOSE_SECONDS,
                max_size=None,  # The first frame may hold every event of a long match.
            )
        # An ImportError means a SOCKS proxy, which needs a library that we don't install.
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            raise SocketClosedError(str(error)) from error
        return cls(connection)

    async def send(self, text: str) -> None:
        try:
            await self._connection.send(text)
        except self._closed as error:
            raise SocketClosedError(str(error)) from error

    async def receive(self) -> str:
        try:
            return await self._connection.recv(decode=True)
        except self._closed as error:
            raise SocketClosedError(str(error)) from error

    async def close(self) -> None:
        try:
            await self._connection.close()
        finally:
            self._connection.transport.abort()  # In case the wait for the server was cancelled.


class BrowserWebSocket:
    """The browser's `WebSocket`, with its callbacks turned into a queue."""

    _EVENTS = ("open", "message", "close")
    """A browser follows every `error` with a `close`, and gives no detail in either."""

    def __init__(self, socket: Any) -> None:
        from pyodide.ffi import create_proxy

        self._socket = socket
        self._events: asyncio.Queue[Any] = asyncio.Queue()
        self._listener = create_proxy(self._events.put_nowait)
        for event in self._EVENTS:
            socket.addEventListener(event, self._listener)

    @classmethod
    async def open(cls, url: str) -> Self:
        import js
        from pyodide.ffi import JsException

        try:
            socket = cls(js.WebSocket.new(url))
        except JsException as error:
            raise SocketClosedError(str(error)) from error
        try:
            await socket._next_event()
        except BaseException:  # Including the caller's timeout, which cancels this task.
            await socket.close()
            raise
        return socket

    async def send(self, text: str) -> None:
        if self._socket.readyState != self._socket.OPEN:
            raise SocketClosedError("The socket is closed.")
        self._socket.send(text)

    async def receive(self) -> str:
        return str((await self._next_event()).data)

    async def close(self) -> None:
        for event in self._EVENTS:
            self._socket.removeEventListener(event, self._listener)
        self._listener.destroy()
        self._socket.close()

    async def _next_event(self) -> Any:
        event = await self._events.get()
        if event.type == "close":
            raise SocketClosedError(f"The socket closed with code {event.code}.")
        return event
