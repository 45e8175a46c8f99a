"""Keeps a screen's lists up to date, by reading each again when the player's stream of news says that it changed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from virage_client.api import ApiError, Client
from virage_client.app.context import App
from virage_client.ui.hooks import use_count, use_task

BURST_SECONDS = 1.0
"""The least time between two reads of a list. All the news that comes meanwhile costs one read."""
RETRY_SECONDS = 5.0
POLL_SECONDS = 15.0
"""Between two reads, where the server refuses the stream."""


class LiveList:
    """`read` is called at once, after each `mark_stale`, and at least `every` so many seconds.

    If it raises `ApiError`, `on_error` is told, and it is called again until it succeeds or is refused.
    """

    def __init__(
        self,
        read: Callable[[], Awaitable[object]],
        on_error: Callable[[ApiError], object] | None = None,
        every: float | None = None,
    ) -> None:
        self._read = read
        self._on_error = on_error
        self._every = every
        self._stale = asyncio.Event()

    def mark_stale(self) -> None:
        self._stale.set()

    async def run(self) -> None:
        while True:
            self._stale.clear()
            patience = self._every
            try:
                await self._read()
            except ApiError as error:
                if error.passing or error.status >= 500:
                    patience = error.retry_after or RETRY_SECONDS
                if self._on_error:
                    self._on_error(error)
            await asyncio.sleep(BURST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), patience)


async def follow_news(
    api: Client, *, friends: LiveList, matches: LiveList | None = None, competitions: LiveList | None = None
) -> None:
    """Run the lists until cancelled. Each failure of the stream has them read, so without it they are polled."""
    lists = [each for each in (matches, friends, competitions) if each]
    async with asyncio.TaskGroup() as running:
        for each in lists:
            running.create_task(each.run())
        while True:
            try:
                async with aclosing(api.news(changes=True)) as stream:
                    async for news in stream:
                        # A stream opens with a `changed` that names no match: anything may have been missed.
                        if news.match_id is None:
                            friends.mark_stale()
                        if matches and news.type != "friends":
                            matches.mark_stale()
                        if competitions and news.type in ("started", "ended"):
                            competitions.mark_stale()
            except ApiError as error:
                for each in lists:
                    each.mark_stale()
                await asyncio.sleep(error.retry_after or (RETRY_SECONDS if error.passing else POLL_SECONDS))


def use_while_shown(app: App, follow: Callable[[], Awaitable[object]]) -> None:
    """Run `follow` for a player who has signed up, while the app is on the screen.

    It starts again after a sleep or a change of network, when its requests may hang.
    """

    async def run() -> None:
        if app.player:
            await app.device.host.visibility.run_while_shown(follow)

    use_task(run, [app.player, use_count(app.device.host.resumed)])
