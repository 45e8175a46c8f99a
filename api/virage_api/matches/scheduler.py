"""Acting on stored deadlines: bots' turns, clocks, idle matches and archiving.

The process that stores a deadline also sets a timer for it. Every process sweeps the store for deadlines that
are overdue, which is how they outlive their process. Acting twice is harmless, since a write checks its version.
"""

import asyncio

import structlog

from virage_api import metrics
from virage_api.clock import MINUTE, SECOND
from virage_api.live.store import LiveStore, Queue, StoreUnavailableError
from virage_api.matches.archiver import Archiver
from virage_api.matches.bots import STAND_IN_BOT, Bots
from virage_api.matches.draft import Draft
from virage_api.matches.snapshot import Snapshot
from virage_api.matches.table import By
from virage_api.matches.tables import Tables
from virage_api.sql.database import is_outage

_SWEEP_SECONDS = 0.5
_GRACE_MS = SECOND // 2
"""How long a sweep leaves a deadline to the process that set it."""
_RETRY_MS = 5 * SECOND
_MOST_JOBS = {Queue.DEADLINES: 500, Queue.ARCHIVE: 20}

log = structlog.get_logger()


class Scheduler:
    def __init__(self, tables: Tables, store: LiveStore, bots: Bots, archiver: Archiver) -> None:
        self._tables = tables
        self._store = store
        self._bots = bots
        self._archiver = archiver
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._jobs: dict[Queue, dict[str, asyncio.Task[None]]] = {queue: {} for queue in Queue}

    async def run(self) -> None:
        self._tables.on_commit.append(self._set_timer)
        try:
            while True:
                try:
                    await self.sweep()
                except StoreUnavailableError:
                    pass
                except Exception:  # if this loop ended, so would every long clock
                    log.exception("A sweep failed, and will be tried again")
                await asyncio.sleep(_SWEEP_SECONDS)
        finally:
            self._tables.on_commit.remove(self._set_timer)
            jobs = [job for queue in self._jobs.values() for job in queue.values()]
            for timer in self._timers.values():
                timer.cancel()
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)

    async def sweep(self) -> None:
        now = self._tables.clock()
        for queue, jobs in self._jobs.items():
            if (room := _MOST_JOBS[queue] - len(jobs)) > 0:
                for match_id in await self._store.claim(queue, now - _GRACE_MS, now + _RETRY_MS, room):
                    self._begin(queue, match_id)

    def _set_timer(self, snapshot: Snapshot) -> None:
        match_id, delay_ms = snapshot.table.id, snapshot.due - self._tables.clock()
        if timer := self._timers.pop(match_id, None):
            timer.cancel()
        if delay_ms < MINUTE:
            queue = Queue.ARCHIVE if snapshot.table.ended else Queue.DEADLINES
            seconds = (delay_ms + 2) / SECOND if delay_ms > 0 else 0  # a timer may fire a millisecond early
            self._timers[match_id] = asyncio.get_running_loop().call_later(
                seconds, self._fire, queue, match_id
            )

    def _fire(self, queue: Queue, match_id: str) -> None:
        del self._timers[match_id]
        self._begin(queue, match_id)

    def _begin(self, queue: Queue, match_id: str) -> None:
        jobs = self._jobs[queue]
        if match_id not in jobs and len(jobs) < _MOST_JOBS[queue]:  # otherwise a sweep finds it later
            jobs[match_id] = asyncio.create_task(self._job(queue, match_id))

    async def _job(self, queue: Queue, match_id: str) -> None:
        try:
            await (self._archiver.flush_match if queue is Queue.ARCHIVE else self._act)(match_id)
        except Exception as error:
            metrics.FAILED_JOBS.labels(queue).inc()
            if isinstance(error, StoreUnavailableError) or is_outage(error):
                log.warning(
                    "A store is away, so a job will be tried again", queue=queue.value, match=match_id
                )
            else:
                log.exception("A job failed, and will be tried again", queue=queue.value, match=match_id)
        finally:
            del self._jobs[queue][match_id]

    async def _act(self, match_id: str) -> None:
        while snapshot := await self._tables.live(match_id):
            if snapshot.table.ended or snapshot.due > self._tables.clock():
                return
            if await self._tables.commit(await self._overdue(snapshot)):
                return

    async def _overdue(self, snapshot: Snapshot) -> Draft:
        seat, table = snapshot.to_act, snapshot.table
        if seat is None or not snapshot.moves_when_due:
            draft = Draft(snapshot, self._tables.clock())
            draft.abandon()
            return draft
        driven = snapshot.is_driven(seat)
        if snapshot.interrupt and not driven:
            move = snapshot.interrupt.default
        else:
            move = await self._bots.choose(snapshot, table.seats[seat].bot or STAND_IN_BOT)
        draft = Draft(snapshot, self._tables.clock())
        if not driven and not snapshot.interrupt:
            draft.time_out(seat)
        draft.play(seat, move, By.BOT if driven else By.TIMEOUT, table.version)
        return draft
