"""A match run on this device, against bots or among people who pass it around."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from virage_client.api import ApiError, Event, NewMatch, Reaction
from virage_client.api.events import Reacted
from virage_client.connection.interruption import unless
from virage_client.connection.match_runner import Table
from virage_client.connection.protocol import Update
from virage_client.connection.saves import OfflineMatches, Step, key_of
from virage_client.device import Device, bot_search
from virage_engine import codec
from virage_engine.rng import side_random

_STAND_IN = "standard"
_ADVISER = "expert"


class OfflineConnection:
    """Bots and clocks run only while someone watches, so the match waits for a player who has left it."""

    offline = True

    def __init__(self, device: Device, match_id: str) -> None:
        self._device = device
        self._id = match_id
        self._saves = OfflineMatches(device.storage)
        self._changed = asyncio.Event()
        self._unseen: list[Event] = []
        self._holder: int | None = None
        """Who has the device in hand, when several share it."""
        self._asked: int | None = None
        """The version at which the reader was last offered moves."""
        self._deadline: float | None = None

    @cached_property
    def _table(self) -> Table:
        return Table(self._saves.load(self._id))

    async def watch(self) -> AsyncIterator[Update]:
        self._unseen, self._deadline = [], None
        stop_listening = self._device.storage.changed_elsewhere.add(self._follow_other_tab)
        try:
            while True:
                self._changed.clear()
                yield self._update()
                if step := await unless(self._changed, self._unprompted_step()):
                    self._take_unless_changed(step)
        finally:
            stop_listening()

    async def move(self, move: Any) -> None:
        if self._asked == self._table.save.version:
            self._take(Step(codec.dump(move)))

    async def log(self) -> list[Event]:
        return list(self._table.log)

    async def hint(self) -> Any:
        table = self._table
        if len(table.save.people) > 1:
            raise ApiError(409, "not_alone", "Hints are for matches with no other person in them.")
        if table.to_act not in table.people:
            raise ApiError(409, "not_your_turn", "It is not your turn.")
        return await self._choose(_ADVISER)

    async def react(self, reaction: Reaction) -> None:
        if (seat := self._viewer) is not None:
            self._unseen.append(Event(self._table.save.version, Reacted(seat, reaction)))
            self._changed.set()

    async def start(self) -> None:
        raise ApiError(409, "wrong_status", "An offline match starts as it is made.")

    async def leave(self) -> None:
        raise ApiError(409, "wrong_status", "An offline match has no waiting room.")

    async def take_over(self) -> None:
        if self._hand_over is not None:
            self._holder = self._hand_over
            self._changed.set()

    async def resign(self) -> None:
        seat = self._viewer if self._hand_over is None else self._hand_over
        if seat not in self._table.people:
            raise ApiError(409, "wrong_status", "Nobody who is still racing has the device.")
        self._take(Step(resigns=seat))

    async def rematch(self) -> str:
        save = self._table.save
        bots = [seat.bot for seat in save.seats if seat.bot]
        new = NewMatch(
            save.game, len(save.seats), save.options, bots, save.picks[0], bot_delay_ms=save.bot_delay_ms
        )
        return self._saves.create(new, [save.seats[seat].name or "" for seat in save.people])

    # Who sees what

    @property
    def _hand_over(self) -> int | None:
        table = self._table
        shared = len(table.save.people) > 1
        return (
            table.to_act if shared and table.to_act in table.people and table.to_act != self._holder else None
        )

    @property
    def _viewer(self) -> int | None:
        table = self._table
        if len(table.save.people) == 1 or (table.result and self._holder is None):
            return table.save.people[0]
        return self._holder if self._hand_over is None else None

    def _update(self) -> Update:
        table, viewer, seconds_left = self._table, self._viewer, None
        asked = viewer == table.to_act and viewer in table.people
        if asked and (interrupt := table.game.interrupt(table.state)):
            # The clock starts only once the question is in the right hands.
            self._deadline = self._deadline or time.monotonic() + interrupt.seconds
            seconds_left = self._deadline - time.monotonic()
        self._asked = table.save.version if asked else None
        events, self._unseen = self._unseen, []
        return Update(table.match(viewer, events, seconds_left), hand_over=self._hand_over)

    # Moving the match on

    async def _unprompted_step(self) -> Step:
        """A bot's move, or the default when a clock runs out. It never comes while a person has all their time."""
        table = self._table
        if self._changed.is_set():
            return await asyncio.Future()
        if table.to_act is not None and table.to_act not in table.people:
            due = time.monotonic() + table.save.bot_delay_ms / 1000
            move = await self._choose(table.save.seats[table.to_act].bot or _STAND_IN)
        elif self._deadline and (interrupt := table.game.interrupt(table.state)):
            due, move = self._deadline, interrupt.default
        else:
            return await asyncio.Future()
        await asyncio.sleep(due - time.monotonic())
        return Step(codec.dump(move))

    async def _choose(self, level: str) -> Any:
        table, game = self._table, self._table.game
        moves = list(game.legal_moves(table.state))
        if len(moves) == 1:
            return moves[0]
        view = game.view(table.state, table.to_act)
        # From the seed, so that two tabs on one match see its bots do the same.
        random = side_random(table.save.seed, f"offline:{table.save.version}")
        if game.levels[level].searches:
            events = [event.body for event in table.log if event.of_game]
            with suppress(OSError):
                asked = bot_search.question(game, level, view, moves, events, random)
                return moves[int(await self._device.host.think(asked))]
            level = _STAND_IN  # The device could not start a second worker.
        return game.levels[level].bot.choose(view, moves, (), random)

    def _take_unless_changed(self, step: Step) -> None:
        if not self._changed.is_set():
            self._take(step)

    def _take(self, step: Step) -> None:
        self._play(step)
        self._saves.store(self._table.save)

    def _play(self, step: Step) -> None:
        logged = len(self._table.log)
        self._table.take(step)
        self._unseen += self._table.log[logged:]
        self._deadline = None
        self._changed.set()

    def _follow_other_tab(self, key: str) -> None:
        if key != key_of(self._id):
            return
        with suppress(ApiError):  # It deleted the match, which this tab may still finish.
            theirs, ours = self._saves.load(self._id), self._table.save
            if theirs.steps[: len(ours.steps)] == ours.steps:
                for step in theirs.steps[len(ours.steps) :]:
                    self._play(step)
            elif ours.steps[: len(theirs.steps)] == theirs.steps:
                self._saves.store(ours)
            else:
                self._table, self._unseen, self._deadline = Table(theirs), [], None
                self._changed.set()
