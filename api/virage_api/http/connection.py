"""uvicorn's HTTP connection, with what a server of waiting clients needs beside it."""

import asyncio

import msgspec
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from virage_api.http.edge import ON_STOP
from virage_api.http.errors import PROBLEM_JSON
from virage_api.http.inputs import invalid
from virage_api.problems import Code, ProblemError

STALL_SECONDS = 15
MAX_HEAD_BYTES = 64 * 1024
_MAX_REQUEST_BYTES = 16 * 1024 * 1024
"""A body is refused long before this. The rest is still read, or its sender might never see the refusal."""


class Connection(HttpToolsProtocol):
    """Bounds a request, drops a reader that has stopped reading, and has waits answered when the server stops."""

    _stall: asyncio.TimerHandle | None = None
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

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()

    def send_400_response(self, msg: str) -> None:
        """For bytes that are not HTTP, such as a NUL in a header. This too is a problem document."""
        self._refuse(invalid("The request line or a header is not valid HTTP."))

    def _refuse(self, problem: ProblemError) -> None:
        if self.transport.is_closing():
            return
        body = msgspec.json.encode(problem.document())
        head = f"content-type: {PROBLEM_JSON}\r\ncontent-length: {len(body)}\r\nconnection: close\r\n\r\n"
        self.transport.write(STATUS_LINE[problem.code.status] + head.encode() + body)
        self.transport.close()

    def shutdown(self) -> None:
        self.app_state[ON_STOP]()
        super().shutdown()
