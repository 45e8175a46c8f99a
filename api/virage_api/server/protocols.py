"""uvicorn's two protocols, with what it leaves out: limits on a request's size and time, and on a stalled reader.

An ASGI application can set none of them, since it never sees the connection.
"""

import asyncio
from typing import Any, cast

import msgspec
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from virage_api.lib.problems import PROBLEM_JSON, Code, ProblemError, invalid
from virage_api.server.stalls import DropsStalledReader
from virage_api.server.upgrades import RequestParser

REQUEST_SECONDS = 30
"""For the whole of a request to arrive, from its first byte, or from the opening of its connection."""
MAX_HEAD_BYTES = 64 * 1024
_MAX_REQUEST_BYTES = 16 * 1024 * 1024
"""A body is refused long before this. The rest is still read, or its sender might never see the refusal."""


class SocketProtocol(DropsStalledReader, WebSocketsSansIOProtocol):
    def keepalive_timeout(self) -> None:
        """A slow reader can't answer a ping that is still behind what it has to read."""
        if self.ping_timeout and not self.writable.is_set():
            self.pong_timer = self.loop.call_later(self.ping_timeout, self.keepalive_timeout)
        else:
            super().keepalive_timeout()


class HttpProtocol(DropsStalledReader, HttpToolsProtocol):
    parser: RequestParser
    _request_bytes = 0
    _mid_request = False
    _request_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.parser = RequestParser(self)
        self._start_request_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_request_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), MAX_HEAD_BYTES):
            self._parse(data[start : start + MAX_HEAD_BYTES])
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
        # Any byte, even a blank line, stops uvicorn's own timer for an idle connection.
        if not self._request_timer and (self._mid_request or not self._is_answering()):
            self._start_request_timer()

    def _parse(self, data: bytes) -> None:
        request = self.scope
        super().data_received(data)
        while again := self.parser.again:
            self.parser = RequestParser(self)
            super().data_received(again)
        self._request_bytes = len(data) + (self._request_bytes if self.scope is request else 0)
        if self._request_bytes >= MAX_HEAD_BYTES and self._mid_request and "path" not in self.scope:
            detail = f"The request line and headers are over the limit of {MAX_HEAD_BYTES // 1024} KiB."
            self._refuse(ProblemError(Code.TOO_LARGE, detail))
        elif self._request_bytes > _MAX_REQUEST_BYTES:
            self.transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._mid_request = True

    def on_headers_complete(self) -> None:
        if not self.parser.declines_upgrade(self.url, self.headers):
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.again:
            self._mid_request = False
            self._stop_request_timer()
            super().on_message_complete()

    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _start_request_timer(self) -> None:
        self._request_timer = self.loop.call_later(REQUEST_SECONDS, self._on_late_request)

    def _stop_request_timer(self) -> None:
        if self._request_timer:
            self._request_timer.cancel()
            self._request_timer = None

    def _on_late_request(self) -> None:
        if self.pipeline or (self._is_answering() and not self.cycle.more_body):
            self._start_request_timer()  # an earlier request is still being answered
        elif self._mid_request and not ("path" in self.scope and self.cycle.response_started):
            detail = f"The whole request must arrive within {REQUEST_SECONDS} s."
            self._refuse(ProblemError(Code.REQUEST_TIMEOUT, detail))
        else:  # nothing was asked, or it has its answer
            self.transport.close()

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
