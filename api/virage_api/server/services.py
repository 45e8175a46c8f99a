"""Everything that a running server is made of, put together in one place."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from litestar.datastructures import State
from litestar.di import Provide

from virage_api.domain.accounts.credentials import Credentials
from virage_api.domain.accounts.membership import Membership
from virage_api.domain.accounts.operator_codes import OperatorCodes
from virage_api.domain.accounts.passkeys import Passkeys
from virage_api.domain.accounts.recovery import RecoveryCodes
from virage_api.domain.accounts.repository import PlayerRepository
from virage_api.domain.accounts.service import Players
from virage_api.domain.accounts.tokens import Tokens
from virage_api.domain.accounts.transfers import Transfers
from virage_api.domain.analysis.service import Analyses
from virage_api.domain.competitions.export import CompetitionExports
from virage_api.domain.competitions.reader import CompetitionReader
from virage_api.domain.competitions.repository import COMPETITION_NOTICE, CompetitionRepository
from virage_api.domain.competitions.runner import Runner
from virage_api.domain.competitions.service import Competitions
from virage_api.domain.friends.repository import FriendRepository
from virage_api.domain.friends.service import FRIENDS_NOTICE, Friends
from virage_api.domain.history.archive import SqlArchive
from virage_api.domain.history.outbox import Consumer, Outbox
from virage_api.domain.history.service import History
from virage_api.domain.matches.archiver import Archiver
from virage_api.domain.matches.bots import Bots
from virage_api.domain.matches.feed import Feeds
from virage_api.domain.matches.invitations import Invitations
from virage_api.domain.matches.lobby import Lobby
from virage_api.domain.matches.pairing import Pairings
from virage_api.domain.matches.play import Play
from virage_api.domain.matches.player_hook import SeatUpdater
from virage_api.domain.matches.reader import MatchReader
from virage_api.domain.matches.rematches import Rematches
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.scheduler import Scheduler
from virage_api.domain.matches.socket import Sockets
from virage_api.domain.matches.telemetry import observe
from virage_api.domain.notifications.collector import Collector
from virage_api.domain.notifications.keys import PushKeys
from virage_api.domain.notifications.news import NewsStreams
from virage_api.domain.notifications.outbox import PUSH_CONSUMER, PushOutbox
from virage_api.domain.notifications.push_hosts import PushHosts
from virage_api.domain.notifications.sender import Sender
from virage_api.domain.notifications.subscriptions import Subscriptions
from virage_api.domain.notifications.web_push import WebPush
from virage_api.domain.ratings import counting
from virage_api.domain.ratings.earlier_matches import EarlierMatches
from virage_api.domain.ratings.service import Ratings
from virage_api.domain.system.watch import keep_watch
from virage_api.lib.clock import Clock
from virage_api.lib.http.downloads import Downloads
from virage_api.lib.http.waits import Waits
from virage_api.lib.limits import Limiter
from virage_api.lib.presence import Presence
from virage_api.lib.request_log import RequestLog
from virage_api.lib.waiters import Waiters
from virage_api.lib.workers import Workers
from virage_api.settings import Settings
from virage_api.storage.live.notices import Notices
from virage_api.storage.stores import Stores, opened

_MOST_BOT_WORKERS = 4
# A worker that takes this long is taken to be frozen. Either job needs about a second at most.
_BOT_SECONDS = 8
_ANALYSIS_STEP_SECONDS = 15


class Services:
    """The application's state holds each of these under its name here, for guards and for `provide_services`."""

    def __init__(self, settings: Settings, stores: Stores, clock: Clock) -> None:
        live, database = stores.live, stores.database
        self.settings = settings
        self.stores = stores
        self.waiters = Waiters()
        self.notices = Notices()
        self.presence = Presence(live)
        self.limiter = Limiter(live, enabled=settings.rate_limit, sign_ups_an_hour=settings.sign_ups_an_hour)
        self.waits = Waits(self.waiters, self.limiter, self.presence)
        self.downloads = Downloads()
        self.request_log = RequestLog(log_all=settings.log_level == "debug")
        # Two pools, so that an analysis never keeps a match waiting for its bot.
        self.analysis_workers = Workers(1, _ANALYSIS_STEP_SECONDS)
        self.bot_workers = Workers(min(_MOST_BOT_WORKERS, max(1, (os.cpu_count() or 1) - 1)), _BOT_SECONDS)
        player_rows, friend_rows = PlayerRepository(database), FriendRepository(database)

        push_outbox = PushOutbox(database, clock)
        consumers: dict[str, Consumer] = {
            counting.CONSUMER: counting.MatchCounter(database),
            PUSH_CONSUMER: push_outbox.add_results,
        }
        self.outbox = Outbox(database, consumers, clock)
        archive = SqlArchive(database, self.outbox)
        self.history = History(database, archive)
        self.ratings = Ratings(database)
        self.earlier_matches = EarlierMatches(database)
        self.analyses = Analyses(database, self.analysis_workers)

        self.matches = MatchRepository(live, archive, self.waiters, self.notices, clock)
        self.matches.on_commit.append(observe)
        self.archiver = Archiver(self.matches, live, archive)
        self.invitations = Invitations(self.matches, player_rows, friend_rows)
        self.lobby = Lobby(self.matches, live, self.invitations, friend_rows, limited=settings.rate_limit)
        self.pairings = Pairings(self.matches, live, self.lobby, friend_rows, self.presence)
        self.rematches = Rematches(self.matches, live, self.lobby, friend_rows)
        self.notices.subscribe("rematch", self.waiters.wake, self.waiters.wake_all)
        self.reader = MatchReader(self.matches, live, self.rematches)
        bots = Bots(self.matches, self.bot_workers)
        self.play = Play(self.matches, bots)
        self.scheduler = Scheduler(self.matches, live, bots, self.archiver)

        competition_rows = CompetitionRepository(database, live, clock)
        self.competition_runner = Runner(competition_rows, self.matches)
        self.archiver.on_archived.append(self.competition_runner.match_archived)
        self.competitions = Competitions(
            competition_rows, self.competition_runner, self.matches, limited=settings.rate_limit
        )
        self.competition_reader = CompetitionReader(competition_rows, self.matches)
        self.competition_exports = CompetitionExports(database, self.competition_reader)
        self.notices.subscribe(COMPETITION_NOTICE, self.waiters.wake, self.waiters.wake_all)

        self.friends = Friends(friend_rows, player_rows, self.invitations, self.archiver, self.presence, live)
        self.credentials = Credentials(player_rows, live, self.notices, self.waiters)
        self.players = Players(
            player_rows, self.credentials, [self.competitions, SeatUpdater(self.matches), self.friends]
        )
        self.tokens = Tokens(player_rows, self.credentials)
        self.transfers = Transfers(player_rows, self.tokens, live)
        self.recovery_codes = RecoveryCodes(database)
        self.operator_codes = OperatorCodes(live)
        self.membership = Membership(settings.members_code, self.limiter)
        self.passkeys = Passkeys(database, live)

        self.feeds = Feeds(self.matches, self.reader, self.credentials, self.waits, self.presence)
        self.sockets = Sockets(self.feeds, self.play, self.limiter, self.request_log)
        self.news = NewsStreams(self.matches, live, self.reader, self.credentials, self.waits, self.waiters)
        self.notices.subscribe(FRIENDS_NOTICE, self.news.on_friends_notice, self.waiters.wake_all)

        push_hosts = PushHosts(settings.push_hosts)
        self.push_keys = PushKeys(database)
        self.subscriptions = Subscriptions(database, push_hosts)
        self.collector = Collector(self.matches, live, push_outbox, self.presence)
        self.sender = Sender(
            push_outbox, WebPush(self.push_keys), push_hosts, self.matches, self.reader, self.presence
        )


def provide_services(*names: str) -> dict[str, Provide]:
    """Dependencies that hand a handler each of these services, by the name of its argument."""

    def provider(name: str) -> Provide:
        async def provide(state: State) -> Any:
            return state[name]

        return Provide(provide, use_cache=True)

    return {name: provider(name) for name in names}


@asynccontextmanager
async def running(settings: Settings, clock: Clock) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        stores = await stack.enter_async_context(opened(settings))
        await stores.pair()
        services = Services(settings, stores, clock)
        stack.push_async_callback(services.analyses.close)
        stack.push_async_callback(services.archiver.close)
        stack.push_async_callback(_in_background(stores.live.listen(services.notices)))
        stack.push_async_callback(_in_background(keep_watch(stores.live)))
        stack.push_async_callback(_in_background(services.limiter.keep_fresh()))
        for worker in (
            services.presence,
            services.outbox,
            services.earlier_matches,
            services.collector,
            services.sender,
            services.scheduler,
            services.competition_runner,
        ):
            stack.push_async_callback(_in_background(worker.run()))
        yield services


def _in_background(work: Coroutine[Any, Any, None]) -> Callable[[], Coroutine[Any, Any, None]]:
    """Start a task, and return the function that stops it."""
    task = asyncio.create_task(work)

    async def stop() -> None:
        # A library's own time-out can swallow one cancellation.
        while task.cancel():
            await asyncio.wait([task], timeout=0.1)

    return stop
