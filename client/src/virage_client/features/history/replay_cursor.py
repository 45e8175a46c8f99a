"""Where a replay stands, and how it gets from one frame to the next."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from virage_client.api.history_models import Mistake, Replay
from virage_client.boards.protocol import Beat

Side: TypeAlias = int | Literal["all"]
"""A seat, or all hands shown."""
SPEEDS = (1, 2, 4)
PAUSE_SECONDS = 0.45
"""Between two moves of autoplay."""


class Reel:
    def __init__(
        self,
        replay: Replay,
        side: Side,
        animate: Callable[[Any, Any], Sequence[Beat[Any]]],
        on_change: Callable[[], None],
    ) -> None:
        self.replay = replay
        self.side = side
        self.index = 0
        self.last = len(replay.items) - 1
        self.playing = False
        self.speed = SPEEDS[0]
        self.mistake: Mistake | None = None
        """The costly decision that is about to be made, when the player asked to see it."""
        self.view: Any = None
        self.all_views: list[Any] = []
        self.event: Any = None
        self._animate = animate
        self._changed = on_change
        self._task: asyncio.Task[None] | None = None
        self._settle()

    def go(self, index: int) -> None:
        """Jump, and stop playing."""
        self.stop()
        self.index, self.mistake = min(max(index, 0), self.last), None
        self._settle()
        self._changed()

    def step(self) -> None:
        """Play out the next move. Tapped again meanwhile, it cuts that one short."""
        self._start(keep_going=False)

    def toggle(self) -> None:
        if self.playing:
            self.go(self.index)
            return
        if self.index == self.last:
            self.index = 0
        self._start(keep_going=True)

    def look_from(self, side: Side) -> None:
        self.side = side
        if self.playing:
            self._start(keep_going=True)
        else:
            self.go(self.index)

    def examine(self, mistake: Mistake) -> None:
        """Show what the player saw when they made it."""
        self.side = mistake.seat
        self.go(mistake.index - 1)
        self.mistake = mistake

    def next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
        self._changed()

    def stop(self) -> None:
        self.playing = False
        if self._task:
            self._task.cancel()

    def _start(self, keep_going: bool) -> None:
        self.go(self.index)
        if self.index < self.last:
            # The index moves at once, so that quick taps each count.
            self.index += 1
            self.playing = keep_going
            self._task = asyncio.create_task(self._play())

    async def _play(self) -> None:
        await self._play_out_move()
        while self.playing and self.index < self.last:
            await asyncio.sleep(PAUSE_SECONDS / self.speed)
            self.index += 1
            await self._play_out_move()
        self.playing = False
        self._changed()

    async def _play_out_move(self) -> None:
        for event in self.replay.events(self.index):
            for beat in self._animate(self.view, event):
                self.view, self.event = beat.view, event
                self._changed()
                await asyncio.sleep(beat.seconds / self.speed)
        self._settle()
        self._changed()

    def _settle(self) -> None:
        seat = None if self.side == "all" else self.side
        seats = range(len(self.replay.items[0].progress)) if seat is None else ()
        self.view = self.replay.view(self.index, seat)
        self.all_views = [self.replay.view(self.index, each) for each in seats]
        self.event = next(reversed(self.replay.events(self.index)), None)
