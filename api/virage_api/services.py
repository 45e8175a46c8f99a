"""Everything that a running server is made of, put together in one place."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from virage_api.clock import Clock, now_ms
from virage_api.history.archive import Archive
from virage_api.history.service import History
from virage_api.limits import Limiter
from virage_api.live.bells import Bells
from virage_api.live.notices import Notices
from virage_api.live.store import LiveStore
from virage_api.matches.archiver import Archiver
from virage_api.matches.bots import Bots
from virage_api.matches.lobby import Lobby
from virage_api.matches.play import Play
from virage_api.matches.scheduler import Scheduler
from virage_api.matches.tables import Tables
from virage_api.matches.telemetry import observe
from virage_api.matches.watch import Watch
from virage_api.players.credentials import Credentials
from virage_api.players.repository import PlayerRepository
from virage_api.players.service import Players
from virage_api.settings import Settings
from virage_api.sql.database import Database
from virage_api.stores import opened
from virage_api.workers import Workers

_MOST_BOT_WORKERS = 4


class Services:
    def __init__(self, settings: Settings, store: LiveStore, database: Database, clock: Clock) -> None:
        self.store = store
        self.database = database
        self.bells = Bells()
        self.notices = Notices()
        self.limiter = Limiter(store, enabled=settings.rate_limit)
        # Two pools, so that an analysis never keeps a table waiting for its bot.
        self.history_workers = Workers()
        self.bot_workers = Workers(min(_MOST_BOT_WORKERS, max(1, (os.cpu_count() or 1) - 1)))

        archive = Archive(database)
        self.history = History(database, archive, self.history_workers)
        self.tables = Tables(store, archive, self.bells, self.notices, clock)
        self.tables.on_commit.append(observe)
        self.archiver = Archiver(self.tables, store, archive)
        self.lobby = Lobby(self.tables, store, limited=settings.rate_limit)
        self.watch = Watch(self.tables, store, self.bells, self.lobby)
        bots = Bots(self.tables, self.bot_workers)
        self.play = Play(self.tables, bots)
        self.scheduler = Scheduler(self.tables, store, bots, self.archiver)

        repository = PlayerRepository(database)
        self.credentials = Credentials(repository, store, self.notices)
        self.players = Players(repository, self.credentials, store, self.lobby)


@asynccontextmanager
async def running(settings: Settings, clock: Clock = now_ms) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        stores = await stack.enter_async_context(opened(settings))
        await stores.pair()
        services = Services(settings, stores.live, stores.database, clock)
        stack.callback(services.history_workers.close)
        stack.callback(services.bot_workers.close)
        stack.push_async_callback(services.history.close)
        stack.push_async_callback(services.archiver.close)
        stack.push_async_callback(_in_background(stores.live.listen(services.notices)))
        stack.push_async_callback(_in_background(services.limiter.keep_fresh()))
        stack.push_async_callback(_in_background(services.scheduler.run()))
        yield services


def _in_background(work: Coroutine[Any, Any, None]) -> Callable[[], Coroutine[Any, Any, None]]:
    """Returns what stops it."""
    task = asyncio.create_task(work)

    async def stop() -> None:
        # A library's own time-out can swallow one cancellation.
        while task.cancel():
            await asyncio.wait([task], timeout=0.1)

    return stop
