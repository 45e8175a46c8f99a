"""Listens to the account's stream of news, and keeps a task for each match and competition that the bot is in."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from functools import partial
from itertools import count
from typing import TypeVar

from virage_bot.online.chooser import Chooser
from virage_bot.online.commentary import Commentary
from virage_bot.online.errors import is_temporary
from virage_bot.online.match_player import MatchPlayer
from virage_bot.terminal import say, warn
from virage_client.api import ApiError, Client, News, Page, Status
from virage_client.api.http import WAIT_SECONDS, pause_after
from virage_engine.registry import get_game

T = TypeVar("T")

# The server allows a player 64 open connections. Further matches are played as the stream tells of their turns.
MOST_SOCKETS = 50
_MOST_COMPETITIONS_WATCHED = 5
_LARGEST_PAGE = 100


class Session:
    """It keeps nothing that the server doesn't, so either may restart at any moment."""

    def __init__(
        self,
        api: Client,
        player_id: str,
        chooser: Chooser,
        commentary: Commentary,
        tasks: asyncio.TaskGroup,
        game_id: str | None,
    ) -> None:
        self._api = api
        self._player_id = player_id
        self._chooser = chooser
        self._commentary = commentary
        self._tasks = tasks
        self._game_id = game_id
        self._players: dict[str, MatchPlayer] = {}
        self._attending: dict[str, asyncio.Task[None]] = {}
        self._with_news: set[str] = set()
        self._ended: set[str] = set()
        self._competitions: set[str] = set()
        self._sockets = asyncio.Semaphore(MOST_SOCKETS)
        self._match_ended = asyncio.Event()

    async def listen(self) -> None:
        """Until it is cancelled, or the server refuses the token."""
        failures = 0
        while True:
            try:
                # With `changes` the stream speaks at once, and whatever happens from then on is in it.
                async with aclosing(self._api.news(changes=True)) as stream:
                    self._hear(await anext(stream))
                    await self._find_unfinished()
                    if failures:
                        say("The server is back.")
                    failures = 0
                    async for news in stream:
                        self._hear(news)
            except ApiError as error:
                if not is_temporary(error):
                    raise
                if not failures:
                    warn(f"{error.detail.rstrip('.')}. Waiting for the server.")
                await asyncio.sleep(pause_after(error, failures))
                failures += 1

    async def play_to_the_end(self, match_id: str) -> None:
        self._attend(match_id)
        while match_id not in self._ended:
            self._match_ended.clear()
            await self._match_ended.wait()

    async def finish_matches(self) -> None:
        """Wait until none is under way."""
        while self._players:
            await self.play_to_the_end(next(iter(self._players)))

    def _hear(self, news: News) -> None:
        if news.match_id and news.type == "invited":
            self._tasks.create_task(
                _persist(partial(self._answer_invitation, news.match_id), "Can't take a seat")
            )
        elif news.match_id and news.type in ("started", "your_turn", "ended"):
            self._attend(news.match_id)

    async def _find_unfinished(self) -> None:
        playing = [each.id async for each in _every(self._api.matches) if each.status is Status.PLAYING]
        self._ended.difference_update(playing)  # A server that was restored from a backup plays them again.
        for match_id in [*playing, *self._players]:
            self._attend(match_id)
        async for competition in _every(self._api.competitions.mine):
            is_in_it = competition.your_status == "active" and competition.status != "finished"
            has_room = len(self._competitions) < _MOST_COMPETITIONS_WATCHED
            if is_in_it and has_room and competition.id not in self._competitions:
                self._competitions.add(competition.id)
                self._tasks.create_task(self._watch(competition.id))

    async def _answer_invitation(self, match_id: str) -> None:
        table = await self._api.match(match_id)
        game = get_game(table.game, table.rules_version).name
        if self._game_id in (None, table.game):
            await self._api.join(match_id)
            say(f"Accepted an invitation to {game}.")
        else:
            await self._api.decline(match_id)
            say(f"Declined an invitation to {game}.")

    def _attend(self, match_id: str) -> None:
        if match_id in self._ended:
            return
        self._with_news.add(match_id)
        if match_id not in self._players:
            self._players[match_id] = MatchPlayer(self._api, match_id, self._chooser, self._commentary)
        if match_id not in self._attending:
            self._attending[match_id] = self._tasks.create_task(self._play(match_id))

    async def _play(self, match_id: str) -> None:
        player, playable = self._players[match_id], True
        while playable and not player.ended and match_id in self._with_news:
            self._with_news.remove(match_id)
            playable = await _persist(partial(self._take_turns, player), f"Can't play match {match_id}")
        del self._attending[match_id]
        if player.ended or not playable:
            del self._players[match_id]
            self._with_news.discard(match_id)
            self._ended.add(match_id)
            self._match_ended.set()

    async def _take_turns(self, player: MatchPlayer) -> None:
        if self._sockets.locked():
            await player.catch_up()
        else:
            async with self._sockets:
                await player.follow()

    async def _watch(self, competition_id: str) -> None:
        """Only to say how it goes: its matches arrive as any others do."""
        version, told_round = None, 0

        async def until_over() -> None:
            nonlocal version, told_round
            while True:
                wait = 0 if version is None else WAIT_SECONDS
                competition = await self._api.competitions.get(competition_id, version, wait)
                if competition.status == "finished" or competition.your_status != "active":
                    self._commentary.competition_over(competition, self._player_id)
                    return
                if competition.round > told_round:
                    self._commentary.round_opened(competition, self._player_id)
                version, told_round = competition.version, competition.round

        await _persist(until_over, "Can't follow a competition")
        self._competitions.remove(competition_id)


async def _persist(work: Callable[[], Awaitable[None]], complaint: str) -> bool:
    """Do it again after each temporary failure, which `listen` reports. False if the server refuses for good."""
    failures = count()
    while True:
        try:
            await work()
        except ApiError as error:
            if not is_temporary(error):
                warn(f"{complaint}: {error.detail}")
                return False
            await asyncio.sleep(pause_after(error, next(failures)))
        else:
            return True


async def _every(read_page: Callable[..., Awaitable[Page[T]]]) -> AsyncIterator[T]:
    cursor = None
    while True:
        page = await read_page(cursor=cursor, limit=_LARGEST_PAGE)
        for item in page.items:
            yield item
        if (cursor := page.next_cursor) is None:
            return
