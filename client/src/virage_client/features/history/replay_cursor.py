"""The position in a replay, and the stepping and autoplay that move it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from virage_client.api.history_models import Mistake, Replay
from virage_client.boards.protocol import AnimationStep
from virage_client.features.history.replay_place import ReplayPlace, Viewpoint

SPEEDS = (1, 2, 4)
PAUSE_SECONDS = 0.45
"""The pause between two moves during autoplay."""


class ReplayCursor:
    def __init__(
        self,
        replay: Replay,
        place: ReplayPlace,
        animate: Callable[[Any, Any], Sequence[AnimationStep[Any]]],
        on_change: Callable[[], None],
    ) -> None:
        self.replay = replay
        self.viewpoint = place.seat
        self.index = place.step
        self.last = len(replay.items) - 1
        self.playing = False
        self.speed = SPEEDS[0]
        self.mistake: Mistake | None = None
        """The costly decision that the next move makes, if the viewer chose it in the analysis."""
        self.view: Any = None
        self.all_views: list[Any] = []
        self.event: Any = None
        self._animate = animate
        self._changed = on_change
        self._task: asyncio.Task[None] | None = None
        self._show_frame()

    @property
    def place(self) -> ReplayPlace:
        return ReplayPlace(self.index, self.viewpoint)

    def go(self, index: int) -> None:
        """Jump to a frame, and stop autoplay."""
        self.stop()
        self.index, self.mistake = min(max(index, 0), self.last), None
        self._show_frame()
        self._changed()

    def step(self) -> None:
        """Animate the next move, cutting short any move that is still being animated."""
        self._start(keep_going=False)

    def toggle(self) -> None:
        if self.playing:
            self.go(self.index)
            return
        if self.index == self.last:
            self.index = 0
        self._start(keep_going=True)

    def set_viewpoint(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        if self.playing:
            self._start(keep_going=True)
        else:
            self.go(self.index)

    def show_mistake(self, mistake: Mistake) -> None:
        """Show what the player saw just before making the mistake."""
        self.viewpoint = mistake.seat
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
            self._changed()
            self._task = asyncio.create_task(self._play())

    async def _play(self) -> None:
        await self._animate_move()
        while self.playing and self.index < self.last:
            await asyncio.sleep(PAUSE_SECONDS / self.speed)
            self.index += 1
            await self._animate_move()
        self.playing = False
        self._changed()

    async def _animate_move(self) -> None:
        for event in self.replay.events(self.index):
            for step in self._animate(self.view, event):
                self.view, self.event = step.view, event
                self._changed()
                await asyncio.sleep(step.seconds / self.speed)
        self._show_frame()
        self._changed()

    def _show_frame(self) -> None:
        seat = None if self.viewpoint == "all" else self.viewpoint
        seats = range(len(self.replay.items[0].progress)) if seat is None else ()
        self.view = self.replay.view(self.index, seat)
        self.all_views = [self.replay.view(self.index, each) for each in seats]
        self.event = next(reversed(self.replay.events(self.index)), None)
