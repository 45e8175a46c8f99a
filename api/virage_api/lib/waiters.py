"""How waiting clients are woken inside one process.

Litestar's Channels can't tell a subscriber that a message was missed. A waiter is told only that something may have
changed, and then reads the store, so it never needs a message that was lost.
"""

import asyncio
from collections.abc import Sequence
from typing import Self

_NOTHING = frozenset[str]()


class Waiter:
    """One client's wait, used as a context. A wake-up that comes while the client is busy is kept for its next wait."""

    __slots__ = ("_future", "_topics", "_waiters", "_woken", "about", "changed_remotely", "closed")

    def __init__(self, waiters: "Waiters", topics: Sequence[str]) -> None:
        self._waiters = waiters
        self._topics = topics
        self._woken = False
        self._future: asyncio.Future[None] | None = None
        self.closed = waiters.closed
        """There is no point in waiting: time is up, the client left, or the server is stopping."""
        self.changed_remotely = False
        """Another process may have made a change, so this one's cache won't do. Whoever reads the store clears it."""
        self.about: frozenset[str] | None = _NOTHING
        """What the wake-ups since `take_subjects` were about. None if one of them didn't say."""

    def take_subjects(self) -> frozenset[str] | None:
        about, self.about = self.about, _NOTHING
        return about

    def wake(self, *, local: bool = False, about: str | None = None) -> None:
        self.changed_remotely |= not local
        self.about = None if about is None or self.about is None else self.about | {about}
        self._woken = True
        self.interrupt()

    def interrupt(self) -> None:
        """End the present wait with no news."""
        if self._future is not None and not self._future.done():
            self._future.set_result(None)

    def close(self) -> None:
        self.closed = True
        self.interrupt()

    async def wait(self) -> bool:
        """True if there is news, and False if the wait was interrupted or closed."""
        if not (self._woken or self.closed):
            self._future = asyncio.get_running_loop().create_future()
            await self._future
        woken, self._woken = self._woken, False
        return woken

    def __enter__(self) -> Self:
        for topic in self._topics:
            self._waiters.by_topic.setdefault(topic, set()).add(self)
        return self

    def __exit__(self, *_: object) -> None:
        for topic in self._topics:
            others = self._waiters.by_topic[topic]
            others.discard(self)
            if not others:
                del self._waiters.by_topic[topic]


def news_topic(player_id: str) -> str:
    """For any change to a player's lists. Their id alone is the topic of the turns that wait for them."""
    return f"news:{player_id}"


class Waiters:
    """A topic is the id of a match or of a player, a `news_topic`, or the hash of a token."""

    def __init__(self) -> None:
        self.by_topic: dict[str, set[Waiter]] = {}
        self.closed = False

    def on(self, *topics: str) -> Waiter:
        return Waiter(self, topics)

    def wake(self, topic: str, *, local: bool = False, about: str | None = None) -> None:
        for waiter in self.by_topic.get(topic, ()):
            waiter.wake(local=local, about=about)

    def wake_all(self) -> None:
        for topic in self.by_topic:
            self.wake(topic)

    def close(self) -> None:
        if self.closed:  # every connection asks for this as the server stops
            return
        self.closed = True
        for waiters in self.by_topic.values():
            for waiter in waiters:
                waiter.close()
