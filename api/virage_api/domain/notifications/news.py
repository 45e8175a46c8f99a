"""A player's stream of news. When a notice names one of their matches, it reads that and tells what has changed."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from litestar.response import ServerSentEventMessage

from virage_api.domain.accounts.credentials import Credentials
from virage_api.domain.failures import as_problem
from virage_api.domain.matches.reader import MatchReader
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Status
from virage_api.domain.matches.tags import MOST_LISTED, offer_tag, player_tag
from virage_api.domain.notifications.schemas import News, NewsType
from virage_api.lib.caller import Caller
from virage_api.lib.http.event_stream import HEARTBEAT, LINE_END, RETRY_MS
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.http.waits import Waits
from virage_api.lib.waiters import Waiters, news_topic
from virage_api.storage.live.store import LiveStore

MOST_OFFERS = 100
_MOST_ENDED = 100
"""So many are remembered, so that a late notice doesn't tell of their end again."""
_FRIENDS = "friends"
_OPENING = ServerSentEventMessage(data=None, comment="open", retry=RETRY_MS, sep=LINE_END)
_CHANGES = (NewsType.CHANGED, NewsType.FRIENDS)


class _Seen(NamedTuple):
    """What a player was last told of a match."""

    status: Status | None = None
    """None unless they have a seat."""
    offered: bool = False
    decision: int | None = None
    """The version at which the decision that waits for them arose."""
    listing: object = None
    """What else a list of matches shows."""

    @property
    def ended(self) -> bool:
        return self.status is not None and self.status.ended


_UNSEEN = _Seen()


@dataclass(frozen=True, slots=True)
class NewsStreams:
    matches: MatchRepository
    store: LiveStore
    reader: MatchReader
    credentials: Credentials
    waits: Waits
    waiters: Waiters

    def on_friends_notice(self, notice: str) -> None:
        for player_id in notice.split():
            self.waiters.wake(news_topic(player_id), about=_FRIENDS)

    async def messages(
        self, request: StrictRequest, caller: Caller, *, changes: bool
    ) -> AsyncGenerator[ServerSentEventMessage, None]:
        def wanted(news: list[News]) -> list[ServerSentEventMessage]:
            kept = (each for each in news if changes or each.type not in _CHANGES)
            return [ServerSentEventMessage(msgspec.json.encode(each), sep=LINE_END) for each in kept]

        async with self.waits.subscription(request, caller.id, news_topic(caller.id)) as waiter:
            seen = await self._read(caller.id, await self._listed(caller.id))
            for message in [_OPENING, *wanted([News(NewsType.CHANGED, None), *_waiting(seen)])]:
                yield message
            try:
                while not waiter.closed:
                    if not await waiter.wait():
                        yield HEARTBEAT
                        continue
                    subjects = waiter.take_subjects()
                    await self.credentials.by_hash(caller.token_hash)
                    for message in wanted(await self._catch_up(caller.id, seen, subjects)):
                        yield message
            except Exception as error:
                as_problem(error)  # It is too late for an error status. This logs the fault.

    async def _catch_up(
        self, player_id: str, seen: dict[str, _Seen], subjects: frozenset[str] | None
    ) -> list[News]:
        """Bring `seen` up to date. With no `subjects`, anything may have changed."""
        if subjects is None:
            subjects = frozenset([_FRIENDS, *seen, *await self._listed(player_id)])
        unfinished = [each for each in sorted(subjects - {_FRIENDS}) if not seen.get(each, _UNSEEN).ended]
        now = await self._read(player_id, unfinished)
        news = [News(NewsType.FRIENDS, None)] if _FRIENDS in subjects else []
        news += _between(seen, now)
        for match_id, latest in now.items():
            seen.pop(match_id, None)
            if latest != _UNSEEN:
                seen[match_id] = latest
        for match_id in [match_id for match_id, each in seen.items() if each.ended][:-_MOST_ENDED]:
            del seen[match_id]
        return news

    async def _listed(self, player_id: str) -> list[str]:
        """The ids of the player's offers and matches, the oldest first."""
        offers = await self.store.tagged(offer_tag(player_id), MOST_OFFERS)
        mine = await self.store.tagged(player_tag(player_id), MOST_LISTED)
        return [match_id for _, match_id in sorted({*offers, *mine})]

    async def _read(self, player_id: str, match_ids: list[str]) -> dict[str, _Seen]:
        snapshots = await asyncio.gather(*map(self.matches.find, match_ids))
        return {
            match_id: self._seen(snapshot, player_id) if snapshot else _UNSEEN
            for match_id, snapshot in zip(match_ids, snapshots, strict=True)
        }

    def _seen(self, snapshot: Snapshot, player_id: str) -> _Seen:
        match = snapshot.match
        seated, offered = player_id in match.player_ids, self.reader.is_on_offer(match, player_id)
        if not (seated or offered):
            return _UNSEEN
        occupants = [(seat.player_id, seat.name, seat.bot, seat.away) for seat in match.seats]
        return _Seen(
            status=match.status if seated else None,
            offered=offered,
            decision=match.asked_version if snapshot.awaited_player == player_id else None,
            listing=(occupants, snapshot.awaited_player, snapshot.deadline, match.resignations),
        )


def _waiting(seen: dict[str, _Seen]) -> list[News]:
    return [news for news in _between({}, seen) if news.type in (NewsType.INVITED, NewsType.YOUR_TURN)]


def _between(before: dict[str, _Seen], now: dict[str, _Seen]) -> Iterator[News]:
    for match_id, new in now.items():
        if (old := before.get(match_id, _UNSEEN)) != new:
            for kind in list(_happenings(old, new)) or [NewsType.CHANGED]:
                yield News(kind, match_id)


def _happenings(old: _Seen, new: _Seen) -> Iterator[NewsType]:
    if new.offered and not old.offered:
        yield NewsType.INVITED
    if new.status in (Status.PLAYING, Status.FINISHED) and old.status in (None, Status.WAITING):
        yield NewsType.STARTED
    if new.decision is not None and new.decision != old.decision:
        yield NewsType.YOUR_TURN
    if new.ended:
        yield NewsType.ENDED
