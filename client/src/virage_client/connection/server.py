"""A match on the server, followed by long-polling."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from virage_client.api import ApiError, Event, Match, Reaction, Status
from virage_client.api.client import WAIT_SECONDS
from virage_client.api.http import pause_after
from virage_client.connection.interruption import run_unless_set
from virage_client.connection.protocol import Link, Update
from virage_client.device import Device

REMATCH_SECONDS = 2.0
"""How often an ended match is read to learn of a rematch. The pause grows with the wait."""


class ServerConnection:
    offline = False

    def __init__(self, device: Device, match_id: str) -> None:
        self._device = device
        self._id = match_id
        self._news: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._woke = asyncio.Event()
        self._link = Link.UP
        self._latest: Match | None = None
        self._read_at = 0.0
        self._shown: Match | None = None
        """The last that the reader took, which is what a move answers."""
        self._moving = False

    async def watch(self) -> AsyncIterator[Update]:
        self._news, self._latest, self._link = asyncio.Queue(), None, Link.UP
        stop_listening = self._device.host.resumed.add(lambda _: self._woke.set())
        polling = asyncio.create_task(self._poll())
        try:
            while isinstance(news := await self._news.get(), Update):
                self._shown = news.match
                yield news
            raise news
        finally:
            polling.cancel()
            stop_listening()

    async def move(self, move: Any) -> None:
        match = self._shown
        if self._moving or match is None or not match.legal_moves:
            return
        self._moving = True
        try:
            await self._deliver(match, move)
            if self._shown is match:  # The reader has yet to see the answer.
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

    async def resign(self) -> None:
        await self._device.api.resign(self._id)

    async def rematch(self) -> str:
        return (await self._device.api.rematch(self._id)).id

    async def _deliver(self, match: Match, move: Any) -> None:
        """The server applies a move once, however often it is sent."""
        for failures in count():
            try:
                self._take(await self._device.api.move(match, move))
                return
            except ApiError as error:
                if not error.passing:
                    raise
                self._lose_link(error)
                await asyncio.sleep(pause_after(error, failures))

    async def _poll(self) -> None:
        failures, hurry = 0, True
        try:
            while True:
                self._woke.clear()
                try:
                    # A request from before the phone slept may hang on a dead socket, so waking drops it.
                    match = await run_unless_set(self._woke, self._read(hurry))
                except ApiError as error:
                    if not error.passing and error.status < 500:
                        raise
                    self._lose_link(error)
                    await run_unless_set(self._woke, asyncio.sleep(pause_after(error, failures)))
                    failures, hurry = failures + 1, True
                else:
                    failures, hurry = 0, match is None
                    if match:
                        self._take(match)
        except Exception as error:  # The reader's to see, not this task's.
            self._news.put_nowait(error)

    async def _read(self, hurry: bool) -> Match:
        api, latest = self._device.api, self._latest
        if latest is None:
            return await api.match(self._id)
        if latest.ended:
            if not hurry:
                await self._until_a_rematch_is_likely(latest)
            return await api.match(self._id)
        match = await api.match(self._id, latest.version, 0 if hurry else WAIT_SECONDS)
        if match.version < latest.version:  # The server was restored from a backup: its word holds.
            self._latest = None
        return match

    async def _until_a_rematch_is_likely(self, match: Match) -> None:
        others = [seat for seat in match.seats if seat.player_id and seat.seat != match.you]
        if match.rematch_id or match.status is Status.ABANDONED or not others:
            await asyncio.Future()
        await asyncio.sleep(max(REMATCH_SECONDS, (time.monotonic() - self._read_at) / 20))

    def _take(self, match: Match) -> None:
        """A poll and a move's answer may bring the same change, in either order."""
        latest, was_lost, self._link = self._latest, self._link is Link.LOST, Link.UP
        if latest is None or _is_later(match, latest):
            unseen = [event for event in match.events if latest and event.version > latest.version]
            self._latest, self._read_at = match, time.monotonic()
            self._news.put_nowait(Update(replace(match, events=unseen)))
        elif was_lost:
            self._news.put_nowait(Update(self._unchanged()))

    def _lose_link(self, error: ApiError) -> None:
        if self._link is Link.UP and error.code != "rate_limited":
            self._link = Link.LOST
            self._news.put_nowait(Update(self._unchanged(), Link.LOST))

    def _unchanged(self) -> Match | None:
        """The latest match again, with no events and with its clock run on."""
        if self._latest is None:
            return None
        since = timedelta(seconds=time.monotonic() - self._read_at)
        now = datetime.fromisoformat(self._latest.server_time) + since
        return replace(self._latest, events=[], server_time=now.isoformat())


def _is_later(match: Match, other: Match) -> bool:
    return (match.version, bool(match.rematch_id)) > (other.version, bool(other.rematch_id))
