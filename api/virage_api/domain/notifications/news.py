"""A player's stream of news. Each time it is woken, it reads the player's matches and tells what has changed."""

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
from virage_api.lib.problems import ProblemError
from virage_api.lib.waiters import Waiters

MOST_OFFERS = 100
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


_UNSEEN = _Seen()


@dataclass(frozen=True, slots=True)
class NewsStreams:
    matches: MatchRepository
    reader: MatchReader
    credentials: Credentials
    waits: Waits
    waiters: Waiters

    def on_friends_notice(self, notice: str) -> None:
        for player_id in notice.split():
            self.waiters.wake(_friends_topic(player_id))
            self.waiters.wake(player_id)

    async def messages(
        self, request: StrictRequest, caller: Caller, *, changes: bool
    ) -> AsyncGenerator[ServerSentEventMessage, None]:
        def wanted(news: list[News]) -> list[ServerSentEventMessage]:
            kept = (each for each in news if changes or each.type not in _CHANGES)
            return [ServerSentEventMessage(msgspec.json.encode(each), sep=LINE_END) for each in kept]

        async with self.waits.subscription(request, caller.id) as waiter:
            with self.waiters.on(_friends_topic(caller.id)) as friends:
                seen = await self._read(caller.id, {})
                for message in [_OPENING, *wanted([News(NewsType.CHANGED, None), *_waiting(seen)])]:
                    yield message
                try:
                    while not waiter.closed:
                        if not await waiter.wait():
                            yield HEARTBEAT
                            continue
                        await self.credentials.by_hash(caller.token_hash)
                        news = [News(NewsType.FRIENDS, None)] if friends.changed_remotely else []
                        friends.changed_remotely = False
                        before, seen = seen, await self._read(caller.id, seen)
                        for message in wanted([*news, *_between(before, seen)]):
                            yield message
                except ProblemError as error:
                    as_problem(error)  # It is too late for an error status. This logs a store's fault.

    async def _read(self, player_id: str, before: dict[str, _Seen]) -> dict[str, _Seen]:
        # In this order: a match that is joined between the two is then in both lists, rather than in neither.
        offers = await self.matches.tagged(offer_tag(player_id), MOST_OFFERS)
        mine = await self.matches.tagged(player_tag(player_id), MOST_LISTED)
        snapshots = {snapshot.match.id: snapshot for snapshot in reversed([*mine, *offers])}
        for match_id, seen in before.items():
            unfinished = seen.status is not None and not seen.status.ended
            if unfinished and match_id not in snapshots and (archived := await self.matches.find(match_id)):
                snapshots[match_id] = archived
        now = {match_id: self._seen(snapshot, player_id) for match_id, snapshot in snapshots.items()}
        return {match_id: seen for match_id, seen in now.items() if seen.status or seen.offered}

    def _seen(self, snapshot: Snapshot, player_id: str) -> _Seen:
        match = snapshot.match
        occupants = [(seat.player_id, seat.name, seat.bot, seat.away) for seat in match.seats]
        return _Seen(
            status=match.status if player_id in match.player_ids else None,
            offered=self.reader.is_on_offer(match, player_id),
            decision=match.asked_version if snapshot.awaited_player == player_id else None,
            listing=(occupants, snapshot.awaited_player, snapshot.deadline, match.resignations),
        )


def _friends_topic(player_id: str) -> str:
    return f"friends:{player_id}"


def _waiting(seen: dict[str, _Seen]) -> list[News]:
    return [news for news in _between({}, seen) if news.type in (NewsType.INVITED, NewsType.YOUR_TURN)]


def _between(before: dict[str, _Seen], now: dict[str, _Seen]) -> Iterator[News]:
    for match_id in before | now:
        old, new = before.get(match_id, _UNSEEN), now.get(match_id, _UNSEEN)
        if old != new and not (old.status and old.status.ended):
            for kind in list(_happenings(old, new)) or [NewsType.CHANGED]:
                yield News(kind, match_id)


def _happenings(old: _Seen, new: _Seen) -> Iterator[NewsType]:
    if new.offered and not old.offered:
        yield NewsType.INVITED
    if new.status in (Status.PLAYING, Status.FINISHED) and old.status in (None, Status.WAITING):
        yield NewsType.STARTED
    if new.decision is not None and new.decision != old.decision:
        yield NewsType.YOUR_TURN
    if new.status and new.status.ended:
        yield NewsType.ENDED
