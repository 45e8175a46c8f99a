"""A match that runs on this device, against bots or among people who pass the device around."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from virage_client.api import ApiError, Event, NewMatch, Reaction
from virage_client.api.events import Reacted
from virage_client.api.interruption import run_unless_set
from virage_client.connection.match_runner import MatchRunner
from virage_client.connection.protocol import Update
from virage_client.connection.saves import OfflineMatches, Step, storage_key, timestamp
from virage_client.connection.series import EVENING_SECONDS, score_after
from virage_client.device import Device, bot_search
from virage_engine import codec
from virage_engine.game import needs_events
from virage_engine.rng import side_random

_STAND_IN_LEVEL = "standard"


class OfflineConnection:
    """Bots and clocks run only during `watch`, so the match pauses when the player leaves it."""

    offline = True

    def __init__(self, device: Device, match_id: str) -> None:
        self._device = device
        self._id = match_id
        self._saves = OfflineMatches(device.storage)
        self._changed = asyncio.Event()
        self._unseen: list[Event] = []
        self._holder: int | None = None
        """The seat of the person holding the device, when several share it."""
        self._offered_at: int | None = None
        """The version at which the screen was last offered moves. A move is taken only for that version."""
        self._deadline: float | None = None

    @cached_property
    def _runner(self) -> MatchRunner:
        return MatchRunner(self._saves.load(self._id))

    async def watch(self) -> AsyncIterator[Update]:
        self._unseen, self._deadline = [], None
        stop_listening = self._device.storage.changed_elsewhere.add(self._follow_other_tab)
        try:
            while True:
                self._changed.clear()
                yield self._update()
                if step := await run_unless_set(self._changed, self._automatic_step()):
                    self._play_unless_changed(step)
        finally:
            stop_listening()

    async def move(self, move: Any) -> None:
        if self._offered_at == self._runner.save.version:
            self._play_and_save(Step(codec.dump(move)))

    async def log(self) -> list[Event]:
        return list(self._runner.log)

    async def hint(self) -> Any:
        runner = self._runner
        if len(runner.save.people) > 1:
            raise ApiError(409, "not_alone", "Hints are for matches with no other person in them.")
        if runner.to_act not in runner.people:
            raise ApiError(409, "not_your_turn", "It is not your turn.")
        *_, strongest = runner.game.levels
        return await self._bot_move(strongest)

    async def react(self, reaction: Reaction) -> None:
        if (seat := self._viewer) is not None:
            self._unseen.append(Event(self._runner.save.version, Reacted(seat, reaction)))
            self._changed.set()

    async def start(self) -> None:
        raise ApiError(409, "wrong_status", "An offline match starts as it is made.")

    async def leave(self) -> None:
        raise ApiError(409, "wrong_status", "An offline match has no waiting room.")

    async def take_over(self) -> None:
        if self._hand_over is not None:
            self._holder = self._hand_over
            self._changed.set()

    async def resign(self, seat: int) -> None:
        if seat not in self._runner.people:
            raise ApiError(409, "wrong_status", f"No person is still racing in seat {seat}.")
        self._play_and_save(self._runner.resignation(seat))

    async def rematch(self) -> str:
        save = self._runner.save
        bots = {seat.seat: seat.bot for seat in save.seats if seat.bot}
        new = NewMatch(
            save.game,
            len(save.seats),
            save.options,
            list(bots.values()),
            save.picks[0],
            bot_delay_ms=save.bot_delay_ms,
            bot_seats=list(bots),
        )
        recent = save.updated_at >= timestamp(-EVENING_SECONDS)
        series = score_after(save.series, self._runner.result, new.seats) if recent else None
        return self._saves.create(new, [save.seats[seat].name or "" for seat in save.people], series)

    # Who sees what

    @property
    def _hand_over(self) -> int | None:
        """The seat that the device must be passed to, if it is not with that person yet."""
        runner = self._runner
        shared = len(runner.save.people) > 1
        return (
            runner.to_act
            if shared and runner.to_act in runner.people and runner.to_act != self._holder
            else None
        )

    @property
    def _viewer(self) -> int | None:
        """The seat whose secrets may be shown now."""
        runner = self._runner
        if len(runner.save.people) == 1 or (runner.result and self._holder is None):
            return runner.save.people[0]
        return self._holder if self._hand_over is None else None

    def _update(self) -> Update:
        runner, viewer, seconds_left = self._runner, self._viewer, None
        asked = viewer == runner.to_act and viewer in runner.people
        if asked and (interrupt := runner.game.interrupt(runner.state)):
            # The clock starts only once the right person has the device.
            self._deadline = self._deadline or time.monotonic() + interrupt.seconds
            seconds_left = self._deadline - time.monotonic()
        self._offered_at = runner.save.version if asked else None
        events, self._unseen = self._unseen, []
        return Update(runner.match(viewer, events, seconds_left), hand_over=self._hand_over)

    # Moving the match on

    async def _automatic_step(self) -> Step:
        """Wait for the next step that needs no tap: a bot's move, or the default when a clock runs out.

        If a person is to act with no clock, it waits for ever.
        """
        runner = self._runner
        if self._changed.is_set():
            return await asyncio.Future()
        if runner.to_act is not None and runner.to_act not in runner.people:
            due = time.monotonic() + runner.save.bot_delay_ms / 1000
            move = await self._bot_move(runner.save.seats[runner.to_act].bot or _STAND_IN_LEVEL)
        elif self._deadline and (interrupt := runner.game.interrupt(runner.state)):
            due, move = self._deadline, interrupt.default
        else:
            return await asyncio.Future()
        await asyncio.sleep(due - time.monotonic())
        return Step(codec.dump(move))

    async def _bot_move(self, level: str) -> Any:
        runner, game = self._runner, self._runner.game
        moves = list(game.legal_moves(runner.state))
        if len(moves) == 1:
            return moves[0]
        view = game.view(runner.state, runner.to_act)
        # From the seed, so that two tabs on one match see its bots do the same.
        random = side_random(runner.save.seed, f"offline:{runner.save.version}")
        if game.levels[level].searches and game.interrupt(runner.state):
            level = _STAND_IN_LEVEL  # The time that a search takes would show that there was a choice.
        if game.levels[level].searches:
            log = runner.log if needs_events(game.levels[level]) else []
            events = [event.body for event in log if event.of_game]
            with suppress(OSError):
                asked = bot_search.encode_search(game, level, view, moves, events, random)
                return moves[int(await self._device.host.search_move(asked))]
            level = _STAND_IN_LEVEL  # The device could not start a second worker.
        return game.levels[level].bot.choose(view, moves, (), random)

    def _play_unless_changed(self, step: Step) -> None:
        if not self._changed.is_set():
            self._play_and_save(step)

    def _play_and_save(self, step: Step) -> None:
        self._play(step)
        self._saves.store(self._runner.save)

    def _play(self, step: Step) -> None:
        logged = len(self._runner.log)
        self._runner.apply(step)
        self._unseen += self._runner.log[logged:]
        self._deadline = None
        self._changed.set()

    def _follow_other_tab(self, key: str) -> None:
        """Catch up with another tab's save of this match. If the two have diverged, the other tab's wins."""
        if key != storage_key(self._id):
            return
        with suppress(ApiError):  # The other tab deleted the match, which this one may still finish.
            theirs, ours = self._saves.load(self._id), self._runner.save
            if theirs.steps[: len(ours.steps)] == ours.steps:
                for step in theirs.steps[len(ours.steps) :]:
                    self._play(step)
            elif ours.steps[: len(theirs.steps)] == theirs.steps:
                self._saves.store(ours)
            else:
                self._runner, self._unseen, self._deadline = MatchRunner(theirs), [], None
                self._changed.set()
