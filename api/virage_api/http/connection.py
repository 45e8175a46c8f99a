"""uvicorn's HTTP connection, with what a server of waiting clients needs beside it."""

import asyncio
from typing import Any

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from virage_api.http.edge import ON_STOP
from virage_api.http.errors import PROBLEM_JSON
from virage_api.http.inputs import invalid

STALL_SECONDS = 15


class _OnePacket:
    """A transport that sends an answer's head with its body. A system call costs as much as a game's move."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""

    def write(self, data: bytes) -> None:
        if self._head:
            data, self._head = self._head + data, b""
        elif data.startswith(b"HTTP/1.1 20"):
            self._head = data
            asyncio.get_running_loop().call_soon(self._flush)  # in case no body follows at once
            return
        self._transport.write(data)

    def _flush(self) -> None:
        if self._head and not self._transport.is_closing():
            self.write(b"")

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Connection(HttpToolsProtocol):
    """Drops a reader that has stopped reading, and has waiting requests answered when the server stops."""

    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.transport = _OnePacket(transport)  # type: ignore[assignment]

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()

    def send_400_response(self, msg: str) -> None:
        """For bytes that are not HTTP, such as a NUL in a header. This too is a problem document."""
        body = msgspec.json.encode(invalid("The request line or a header is not valid HTTP.").document())
        head = f"HTTP/1.1 400 Bad Request\r\ncontent-type: {PROBLEM_JSON}\r\ncontent-length: {len(body)}\r\n"
        self.transport.write(f"{head}connection: close\r\n\r\n".encode() + body)
        self.transport.close()

    def shutdown(self) -> None:
        self.app_state[ON_STOP]()
        super().shutdown()
