"""uvicorn's two protocols, with what it leaves out: a limit on a request's head, and on a reader that has stalled.

An ASGI application can do neither, since it never sees the connection.
"""

import asyncio
from typing import Any, cast

import msgspec
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from virage_api.lib.problems import PROBLEM_JSON, Code, ProblemError, invalid

STALL_SECONDS = 15
MAX_HEAD_BYTES = 64 * 1024
_MAX_REQUEST_BYTES = 16 * 1024 * 1024
"""A body is refused long before this. The rest is still read, or its sender might never see the refusal."""


class _DropsStalledReader(asyncio.Protocol):
    """Drops a connection whose send buffer stays full, rather than hold its task and its buffer for ever."""

    transport: asyncio.Transport
    _stall: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = asyncio.get_running_loop().call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()


class SocketProtocol(_DropsStalledReader, WebSocketsSansIOProtocol):
    pass


class HttpProtocol(_DropsStalledReader, HttpToolsProtocol):
    _request_bytes = 0

    def data_received(self, data: bytes) -> None:
        if len(data) > MAX_HEAD_BYTES:
            for start in range(0, len(data), MAX_HEAD_BYTES):
                if not self.transport.is_closing():
                    self.data_received(data[start : start + MAX_HEAD_BYTES])
            return
        request = self.scope
        super().data_received(data)
        self._request_bytes = len(data) + (self._request_bytes if self.scope is request else 0)
        if self._request_bytes >= MAX_HEAD_BYTES and self.scope and "path" not in self.scope:
            detail = f"The request line and headers are over the limit of {MAX_HEAD_BYTES // 1024} KiB."
            self._refuse(ProblemError(Code.TOO_LARGE, detail))
        elif self._request_bytes > _MAX_REQUEST_BYTES:
            self.transport.abort()

    def send_400_response(self, msg: str) -> None:
        """For bytes that are not HTTP, such as a NUL in a header."""
        self._refuse(invalid("The request line or a header is not valid HTTP."))

    def _refuse(self, problem: ProblemError) -> None:
        """There is no request to hand to the application, so this writes the problem document itself."""
        if self.transport.is_closing():
            return
        body = msgspec.json.encode(problem.document())
        head = f"content-type: {PROBLEM_JSON}\r\ncontent-length: {len(body)}\r\nconnection: close\r\n\r\n"
        self.transport.write(STATUS_LINE[problem.code.status] + head.encode() + body)
        self.transport.close()

    def shutdown(self) -> None:
        """uvicorn waits for every request to end before it tells the application to stop, so end the waits now."""
        if app := cast(dict[str, Any], self.scope or {}).get("litestar_app"):
            app.state.waiters.close()
        super().shutdown()
