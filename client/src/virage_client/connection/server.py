"""A match on the server. `MatchFeed` carries it, and this adds the state of the link and the wait for a rematch."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from virage_client.api import ApiError, Event, Match, MatchFeed, Reaction, Status
from virage_client.api.http import pause_after
from virage_client.api.interruption import run_unless_set
from virage_client.connection.protocol import Link, Update
from virage_client.device import Device
from virage_client.device.known_matches import KnownMatches

REMATCH_SECONDS = 2.0
"""The pause between two waits for a rematch, in case the first failed or an older server didn't hold it."""


class ServerConnection:
    offline = False

    def __init__(self, device: Device, match_id: str) -> None:
        self._device = device
        self._id = match_id
        self._feed = self._new_feed()
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._resumed = asyncio.Event()
        self._link = Link.UP
        self._latest: Match | None = None
        self._read_at = 0.0
        self._shown: Match | None = None
        """The last match that `watch` yielded. A move is made against its version."""
        self._moving = False

    async def watch(self) -> AsyncIterator[Update]:
        self._feed, self._updates, self._latest, self._link = self._new_feed(), asyncio.Queue(), None, Link.UP
        stop_listening = self._device.host.resumed.add(self._on_resume)
        following = asyncio.create_task(self._follow())
        try:
            while isinstance(update := await self._updates.get(), Update):
                self._shown = update.match
                yield update
            raise update
        finally:
            following.cancel()
            stop_listening()
            self._remember(self._latest)
            self._device.notifications.update_badge()

    async def move(self, move: Any) -> None:
        match = self._shown
        if self._moving or match is None or not match.legal_moves:
            return
        self._moving = True
        try:
            with self._device.outbox.keeping(match, move):
                await self._send_until_answered(lambda: self._feed.move(match, move))
            if self._shown is match:  # `watch` has not yielded the move's update yet.
                self._shown = replace(match, legal_moves=[])
        finally:
            self._moving = False

    async def log(self) -> list[Event]:
        return (await self._device.api.match(self._id, after=0)).events

    async def hint(self) -> Any:
        return await self._device.api.hint(self._shown or await self._device.api.match(self._id))

    async def react(self, reaction: Reaction) -> None:
        await self._device.api.react(self._id, reaction)

    async def start(self) -> None:
        await self._device.api.start(self._id)

    async def leave(self) -> None:
        await self._device.api.leave(self._id)

    async def take_over(self) -> None:
        await self._device.api.join(self._id)

    async def resign(self, seat: int) -> None:
        """A player has one seat, which the server knows."""
        await self._device.api.resign(self._id)

    async def rematch(self) -> str:
        return (await self._device.api.rematch(self._id, anew=True)).id

    def _new_feed(self) -> MatchFeed:
        return self._device.api.feed(self._id, self._on_match, self._on_failure)

    async def _send_until_answered(self, send: Callable[[], Awaitable[object]]) -> None:
        """The server applies a move once, however often it is sent."""
        for failures in count():
            try:
                await send()
            except ApiError as error:
                if not error.passing:
                    self._regain_link()
                    raise
                self._lose_link(error)
                await asyncio.sleep(pause_after(error, failures))
            else:
                self._regain_link()
                return

    async def _follow(self) -> None:
        try:
            # A move kept from earlier goes first, or the table would ask for that decision again.
            await self._send_until_answered(lambda: self._device.outbox.send(self._id))
            # The server calls nobody back who is following the match, so a phone in a pocket must not.
            await self._device.host.visibility.run_while_shown(self._follow_to_the_end)
        except Exception as error:  # `watch` raises it to its caller.
            self._updates.put_nowait(error)

    async def _follow_to_the_end(self) -> None:
        self._device.notifications.mark_seen(self._id)
        await self._feed.run()
        await self._watch_for_a_rematch()

    async def _watch_for_a_rematch(self) -> None:
        """An ended match has no socket, so this long-polls. While the link is lost, it only reads."""
        while self._latest and _may_get_a_rematch(self._latest):
            self._resumed.clear()
            read = self._device.api.wait_for_rematch if self._link is Link.UP else self._device.api.match
            try:
                match = await run_unless_set(self._resumed, read(self._id))
            except ApiError as error:
                self._on_failure(error)
            else:
                if match:
                    self._on_match(match)
            await run_unless_set(self._resumed, asyncio.sleep(REMATCH_SECONDS))

    def _on_resume(self, _: None) -> None:
        self._feed.reconnect()
        self._resumed.set()

    def _on_match(self, match: Match) -> None:
        latest = self._latest
        if latest is None or latest.status is not match.status:
            self._remember(match)
        if latest and bool(latest.legal_moves) != bool(match.legal_moves):
            self._device.notifications.update_badge()
        if latest and (match.version, match.rematch_id) == (latest.version, latest.rematch_id):
            self._regain_link()
        else:
            self._latest, self._read_at, self._link = match, time.monotonic(), Link.UP
            self._updates.put_nowait(Update(match))

    def _remember(self, match: Match | None) -> None:
        """For My matches, should the network go. Writing at every move would slow the table."""
        player = self._device.identity
        if match and player and (match.you is None or match.seats[match.you].player_id == player.id):
            KnownMatches(self._device.storage, player.id).update(match)

    def _on_failure(self, error: ApiError, failures: int = 0) -> None:
        """Keep trying for as long as it takes, unless the server has refused."""
        if not error.passing and error.status < 500:
            raise error
        self._lose_link(error)

    def _lose_link(self, error: ApiError) -> None:
        if self._link is Link.UP and error.code != "rate_limited":
            self._link = Link.LOST
            self._updates.put_nowait(Update(self._unchanged(), Link.LOST))

    def _regain_link(self) -> None:
        if self._link is Link.LOST:
            self._link = Link.UP
            self._updates.put_nowait(Update(self._unchanged()))

    def _unchanged(self) -> Match | None:
        """The latest match again, with no events, and with `server_time` advanced to now."""
        if self._latest is None:
            return None
        since = timedelta(seconds=time.monotonic() - self._read_at)
        now = datetime.fromisoformat(self._latest.server_time) + since
        return replace(self._latest, events=[], server_time=now.isoformat())


def _may_get_a_rematch(match: Match) -> bool:
    others = [seat for seat in match.seats if seat.player_id and seat.seat != match.you]
    return match.status is Status.FINISHED and match.rematch_id is None and bool(others)
