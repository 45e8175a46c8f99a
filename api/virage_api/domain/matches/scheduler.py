"""Acting on stored deadlines: bots' turns, clocks, idle matches and archiving.

The process that stores a deadline also sets a timer for it. In case that process dies, every process sweeps the
store for overdue deadlines. Acting twice is harmless, since a write checks its version.
"""

import asyncio
from collections.abc import Sequence

from virage_api.domain.failures import log_job_failure, log_sweep_failure
from virage_api.domain.matches.archiver import Archiver
from virage_api.domain.matches.bots import STAND_IN_BOT, Bots, BotsBusyError
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.outages import with_time_given_back
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import By
from virage_api.lib.clock import MINUTE, SECOND
from virage_api.storage.live.batcher import Batcher
from virage_api.storage.live.store import LiveStore, Outage, Queue

_SWEEP_SECONDS = 0.5
_GRACE_MS = SECOND // 2
"""How long a sweep leaves a deadline to the process that set it."""
_RETRY_MS = 5 * SECOND
_MOST_JOBS = {Queue.DEADLINES: 500, Queue.ARCHIVE: 20}


class Scheduler:
    def __init__(self, matches: MatchRepository, store: LiveStore, bots: Bots, archiver: Archiver) -> None:
        self._matches = matches
        self._store = store
        self._bots = bots
        self._archiver = archiver
        self._outages = Batcher(self._latest_outages)
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._jobs: dict[Queue, dict[str, asyncio.Task[None]]] = {queue: {} for queue in Queue}

    async def run(self) -> None:
        self._matches.on_commit.append(self._set_timer)
        try:
            while True:
                try:
                    await self.sweep()
                except Exception as error:  # if this loop ended, so would every long clock
                    log_sweep_failure(error)
                await asyncio.sleep(_SWEEP_SECONDS)
        finally:
            self._matches.on_commit.remove(self._set_timer)
            jobs = [job for queue in self._jobs.values() for job in queue.values()]
            for timer in self._timers.values():
                timer.cancel()
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)

    async def sweep(self) -> None:
        now = self._matches.clock()
        for queue, jobs in self._jobs.items():
            if (room := _MOST_JOBS[queue] - len(jobs)) > 0:
                for match_id in await self._store.claim(queue, now - _GRACE_MS, now + _RETRY_MS, room):
                    self._start_job(queue, match_id)

    def _set_timer(self, snapshot: Snapshot) -> None:
        match_id, delay_ms = snapshot.match.id, snapshot.due - self._matches.clock()
        if timer := self._timers.pop(match_id, None):
            timer.cancel()
        if delay_ms < MINUTE:
            queue = Queue.ARCHIVE if snapshot.match.ended else Queue.DEADLINES
            seconds = (delay_ms + 2) / SECOND if delay_ms > 0 else 0  # a timer may fire a millisecond early
            self._timers[match_id] = asyncio.get_running_loop().call_later(
                seconds, self._fire, queue, match_id
            )

    def _fire(self, queue: Queue, match_id: str) -> None:
        del self._timers[match_id]
        self._start_job(queue, match_id)

    def _start_job(self, queue: Queue, match_id: str) -> None:
        jobs = self._jobs[queue]
        if match_id not in jobs and len(jobs) < _MOST_JOBS[queue]:  # otherwise a sweep finds it later
            jobs[match_id] = asyncio.create_task(self._job(queue, match_id))

    async def _job(self, queue: Queue, match_id: str) -> None:
        try:
            await (self._archiver.archive_if_ended if queue is Queue.ARCHIVE else self._act_on_deadline)(
                match_id
            )
        except BotsBusyError:
            pass  # The deadline is still stored, so a sweep finds it.
        except Exception as error:
            log_job_failure(error, queue.value, match_id)
        finally:
            del self._jobs[queue][match_id]

    async def _act_on_deadline(self, match_id: str) -> None:
        while snapshot := await self._matches.live(match_id):
            if snapshot.match.ended or snapshot.due > self._matches.clock():
                return
            if await self._matches.commit(await self._edit_when_due(snapshot)):
                return

    async def _latest_outages(self, askers: Sequence[None]) -> list[list[Outage]]:
        """By a heartbeat of its own, since an outage may have ended a moment ago."""
        return [await self._store.heartbeat()] * len(askers)

    async def _edit_when_due(self, snapshot: Snapshot) -> MatchEdit:
        seat, match = snapshot.to_act, snapshot.match
        a_bot_moves = seat is not None and snapshot.moves_when_due and snapshot.is_server_played(seat)
        if not a_bot_moves and (later := with_time_given_back(snapshot, await self._outages.submit(None))):
            edit = MatchEdit(snapshot, self._matches.clock())
            edit.match = later
            return edit
        if seat is None or not snapshot.moves_when_due:
            edit = MatchEdit(snapshot, self._matches.clock())
            edit.abandon()
            return edit
        server_played = snapshot.is_server_played(seat)
        if snapshot.interrupt and not server_played:
            move = snapshot.interrupt.default
        else:
            move = await self._bots.choose(snapshot, match.seats[seat].bot or STAND_IN_BOT)
        edit = MatchEdit(snapshot, self._matches.clock())
        if not server_played and not snapshot.interrupt:
            edit.time_out(seat)
        edit.play(seat, move, By.BOT if server_played else By.TIMEOUT, match.version)
        return edit
