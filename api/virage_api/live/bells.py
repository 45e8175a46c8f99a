"""How waiting requests are woken inside one process."""

import asyncio
from collections.abc import Callable
from typing import Self


class Bell:
    """Remembers a ring, so that one that comes while its owner is busy is never lost. Use it as a context."""

    __slots__ = ("_bells", "_rung", "_topic", "_waiter", "closed", "from_afar", "shortcut")

    def __init__(self, bells: "Bells", topic: str) -> None:
        self._bells = bells
        self._topic = topic
        self._rung = False
        self._waiter: asyncio.Future[None] | None = None
        self.closed = bells.closed
        """There is no point in waiting: time is up, the client left, or the server is stopping."""
        self.shortcut: Callable[[], bool] | None = None
        """Tried on a local ring while the owner waits. If it deals with the news, the owner sleeps on."""
        self.from_afar = False
        """Some ring was for a change that this process didn't make. Whoever then asks the store clears it."""

    def ring(self, local: bool = False) -> None:
        if not local:
            self.from_afar = True
        elif self.shortcut and self._waiter and not self._waiter.done() and self.shortcut():
            return
        self._rung = True
        self.nudge()

    def nudge(self) -> None:
        """End a wait with no news."""
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)

    def close(self) -> None:
        self.closed = True
        self.nudge()

    async def wait(self) -> bool:
        """Whether it rang since the last wait."""
        if not (self._rung or self.closed):
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        rung, self._rung = self._rung, False
        return rung

    def __enter__(self) -> Self:
        self._bells.by_topic.setdefault(self._topic, set()).add(self)
        return self

    def __exit__(self, *_: object) -> None:
        self.shortcut = None
        others = self._bells.by_topic[self._topic]
        others.discard(self)
        if not others:
            del self._bells.by_topic[self._topic]


class Bells:
    """A topic is the id of a match or of a player."""

    def __init__(self) -> None:
        self.by_topic: dict[str, set[Bell]] = {}
        self.closed = False

    def bell(self, topic: str) -> Bell:
        return Bell(self, topic)

    def ring(self, topic: str, local: bool = False) -> None:
        for bell in self.by_topic.get(topic, ()):
            bell.ring(local)

    def ring_all(self) -> None:
        for topic in self.by_topic:
            self.ring(topic)

    def close(self) -> None:
        if self.closed:  # every connection asks for this as the server stops
            return
        self.closed = True
        for bells in self.by_topic.values():
            for bell in bells:
                bell.close()
