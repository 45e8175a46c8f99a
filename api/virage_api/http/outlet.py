"""Writing to uvicorn's socket without ASGI's messages, which cost as much as a game's move.

Each function does only the plainest case, and says whether it did. Its caller falls back on `send`.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from uvicorn.protocols.http.httptools_impl import RequestResponseCycle

Outlet: TypeAlias = RequestResponseCycle
Headers: TypeAlias = Iterable[tuple[bytes, bytes]]

OUTLET = "virage.outlet"
"""The key, in a request's state, of its outlet if it has one."""


def outlet_of(send: Any) -> Outlet | None:
    """None under another server, or behind a middleware that watches what is sent."""
    owner = getattr(send, "__self__", None)
    return owner if type(owner) is Outlet else None


def header_lines(headers: Headers) -> bytes:
    return b"".join([b"%b: %b\r\n" % header for header in headers])


def write_json(outlet: Outlet, lines: bytes, body: bytes) -> bool:
    """A whole 200, in one packet."""
    if outlet.disconnected or outlet.flow.write_paused or not outlet.keep_alive:
        return False
    outlet.transport.write(
        b"HTTP/1.1 200 OK\r\n%b%bcontent-type: application/json\r\ncontent-length: %d\r\n\r\n%b"
        % (header_lines(outlet.default_headers), lines, len(body), body)
    )
    outlet.response_started = outlet.response_complete = True
    outlet.message_event.set()
    outlet.on_response()
    return True


def write_chunk(outlet: Outlet, data: bytes) -> bool:
    """More of an answer that has begun."""
    if outlet.disconnected or outlet.flow.write_paused or outlet.transport.is_closing():
        return False
    outlet.transport.write(b"%x\r\n%b\r\n" % (len(data), data) if outlet.chunked_encoding else data)
    return True
