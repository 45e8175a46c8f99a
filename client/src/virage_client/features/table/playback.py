"""Turns a connection's updates into what the table draws, animating their events one by one.

While events are being animated, what is drawn lags behind the connection's latest state.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

from virage_client.api import ApiError, Event, Match, Status
from virage_client.api.events import Nudged, Reacted, SeatEvent
from virage_client.boards.protocol import AnimationStep, Cue
from virage_client.connection import Connection, Link, Update
from virage_client.features.table.stand_ins import StandIns
from virage_client.ui.hooks import TAP_GUARD_SECONDS
from virage_engine.registry import UnknownGameError

DOUBLE_TAP_SECONDS = 0.3
OWN_MOVE_SECONDS = 1.5
"""How long the player's own move is animated before Skip is offered."""
SHORT_CLOCK_SECONDS = 10
LONGEST_BACKLOG = 60
"""With more events than this waiting, as after a locked phone, the table jumps to the present."""
_PRESENT_AFTER = {"timed_out": False, "nudged": False, "came_back": True}


def time_share(backlog: int, seconds_to_answer: float | None) -> float:
    """The share of its normal time that an animation step gets. It falls as events queue up, or the clock runs
    low.
    """
    if seconds_to_answer is not None and seconds_to_answer <= SHORT_CLOCK_SECONDS:
        return 0.25 if seconds_to_answer > 4.2 else 0
    return min(1, max(0.35, 1.3 - 0.05 * backlog))


class Playback:
    def __init__(
        self,
        connection: Connection,
        animate: Callable[[str, Any, Any], Sequence[AnimationStep[Any]]],
        *,
        on_change: Callable[[], None],
        on_cue: Callable[[Cue], None],
        on_reaction: Callable[[Match, Reacted], None],
        on_refusal: Callable[[ApiError], None],
    ) -> None:
        """`animate` takes a game's id, a view and an event, and returns the event's animation."""
        self.connection = connection
        self._animate = animate
        self._changed = on_change
        self._cue = on_cue
        self._on_reaction = on_reaction
        self._on_refusal = on_refusal

        self.match: Match | None = None
        """The last update whose events have all been animated."""
        self.view: Any = None
        self.event: Any = None
        self.log: list[Event] = []
        self.pending: Any = None
        self.suggested: Any = None
        self.link = Link.UP
        self.hand_over: int | None = None
        self.seat: int | None = None
        """The seat of whoever has the device. Unlike `match.you`, it lasts until a hand-over is confirmed."""
        self.deadline: float | None = None
        """In `time.time` seconds, because a monotonic clock stops while a phone sleeps."""
        self.error: ApiError | None = None
        """Why the match can't be shown."""

        self._latest: Match | None = None
        self._backlog: deque[tuple[Match, int | None]] = deque()
        self._arrived = asyncio.Event()
        self._skipping = asyncio.Event()
        self._sending = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._takes_taps_from = -math.inf
        self._present = False
        """Whether the player has opened the match in play, moved or come back, since any time-out or nudge."""
        self._skippable_from = -math.inf
        self._unplayed = 0
        self._mover: int | None = None
        self._mover_is_stand_in = False

    @property
    def actor(self) -> int | None:
        """The seat whose move is being animated, or else the seat to act."""
        if self.animating and self._mover is not None:
            return self._mover
        return self.match.to_act if self.match else None

    @property
    def stood_in(self) -> bool:
        """Whether the move that is being animated was made by a bot, for a person."""
        return self.animating and self._mover_is_stand_in

    @property
    def my_turn(self) -> bool:
        match = self.match
        return match is not None and bool(match.legal_moves) and self.actor == match.you and not self.stood_in

    @property
    def up_to_date(self) -> bool:
        """Whether the position that is drawn is the latest."""
        return self.match is not None and self._latest is not None and self._latest.view == self.match.view

    @property
    def animating(self) -> bool:
        return self.event is not None

    @property
    def skippable(self) -> bool:
        return self.animating and time.monotonic() >= self._skippable_from

    @property
    def moves(self) -> Sequence[Any]:
        if self.match is None or self.animating or self.pending is not None:
            return ()
        return self.match.legal_moves

    async def run(self) -> None:
        """Follow the match until cancelled, or until it fails with `error`."""
        self._spawn(self._animate_backlog())
        try:
            async for update in self.connection.watch():
                self._receive(update)
        except ApiError as error:
            self.error = error
        except UnknownGameError as error:  # A native app can be older than its server.
            self.error = ApiError(409, "unknown_game", str(error))
        finally:
            for task in self._tasks:
                task.cancel()
        self._changed()  # Not when cancelled: the screen has gone.

    def move(self, move: Any) -> None:
        if move in self.moves and time.monotonic() >= self._takes_taps_from:
            self._present = True
            self._play(move, DOUBLE_TAP_SECONDS, self._on_refusal)
            self._cue(Cue.TAP)

    def move_unasked(self, move: Any) -> None:
        """Make a move that the player didn't tap, unless they may be absent.

        The server takes any move as a sign of life: it forgives time-outs, ends a nudge, sends a stand-in away
        and makes the match count. Taps are then ignored for a moment, since one may be on its way to this move.
        """
        if self.match is None or self.match.you is None or move not in self.moves:
            return
        if self._present and self.link is Link.UP and not self.match.seats[self.match.you].away:
            self._play(move, TAP_GUARD_SECONDS, self._on_unasked_refusal)

    async def hint(self) -> Any:
        """The suggested move, or None if the position has moved on meanwhile."""
        view = self.view
        move = await self.connection.hint()
        if self.view != view or move not in self.moves:
            return None
        self.suggested = move
        self._changed()
        return move

    def skip(self) -> None:
        if self.animating:
            self._skipping.set()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _play(self, move: Any, guard_seconds: float, on_refusal: Callable[[ApiError], None]) -> None:
        self._takes_taps_from = time.monotonic() + guard_seconds
        self.pending, self.suggested = move, None
        self._changed()
        self._spawn(self._send(move, on_refusal))

    def _on_unasked_refusal(self, error: ApiError) -> None:
        """The player tapped nothing, so they are told nothing. The next move is left to them."""
        self._present = False

    async def _send(self, move: Any, on_refusal: Callable[[ApiError], None]) -> None:
        # A move's update can arrive before its acknowledgement. Until that comes, the connection ignores moves.
        async with self._sending:
            try:
                # Another tab may have just moved, and the same move would then answer the next decision.
                if self.pending is move and self.up_to_date:
                    await self.connection.move(move)
            except ApiError as error:
                self.pending = None
                self._changed()
                on_refusal(error)

    async def _load_earlier_log(self, version: int) -> None:
        """Fetch the events from before the screen was opened. If that fails, play goes on without them."""
        with suppress(ApiError):
            earlier = [event for event in await self.connection.log() if event.version <= version]
            self.log = earlier + [event for event in self.log if event.version > version]
            self._changed()

    def _receive(self, update: Update) -> None:
        if update.link is not self.link:
            self.link = update.link
            self._changed()
        if (match := update.match) is None:
            return
        if self._latest is None:
            self._present = match.status is Status.PLAYING
            self._spawn(self._load_earlier_log(match.version))
        if self._latest is None or match.deadline != self._latest.deadline:
            left = match.seconds_left
            self.deadline = None if left is None else time.time() + left
        self._latest = match
        self._backlog.append((match, update.hand_over))
        self._unplayed += len(match.events)
        # If a short clock has just started, skip the running animation. The log still has every event.
        if self._unplayed > LONGEST_BACKLOG or (self.animating and self._short_of_time()):
            self._skipping.set()
        for event in match.events:
            if isinstance(event.body, Reacted) and not self._skipping.is_set():
                self._on_reaction(match, event.body)
            elif isinstance(event.body, SeatEvent | Nudged) and event.body.seat == match.you:
                self._present = _PRESENT_AFTER.get(event.body.type, self._present)
        self._arrived.set()

    async def _animate_backlog(self) -> None:
        while True:
            await self._arrived.wait()
            while self._backlog:
                match, hand_over = self._backlog.popleft()
                await self._animate_update(match)
                self._finish_update(match, hand_over)
            self._arrived.clear()
            self._skipping.clear()

    async def _animate_update(self, match: Match) -> None:
        before = self.match
        if before is None or match.view != before.view or any(event.of_game for event in match.events):
            self._skippable_from = time.monotonic() + (0 if self.pending is None else OWN_MOVE_SECONDS)
            self.pending = self.suggested = None
        version = None
        for event in match.events:
            # An update can hold several moves. Each has a version, and its first event is the mover's.
            if event.of_game and event.version != version:
                version, self._mover = event.version, getattr(event.body, "seat", self.actor)
            self.log.append(event)
            self._unplayed -= 1
            if event.of_game and self.view is not None:
                await self._animate_event(match.game, event.body)

    async def _animate_event(self, game: str, event: Any) -> None:
        if self._skipping.is_set():
            return
        self._mover_is_stand_in = self._mover in StandIns(self.log).at(self.log[-1].version)
        for step in self._animate(game, self.view, event):
            share = time_share(self._unplayed, self._seconds_to_answer())
            if share == 0 or self._skipping.is_set():
                self._skipping.set()
                return
            self.view, self.event = step.view, event
            self._changed()
            if step.cue:
                self._cue(step.cue)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skipping.wait(), step.seconds * share)

    def _short_of_time(self) -> bool:
        left = self._seconds_to_answer()
        return left is not None and left <= SHORT_CLOCK_SECONDS

    def _seconds_to_answer(self) -> float | None:
        if self._latest is None or not self._latest.legal_moves or self.deadline is None:
            return None
        return self.deadline - time.time()

    def _finish_update(self, match: Match, hand_over: int | None) -> None:
        before = self.match
        self.match, self.view, self.event, self.hand_over = match, match.view, None, hand_over
        if hand_over is None:
            self.seat = match.you
        if not match.legal_moves:
            self.pending = None
        self._changed()
        if before is None or match.you is None:
            return
        started = before.view is None and match.view is not None
        nudged = any(
            isinstance(event.body, Nudged) and event.body.seat == match.you for event in match.events
        )
        if match.result and not before.result:
            self._cue(Cue.WIN if match.you in match.result.winners else Cue.LOSE)
        elif started or nudged or (match.legal_moves and not before.legal_moves and not self._backlog):
            self._cue(Cue.TURN)
