"""What the table shows, which runs behind what the connection knows while events are played out in order."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

from virage_client.api import ApiError, Event, Match
from virage_client.api.events import Reacted
from virage_client.boards.protocol import Beat, Cue
from virage_client.connection import Connection, Link, Update
from virage_engine.registry import UnknownGameError

DOUBLE_TAP_SECONDS = 0.3
OWN_MOVE_SECONDS = 1.5
"""For so long, the player's own move is not worth a button that skips it."""
SHORT_CLOCK_SECONDS = 10
LONGEST_BACKLOG = 60
"""Events. More than this, as after a locked phone, and the table jumps to the present."""


def pace(backlog: int, seconds_to_answer: float | None) -> float:
    """The share of its time that a beat gets: less when events queue up, or the player's clock runs."""
    if seconds_to_answer is not None and seconds_to_answer <= SHORT_CLOCK_SECONDS:
        return 0.25 if seconds_to_answer > 4.2 else 0
    return min(1, max(0.35, 1.3 - 0.05 * backlog))


class Playback:
    def __init__(
        self,
        connection: Connection,
        animate: Callable[[str, Any, Any], Sequence[Beat[Any]]],
        *,
        on_change: Callable[[], None],
        on_cue: Callable[[Cue], None],
        on_reaction: Callable[[Match, Reacted], None],
        on_refusal: Callable[[ApiError], None],
    ) -> None:
        """`animate` takes a game's id, a view and an event."""
        self.connection = connection
        self._animate = animate
        self._changed = on_change
        self._cue = on_cue
        self._on_reaction = on_reaction
        self._on_refusal = on_refusal

        self.match: Match | None = None
        """The last update that has been played out."""
        self.view: Any = None
        self.event: Any = None
        self.log: list[Event] = []
        self.pending: Any = None
        self.suggested: Any = None
        self.link = Link.UP
        self.hand_over: int | None = None
        self.deadline: float | None = None
        """By `time.time`, which unlike a monotonic clock runs on while a phone sleeps."""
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
        """The seat whose move is being played out, or else the one to act."""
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
        """Until cancelled."""
        self._spawn(self._play_out())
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
        # A move's effect can arrive before its answer, and until that comes the connection takes no other.
        async with self._sending:
            try:
                if self.pending is move:
                    await self.connection.move(move)
            except ApiError as error:
                self.pending = None
                self._changed()
                self._on_refusal(error)

    async def _recall(self, version: int) -> None:
        """Fill in the log from before the table was opened. Play goes on without it."""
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
            self._spawn(self._recall(match.version))
        if self._latest is None or match.deadline != self._latest.deadline:
            left = match.seconds_left
            self.deadline = None if left is None else time.time() + left
        self._latest = match
        self._backlog.append((match, update.hand_over))
        self._unplayed += len(match.events)
        # A beat that is under way was timed before this clock started, and the lines in the log tell the rest.
        if self._unplayed > LONGEST_BACKLOG or (self.animating and self._pressed()):
            self._skipping.set()
        for event in match.events:
            if isinstance(event.body, Reacted) and not self._skipping.is_set():
                self._on_reaction(match, event.body)
        self._arrived.set()

    async def _play_out(self) -> None:
        while True:
            await self._arrived.wait()
            while self._backlog:
                match, hand_over = self._backlog.popleft()
                await self._play(match)
                self._settle(match, hand_over)
            self._arrived.clear()
            self._skipping.clear()

    async def _play(self, match: Match) -> None:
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
                await self._show(match.game, event.body)

    async def _show(self, game: str, event: Any) -> None:
        if self._skipping.is_set():
            return
        for beat in self._animate(game, self.view, event):
            share = pace(self._unplayed, self._seconds_to_answer())
            if share == 0 or self._skipping.is_set():
                self._skipping.set()
                return
            self.view, self.event = beat.view, event
            self._changed()
            if beat.cue:
                self._cue(beat.cue)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skipping.wait(), beat.seconds * share)

    def _pressed(self) -> bool:
        left = self._seconds_to_answer()
        return left is not None and left <= SHORT_CLOCK_SECONDS

    def _seconds_to_answer(self) -> float | None:
        if self._latest is None or not self._latest.legal_moves or self.deadline is None:
            return None
        return self.deadline - time.time()

    def _settle(self, match: Match, hand_over: int | None) -> None:
        before = self.match
        self.match, self.view, self.event, self.hand_over = match, match.view, None, hand_over
        if not match.legal_moves:
            self.pending = None
        self._changed()
        if before is None or match.you is None:
            return
        started = before.view is None and match.view is not None
        if match.result and not before.result:
            self._cue(Cue.WIN if match.you in match.result.winners else Cue.LOSE)
        elif started or (match.legal_moves and not before.legal_moves and not self._backlog):
            self._cue(Cue.TURN)
