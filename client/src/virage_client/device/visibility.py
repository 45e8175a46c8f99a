"""Whether the app is on the screen."""

import asyncio
from collections.abc import Awaitable, Callable

from virage_client.api.interruption import run_unless_set


class Visibility:
    def __init__(self, *, hidden: bool = False) -> None:
        self._hidden, self._shown = asyncio.Event(), asyncio.Event()
        self.set(hidden=hidden)

    def set(self, *, hidden: bool) -> None:
        (self._hidden if hidden else self._shown).set()
        (self._shown if hidden else self._hidden).clear()

    async def run_while_shown(self, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work` to its end. Hiding the app cancels it, and showing the app starts it again."""

        async def finish() -> bool:
            await work()
            return True

        while True:
            await self._shown.wait()
            if await run_unless_set(self._hidden, finish()):
                return
