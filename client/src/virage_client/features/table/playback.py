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

from virage_client.api import ApiError, Event, Match
from virage_client.api.events import Nudged, Reacted
from virage_client.boards.protocol import AnimationStep, Cue
from virage_client.connection import Connection, Link, Update
from virage_engine.registry import UnknownGameError

DOUBLE_TAP_SECONDS = 0.3
OWN_MOVE_SECONDS = 1.5
"""How long the player's own move is animated before Skip is offered."""
SHORT_CLOCK_SECONDS = 10
LONGEST_BACKLOG = 60
"""With more events than this waiting, as after a locked phone, the table jumps to the present."""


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
        self._moved_at = -math.inf
        self._skippable_from = -math.inf
        self._unplayed = 0
        self._mover: int | None = None

    @property
    def actor(self) -> int | None:
        """The seat whose move is being animated, or else the seat to act."""
        if self.animating and self._mover is not None:
            return self._mover
        return self.match.to_act if self.match else None

    @property
    def my_turn(self) -> bool:
        return self.match is not None and bool(self.match.legal_moves) and self.actor == self.match.you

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
        now = time.monotonic()
        if move not in self.moves or now - self._moved_at < DOUBLE_TAP_SECONDS:
            return
        self._moved_at, self.pending, self.suggested = now, move, None
        self._changed()
        self._cue(Cue.TAP)
        self._spawn(self._send(move))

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

    async def _send(self, move: Any) -> None:
        # A move's update can arrive before its acknowledgement. Until that comes, the connection ignores moves.
        async with self._sending:
            try:
                if self.pending is move:
                    await self.connection.move(move)
            except ApiError as error:
                self.pending = None
                self._changed()
                self._on_refusal(error)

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
