"""Work that follows the end of a match, such as rating it.

The transaction that archives a match also writes a row for each consumer. A consumer's own transaction deletes its
row, so its work in SQL is done exactly once, whichever process crashes and whichever replicas race. One that fails
is tried again, and holds up neither the others nor the archive.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

import msgspec
import structlog
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.report import MatchReport
from virage_api.domain.history.tables import outbox
from virage_api.lib import metrics
from virage_api.lib.clock import SECOND, Clock, now_ms
from virage_api.storage.sql.database import Database, is_outage

Consumer: TypeAlias = Callable[[AsyncConnection, MatchReport], Awaitable[None]]

RETRY_MS = 5 * SECOND
_SWEEP_ROWS = 100

_THIS_ROW = (outbox.c.match_id == bindparam("of_match")) & (outbox.c.consumer == bindparam("for_consumer"))
_ADD = outbox.insert()
_TAKE = outbox.delete().where(_THIS_ROW).returning(outbox.c.report)
_POSTPONE = outbox.update().where(_THIS_ROW)

log = structlog.get_logger()


class Outbox:
    def __init__(self, database: Database, consumers: Mapping[str, Consumer], clock: Clock = now_ms) -> None:
        """The consumers' names are stored, so they must not change."""
        self._engine = database.engine
        self._consumers = consumers
        self._clock = clock

    async def add(self, connection: AsyncConnection, report: MatchReport) -> None:
        row = {
            "match_id": report.id,
            "report": msgspec.json.encode(report),
            "due_at": self._clock() + RETRY_MS,
        }
        for name in self._consumers:
            await connection.execute(_ADD, row | {"consumer": name})

    async def deliver(self, match_id: str) -> None:
        """Run every consumer that has yet to see this match. It doesn't raise: a failure is left to `sweep`."""
        for name in self._consumers:
            await self._deliver(match_id, name)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(RETRY_MS / SECOND)
            try:
                await self.sweep()
            except Exception as error:
                if not is_outage(error):
                    log.exception("A sweep of the outbox failed, and will be tried again")

    async def sweep(self) -> None:
        """Deliver the rows that a crash or a failure left. Those of a newer replica's consumers are left to it."""
        overdue = select(outbox.c.match_id, outbox.c.consumer).where(
            outbox.c.due_at <= self._clock(), outbox.c.consumer.in_(self._consumers)
        )
        async with self._engine.connect() as connection:
            rows = (await connection.execute(overdue.order_by(outbox.c.due_at).limit(_SWEEP_ROWS))).all()
        for match_id, name in rows:
            if not await self._deliver(match_id, name):
                # It goes to the back, so that it can't crowd out the rows behind it.
                async with self._engine.begin() as connection:
                    later = {"of_match": match_id, "for_consumer": name, "due_at": self._clock() + RETRY_MS}
                    await connection.execute(_POSTPONE, later)

    async def _deliver(self, match_id: str, name: str) -> bool:
        try:
            async with self._engine.begin() as connection:
                if report := await connection.scalar(_TAKE, {"of_match": match_id, "for_consumer": name}):
                    await self._consumers[name](connection, msgspec.json.decode(report, type=MatchReport))
        except Exception as error:
            metrics.FAILED_JOBS.labels("outbox").inc()
            report_failure = log.warning if is_outage(error) else log.exception
            report_failure(
                "Work after a match failed, and will be tried again", consumer=name, match=match_id
            )
            return False
        return True
