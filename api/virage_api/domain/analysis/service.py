"""Analyses, worked out on request by one process at a time, which holds a lease and saves as it goes.

If that process dies its lease runs out, and the next request, to any replica, carries on from what was saved.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import msgspec
import structlog
from sqlalchemy import select

from virage_api.domain.analysis.schemas import Analysis, AnalysisProgress, Mistake, Position, TurningPoint
from virage_api.domain.analysis.tables import analyses
from virage_api.domain.analysis.worker import FORMAT, Step, advance, positions_of
from virage_api.domain.history.tables import archives, matches
from virage_api.lib.clock import SECOND, now_ms
from virage_api.lib.codes import new_id
from virage_api.lib.problems import Code, ProblemError
from virage_api.lib.workers import Workers
from virage_api.storage.sql.database import Database
from virage_engine import analysis
from virage_engine.registry import get_game

LEASE_MS = 10 * SECOND
MOST_AT_ONCE = 4
_POLL_SECONDS = 0.25

log = structlog.get_logger()


class Analyses:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._engine = database.engine
        self._workers = workers
        self._running: dict[str, asyncio.Task[None]] = {}
        self._failed: set[str] = set()

    async def get(
        self, match_id: str, wait: float, unwanted: Callable[[], bool] = lambda: False
    ) -> Analysis | AnalysisProgress:
        """The analysis, or how far it has got after `wait` seconds or once the answer is `unwanted`."""
        give_up = time.monotonic() + wait
        while True:
            found = await self._progress_or_result(match_id)
            if isinstance(found, Analysis) or time.monotonic() >= give_up or unwanted():
                return found
            await asyncio.sleep(_POLL_SECONDS)

    async def close(self) -> None:
        tasks = [*self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _progress_or_result(self, match_id: str) -> Analysis | AnalysisProgress:
        """How far it has got. If nobody is working on it, this process starts to."""
        columns = *matches.c["game", "rules_version", "moves"], *analyses.c["done", "body", "leased_until"]
        state = select(*columns).outerjoin(analyses)
        async with self._engine.connect() as connection:
            row = (await connection.execute(state.where(matches.c.id == match_id))).first()
        if row is None:
            raise ProblemError(Code.NOT_FOUND, "No finished match has that id.")
        progress = AnalysisProgress(row.done or 0, row.moves + 1)
        if progress.done == progress.total:
            return _analysis(match_id, row.game, row.rules_version, positions_of(row.body))
        if not (game := get_game(row.game, row.rules_version)).has_analysis:
            raise ProblemError(Code.NOT_FOUND, f"{game.name} has no analysis.")
        if match_id in self._failed:  # Said once, so that nobody polls for ever
            self._failed.remove(match_id)
            detail = "The analysis was interrupted. Asking again resumes it."
            raise ProblemError(Code.UNAVAILABLE, detail, retry_after=LEASE_MS // SECOND)
        free = (row.leased_until or 0) <= now_ms()
        if free and match_id not in self._running and len(self._running) < MOST_AT_ONCE:
            self._running[match_id] = asyncio.create_task(self._run(match_id, progress.total))
        return progress

    async def _run(self, match_id: str, total: int) -> None:
        try:
            await self._work(match_id, total)
        except Exception:
            log.exception("An analysis failed", match=match_id)
            self._failed.add(match_id)
        finally:
            del self._running[match_id]

    async def _work(self, match_id: str, total: int) -> None:
        worker = new_id()
        lease = {"worker": worker, "leased_until": now_ms() + LEASE_MS}
        claim = (
            self._database.insert(analyses)
            .values(match_id=match_id, format=FORMAT, done=0, total=total, **lease)
            .on_conflict_do_update(
                index_elements=["match_id"], set_=lease, where=analyses.c.leased_until <= now_ms()
            )
            .returning(analyses.c.done, analyses.c.body)
        )
        async with self._engine.begin() as connection:
            claimed = (await connection.execute(claim)).first()
            packed = await connection.scalar(select(archives.c.log).where(archives.c.match_id == match_id))
        if claimed is None or packed is None:
            return
        step = Step(claimed.done, claimed.body)
        while step.done < total:
            job = asyncio.create_task(self._workers.run(advance, packed, step))
            try:
                while not (await asyncio.wait([job], timeout=LEASE_MS / SECOND / 3))[0]:
                    await self._save(match_id, worker)
            finally:
                job.cancel()
            step = job.result()
            if not await self._save(match_id, worker, done=step.done, body=step.body):
                return

    async def _save(self, match_id: str, worker: str, **columns: Any) -> bool:
        """Renew the lease. False if another process took the work over."""
        mine = analyses.update().where(analyses.c.match_id == match_id, analyses.c.worker == worker)
        async with self._engine.begin() as connection:
            saved = await connection.execute(mine.values(leased_until=now_ms() + LEASE_MS, **columns))
        return saved.rowcount == 1


def _analysis(match_id: str, game: str, rules_version: int, positions: list[analysis.Position]) -> Analysis:
    return Analysis(
        id=match_id,
        game=game,
        rules_version=rules_version,
        items=msgspec.convert(positions, list[Position], from_attributes=True),
        turning_points=msgspec.convert(
            analysis.turning_points(positions), list[TurningPoint], from_attributes=True
        ),
        mistakes=msgspec.convert(analysis.costliest(positions), list[Mistake], from_attributes=True),
    )
