"""The notifications that remain to be sent: a row for each subscription, match and kind of call.

A later turn replaces the row of the one before. A row stays once it is done with, so adding the same call again
changes nothing. A process claims a row by moving it to a later time, at which another takes it if the first has died.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.tables import tokens
from virage_api.domain.history.report import MatchReport
from virage_api.domain.matches.snapshot import IDLE_MS
from virage_api.domain.notifications.calls import Call, Kind
from virage_api.domain.notifications.tables import push_outbox, subscriptions
from virage_api.lib.clock import DAY, SECOND, Clock
from virage_api.storage.sql.database import Database
from virage_engine.texts import Language

PUSH_CONSUMER = "push"
CLAIM_MS = 20 * SECOND
_KEPT_MS = IDLE_MS + DAY
_RESULT_DELAY_MS = SECOND
"""Time for every replica to report who saw the end at the table."""

_KEY = tuple_(*push_outbox.primary_key)


class Device(NamedTuple):
    """A subscription."""

    id: str
    endpoint: str
    p256dh: bytes
    auth: bytes
    language: Language
    host: str


class Push(NamedTuple):
    call: Call
    device: Device
    failures: int


class PushOutbox:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._engine = database.engine
        self._clock = clock

    async def subscribed(self, player_ids: Collection[str]) -> set[str]:
        async with self._engine.connect() as sql:
            return set(await _subscriptions_of(sql, player_ids))

    async def add(self, calls: Sequence[Call]) -> None:
        async with self._engine.begin() as sql:
            await self._add(sql, calls, self._clock())

    async def add_results(self, sql: AsyncConnection, report: MatchReport) -> None:
        """A consumer of history's outbox. Those who resigned know how it ended for them."""
        if report.result:
            players = [seat.player_id for seat in report.seats if seat.player_id and not seat.resigned]
            calls = [Call(player_id, report.id, Kind.ENDED) for player_id in players]
            await self._add(sql, calls, self._clock() + _RESULT_DELAY_MS)

    async def _add(self, sql: AsyncConnection, calls: Sequence[Call], due_at: int) -> None:
        devices = await _subscriptions_of(sql, {call.player_id for call in calls}, keep=True)
        fresh = {"created_at": self._clock(), "due_at": due_at, "failures": 0}
        rows = [
            {
                "subscription_id": device,
                "match_id": call.match_id,
                "kind": call.kind,
                "occasion": call.occasion,
            }
            | fresh
            for call in sorted(calls)
            for device in devices[call.player_id]
        ]
        if rows:
            insert = self._database.insert(push_outbox)
            upsert = insert.on_conflict_do_update(
                index_elements=list(push_outbox.primary_key),
                set_={"occasion": insert.excluded.occasion} | fresh,
                where=push_outbox.c.occasion < insert.excluded.occasion,
            )
            await sql.execute(upsert, rows)

    async def claim(self, limit: int) -> list[Push]:
        now = self._clock()
        due = (
            select(*push_outbox.primary_key)
            .join(subscriptions)
            .where(push_outbox.c.due_at <= now, subscriptions.c.paused_until <= now)
            .order_by(push_outbox.c.due_at)
            .limit(limit)
            .correlate(None)
        )
        claim = update(push_outbox).where(_KEY.in_(due.with_for_update(of=push_outbox, skip_locked=True)))
        async with self._engine.begin() as sql:
            if (await sql.execute(due)).first() is None:  # an idle server takes no write lock
                return []
            rows = (await sql.execute(claim.values(due_at=now + CLAIM_MS).returning(push_outbox))).all()
            found = await sql.execute(
                select(tokens.c.player_id, *subscriptions.c[Device._fields])
                .join_from(subscriptions, tokens)
                .where(subscriptions.c.id.in_({row.subscription_id for row in rows}))
            )
        owners = {row.id: (row.player_id, Device(*row[1:])) for row in found}
        return [
            Push(Call(owner[0], row.match_id, Kind(row.kind), row.occasion), owner[1], row.failures)
            for row in rows
            if (owner := owners.get(row.subscription_id))
        ]

    async def finish(self, push: Push) -> None:
        async with self._engine.begin() as sql:
            await sql.execute(update(push_outbox).where(_row_of(push)).values(due_at=None))

    async def retry(self, push: Push, delay_ms: int) -> None:
        later = {"due_at": self._clock() + delay_ms, "failures": push.failures + 1}
        async with self._engine.begin() as sql:
            await sql.execute(update(push_outbox).where(_row_of(push)).values(later))

    async def pause(self, push: Push, delay_ms: int) -> None:
        """Send nothing to its device for a while, and then this first."""
        device = update(subscriptions).where(subscriptions.c.id == push.device.id)
        async with self._engine.begin() as sql:
            await sql.execute(device.values(paused_until=self._clock() + delay_ms))
            await sql.execute(update(push_outbox).where(_row_of(push)).values(due_at=self._clock()))

    async def forget(self, device: Device) -> None:
        async with self._engine.begin() as sql:
            await sql.execute(delete(subscriptions).where(subscriptions.c.id == device.id))

    async def purge(self) -> None:
        """By now, the turns that these rows were for have passed."""
        async with self._engine.begin() as sql:
            await sql.execute(delete(push_outbox).where(push_outbox.c.created_at < self._clock() - _KEPT_MS))


def _row_of(push: Push) -> ColumnElement[bool]:
    """Unless a later call has replaced it."""
    call, row = push.call, push_outbox.c
    same_key = (
        (row.subscription_id == push.device.id) & (row.match_id == call.match_id) & (row.kind == call.kind)
    )
    return same_key & (row.occasion == call.occasion)


async def _subscriptions_of(
    sql: AsyncConnection, player_ids: Collection[str], *, keep: bool = False
) -> defaultdict[str, list[str]]:
    """By player. With `keep`, none can be deleted until the transaction ends."""
    query = (
        select(tokens.c.player_id, subscriptions.c.id)
        .join(subscriptions)
        .where(tokens.c.player_id.in_(player_ids))
    )
    if keep:
        query = query.with_for_update(of=subscriptions, read=True, key_share=True)
    found = defaultdict(list)
    for player_id, subscription_id in await sql.execute(query):
        found[player_id].append(subscription_id)
    return found
