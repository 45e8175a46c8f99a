"""Puts the matches that a release without a ladder for programs stored on that ladder, oldest first."""

import asyncio

from sqlalchemy import select

from virage_api.domain.failures import log_sweep_failure
from virage_api.domain.history.formats import read_end
from virage_api.domain.history.report import MatchReport
from virage_api.domain.history.tables import archives, matches
from virage_api.domain.matches.damage import DamagedMatchError, decoding
from virage_api.domain.ratings.counting import AWAITS_COUNTING, MatchCounter
from virage_api.storage.sql.database import Database

_SWEEP_SECONDS = 60
"""During an upgrade, replicas of the earlier release go on storing matches."""
_UNDECIDED = matches.c.among_programs.is_(None)
_OLDEST = (
    select(matches.c.id, archives.c.log)
    .join(archives)
    .where(_UNDECIDED, ~AWAITS_COUNTING)
    .order_by(matches.c.ended_at, matches.c.id)
    .limit(20)
)


class EarlierMatches:
    def __init__(self, database: Database) -> None:
        self._engine = database.engine
        self._counter = MatchCounter(database)

    async def run(self) -> None:
        while True:
            try:
                await self.sweep()
            except Exception as error:
                log_sweep_failure(error)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def sweep(self) -> None:
        while True:
            async with self._engine.connect() as connection:
                rows = (await connection.execute(_OLDEST)).all()
            if not rows:
                return
            for match_id, log in rows:
                await self._decide(match_id, await _report_among_programs(match_id, log))

    async def _decide(self, match_id: str, report: MatchReport | None) -> None:
        """Of rival servers, only the first to change its row rates the match."""
        claim = matches.update().where(matches.c.id == match_id, _UNDECIDED).returning(matches.c.voided_at)
        async with self._engine.begin() as connection:
            claimed = (await connection.execute(claim.values(among_programs=report is not None))).first()
            if report and claimed and claimed.voided_at is None:
                await self._counter.rate_only(connection, report)


async def _report_among_programs(match_id: str, log: bytes) -> MatchReport | None:
    try:
        with decoding(match_id):
            match, _ = await asyncio.to_thread(read_end, log)
    except DamagedMatchError:
        return None
    report = MatchReport.of(match, ())
    return report if report.among_programs else None
