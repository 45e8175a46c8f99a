"""Analyses, worked out on request in short steps. A process holds a lease on one for a step, and saves it after.

If that process dies its lease runs out, and the next request, to any replica, carries on from what was saved.
"""

import asyncio
import time
from collections.abc import Callable
from itertools import cycle
from typing import Any

import msgspec
import structlog
from async_lru import alru_cache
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
_MOST_QUEUED = 1000
_POLL_SECONDS = 0.25

log = structlog.get_logger()


class Analyses:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._engine = database.engine
        self._workers = workers
        self._queue: dict[str, AnalysisProgress] = {}
        """By match, with the one that has waited longest for a step first."""
        self._working: asyncio.Task[None] | None = None
        self._result = alru_cache(maxsize=16)(self._read_result)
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
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])

    async def _progress_or_result(self, match_id: str) -> Analysis | AnalysisProgress:
        """How far it has got. If nobody is working on it, this process starts to."""
        columns = *matches.c["game", "rules_version", "moves"], *analyses.c["done", "leased_until"]
        state = select(*columns).outerjoin(analyses)
        async with self._engine.connect() as connection:
            row = (await connection.execute(state.where(matches.c.id == match_id))).first()
        if row is None:
            raise ProblemError(Code.NOT_FOUND, "No finished match has that id.")
        progress = AnalysisProgress(row.done or 0, row.moves + 1)
        if progress.done == progress.total:
            return await self._result(match_id, row.game, row.rules_version)
        if not (game := get_game(row.game, row.rules_version)).has_analysis:
            raise ProblemError(Code.NOT_FOUND, f"{game.name} has no analysis.")
        if match_id in self._failed:  # Said once, so that nobody polls for ever
            self._failed.remove(match_id)
            detail = "The analysis was interrupted. Asking again resumes it."
            raise ProblemError(Code.UNAVAILABLE, detail, retry_after=LEASE_MS // SECOND)
        if (row.leased_until or 0) <= now_ms():
            self._enqueue(match_id, progress)
        return progress

    async def _read_result(self, match_id: str, game: str, rules_version: int) -> Analysis:
        async with self._engine.connect() as connection:
            body = await connection.scalar(select(analyses.c.body).where(analyses.c.match_id == match_id))
        return _analysis(match_id, game, rules_version, positions_of(body))

    def _enqueue(self, match_id: str, progress: AnalysisProgress) -> None:
        self._queue.setdefault(match_id, progress)
        if len(self._queue) > _MOST_QUEUED:  # the longest comes back when it is next asked for
            del self._queue[max(self._queue, key=self._positions_left)]
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    def _positions_left(self, match_id: str) -> int:
        return self._queue[match_id].total - self._queue[match_id].done

    async def _work(self) -> None:
        """Every other step goes to the analysis nearest its end, and the rest to each in turn. So none starves."""
        for nearest in cycle((True, False)):
            if not self._queue:
                return
            match_id = min(self._queue, key=self._positions_left) if nearest else next(iter(self._queue))
            total, done = self._queue[match_id].total, None
            try:
                done = await self._step(match_id, total)
            except Exception:
                log.exception("An analysis failed", match=match_id)
                self._failed.add(match_id)
            self._queue.pop(match_id, None)
            if done is not None and done < total:
                self._queue[match_id] = AnalysisProgress(done, total)

    async def _step(self, match_id: str, total: int) -> int | None:
        """The positions done after it, or None if there is nothing for this process to do."""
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
        if claimed is None or packed is None or claimed.done == total:
            return None
        job = asyncio.create_task(
            self._workers.run_with_retry(advance, packed, Step(claimed.done, claimed.body))
        )
        try:
            while not (await asyncio.wait([job], timeout=LEASE_MS / SECOND / 3))[0]:
                await self._save(match_id, worker, leased_until=now_ms() + LEASE_MS)
        finally:
            job.cancel()
        step = job.result()
        saved = await self._save(match_id, worker, done=step.done, body=step.body, leased_until=0)
        return step.done if saved else None

    async def _save(self, match_id: str, worker: str, **columns: Any) -> bool:
        """False if another process took the work over."""
        mine = analyses.update().where(analyses.c.match_id == match_id, analyses.c.worker == worker)
        async with self._engine.begin() as connection:
            saved = await connection.execute(mine.values(columns))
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
