"""Telling a reader that has stopped from one that is slow."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

STALL_SECONDS = 15
PROXIED_STALL_SECONDS = 300
"""A proxy takes megabytes at once, and then nothing until its own client has read a good part of them."""
_LOOKS = 5
"""How many times the send buffer is looked at in that time."""

_TCP_OPTIONS = {
    # Or the system holds megabytes too, and a slow reader's progress doesn't show in our buffer.
    "TCP_NOTSENT_LOWAT": 32 * 1024,
    # For the end of an answer, which may be too short to fill our buffer. It is in milliseconds.
    "TCP_USER_TIMEOUT": PROXIED_STALL_SECONDS * 1000,
}


def expose_stalls(listener: socket.socket) -> None:
    """Its connections inherit these options, on the systems that have them."""
    for name, value in _TCP_OPTIONS.items():
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


class DropsStalledReader(asyncio.Protocol):
    """Drops a connection whose send buffer is full and doesn't shrink, rather than hold its task for ever."""

    transport: asyncio.Transport
    scope: Any
    _next_look: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._look_later(_LOOKS)

    def resume_writing(self) -> None:
        self._stop_looking()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_looking()
        super().connection_lost(exc)

    def _look_later(self, looks_left: int) -> None:
        proxied = self.scope and b"x-forwarded-for" in dict(self.scope["headers"])
        seconds = (PROXIED_STALL_SECONDS if proxied else STALL_SECONDS) / _LOOKS
        unsent = self.transport.get_write_buffer_size()
        self._next_look = asyncio.get_running_loop().call_later(seconds, self._look, unsent, looks_left - 1)

    def _look(self, unsent_before: int, looks_left: int) -> None:
        if self.transport.get_write_buffer_size() < unsent_before:
            self._look_later(_LOOKS)
        elif looks_left:
            self._look_later(looks_left)
        else:
            self.transport.abort()

    def _stop_looking(self) -> None:
        if self._next_look:
            self._next_look.cancel()
            self._next_look = None
