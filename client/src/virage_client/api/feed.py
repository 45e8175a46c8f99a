"""Follows a match and sends its moves: over a WebSocket where one works, and over HTTP wherever it doesn't."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from virage_client.api import wire
from virage_client.api.errors import ApiError
from virage_client.api.http import WAIT_SECONDS, Http, pause_after
from virage_client.api.interruption import run_unless_set
from virage_client.api.match_socket import MatchSocket, SocketStalledError, open_match_socket
from virage_client.api.models import Match
from virage_client.api.websocket import SocketClosedError
from virage_engine import codec

HEAD_START_SECONDS = 1.5
"""How long the socket has to open before polling starts beside it."""
SOCKET_PAUSES = (1.0, 2.0, 5.0, 15.0, 60.0, 300.0)
"""The pause before the socket is tried again, after each failure in a row. The last one repeats."""
_FAILURES_FOR_A_STALL = 4
"""A stall delays play before it is noticed, so it counts as this many more failures."""


class MatchFeed:
    """A live match. While `run` runs, `on_match` gets the match after each change, until it ends.

    Each match has the events since the previous one: none is skipped or repeated. Its version is the same as
    before if the server answered with no news, and lower if the server was restored from a backup.

    Whenever there is no working socket the feed long-polls, and keeps trying the socket in the background. So
    only HTTP decides that the server is unreachable, or has refused. `on_failure` is then given the error and
    the number of failures in a row before it. It returns to try again, or raises to end `run`.
    """

    def __init__(
        self,
        http: Http,
        match_id: str,
        on_match: Callable[[Match], None],
        on_failure: Callable[[ApiError, int], None],
    ) -> None:
        self._http = http
        self._id = match_id
        self._on_match = on_match
        self._on_failure = on_failure
        self._latest: Match | None = None
        self._socket: MatchSocket | None = None
        """Set only while the socket works, from its first frame."""
        self._socket_changed = asyncio.Event()
        self._socket_tried = asyncio.Event()
        self._server_is_back = asyncio.Event()
        self._reconnecting = asyncio.Event()

    @property
    def on_socket(self) -> bool:
        """Whether updates and moves are travelling over a socket now."""
        return self._socket is not None

    async def run(self) -> None:
        """Follow the match until it has ended."""
        while not self._ended:
            self._reconnecting.clear()
            await run_unless_set(self._reconnecting, self._follow())

    def reconnect(self) -> None:
        """Drop the connection and make a new one now. After a device has slept, the old one may be dead."""
        self._reconnecting.set()

    async def move(self, match: Match, move: Any) -> Match:
        """Play one of `match.legal_moves`, and return the match with the events since `match`.

        If the socket fails before the answer comes, the move is sent again over HTTP. The server applies it
        once however often it is sent, so the call can also be repeated after a temporary `ApiError`.
        """
        socket, body = self._socket, {"version": match.version, "move": codec.dump(move)}
        # For any other version, only the answer over HTTP has the right events.
        if socket and socket.match and socket.match.version == match.version:
            with suppress(SocketClosedError):
                return await socket.move(match.version, body["move"])
        answer = wire.read_match(await self._http.call("POST", "matches", self._id, "moves", body=body))
        self._deliver(answer, since=match.version)
        return answer

    @property
    def _version(self) -> int | None:
        return self._latest.version if self._latest else None

    @property
    def _ended(self) -> bool:
        return self._latest is not None and self._latest.ended

    async def _follow(self) -> None:
        if not self._http.has_sockets:
            await self._poll_while_no_socket()
            return
        self._socket_tried.clear()
        connecting = asyncio.create_task(self._keep_a_socket())
        connecting.add_done_callback(lambda _: self._socket_changed.set())
        try:
            await run_unless_set(self._socket_tried, asyncio.sleep(HEAD_START_SECONDS))
            await self._poll_while_no_socket(connecting)
        finally:
            connecting.cancel()
            await asyncio.wait([connecting])

    # Over HTTP

    async def _poll_while_no_socket(self, connecting: asyncio.Task[None] | None = None) -> None:
        # The first read doesn't wait, so that it shows at once whether the server can be reached.
        failures, wait = 0, 0
        while self._socket or not self._ended:
            if connecting and connecting.done():
                connecting.result()  # Raises what `on_match` raised there.
            self._socket_changed.clear()
            if self._socket:
                await self._socket_changed.wait()
                failures, wait = 0, 0
                continue
            try:
                await run_unless_set(self._socket_changed, self._read(wait))
            except ApiError as error:
                self._on_failure(error, failures)
                await run_unless_set(self._socket_changed, asyncio.sleep(pause_after(error, failures)))
                failures, wait = failures + 1, 0
            else:
                if failures:
                    self._server_is_back.set()
                failures, wait = 0, WAIT_SECONDS

    async def _read(self, wait: int) -> None:
        since = self._version
        query = {"after": since, "wait": wait or None}
        answer = await self._http.call("GET", "matches", self._id, query=query, wait=wait)
        self._deliver(wire.read_match(answer), since)

    # Over the socket

    async def _keep_a_socket(self) -> None:
        failures = 0
        while not self._ended:
            self._server_is_back.clear()
            socket, since = None, self._version
            try:
                async with open_match_socket(self._http, self._id, since) as socket:
                    await self._read_socket(socket, since)
                return
            except SocketStalledError:
                failures += _FAILURES_FOR_A_STALL
            except (SocketClosedError, ApiError):
                if socket and socket.had_heartbeat:  # It had been working.
                    failures = 0
            self._socket_tried.set()
            # The pause varies, so that a restarted server doesn't get all its sockets back at one instant.
            pause = SOCKET_PAUSES[min(failures, len(SOCKET_PAUSES) - 1)] * random.uniform(0.5, 1)
            await run_unless_set(self._server_is_back, asyncio.sleep(pause))
            failures = 0 if self._server_is_back.is_set() else failures + 1

    async def _read_socket(self, socket: MatchSocket, since: int | None) -> None:
        try:
            while match := await socket.next_match():
                if self._socket is not socket:
                    self._socket = socket
                    self._socket_tried.set()
                    self._socket_changed.set()
                if not self._deliver(match, since):
                    await self._read(wait=0)
                since = match.version
        finally:
            if self._socket is socket:
                self._socket = None
                self._socket_changed.set()

    # From either

    def _deliver(self, match: Match, since: int | None) -> bool:
        """Pass on a match whose events are those after version `since`, unless it is out of date.

        A frame, a poll and a move's answer can overlap, and arrive in any order. Return False, and pass on
        nothing, if the match is newer than the latest but lacks some of the events in between.
        """
        seen = self._version
        if seen is None or (since is not None and match.version < since <= seen):
            events = []  # It is the first, or the server was restored from a backup.
        elif match.version < seen:
            return True
        elif match.version > seen and (since is None or since > seen):
            return False
        else:
            events = [event for event in match.events if event.version > seen]
        self._latest = replace(match, events=events)
        self._on_match(self._latest)
        return True


class LatestMatch:
    """Holds a feed's newest match for a reader who may be slow, with the events of any that it replaced."""

    def __init__(self) -> None:
        self.arrived = asyncio.Event()
        self._unread: Match | None = None
        self._version: int | None = None

    def put(self, match: Match) -> None:
        if match.version == self._version:
            return
        if self._unread and self._unread.version < match.version:
            match = replace(match, events=self._unread.events + match.events)
        self._unread, self._version = match, match.version
        self.arrived.set()

    def take(self) -> Match | None:
        match, self._unread = self._unread, None
        self.arrived.clear()
        return match
