"""Shares a contest's matches among workers, and turns what goes wrong in them into forfeits."""

import os
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import SimpleQueue

from virage_bot import faults
from virage_bot.arena.contest import Contest, PlannedMatch
from virage_bot.arena.journal import Journal
from virage_bot.arena.limits import MOST_WORKERS, TIME_OUTS_BEFORE_DROPPING, load_seconds
from virage_bot.arena.referee import Referee
from virage_bot.faults import BotError
from virage_bot.worker import Worker, WorkerDiedError
from virage_engine.arena import MOST_MOVES
from virage_engine.game import Result

_MATCHES_AHEAD = 2000
"""Results are given in order. This many more may be played while one match waits for a slow bot."""


@dataclass(slots=True)
class PlayedMatch:
    planned: PlannedMatch
    absent: list[int]
    """The seats of bots that had been dropped, and so forfeited without playing."""
    faults: dict[int, BotError] = field(default_factory=dict)
    """By seat."""
    result: Result | None = None
    failure: str | None = None
    """Why it has no result, when that is no one bot's fault."""


class Pool:
    """Each worker is driven by a thread, which spends its time waiting for it."""

    def __init__(self, contest: Contest, size: int | None) -> None:
        self.dropped: set[int] = set()
        """The bots that forfeit their matches without playing."""
        self._contest = contest
        self._move_seconds = contest.request.move_seconds
        self._time_outs: Counter[int] = Counter()
        self._have_finished: set[int] = set()
        self._workers: list[Worker[Referee]] = []
        self._idle: SimpleQueue[tuple[Worker[Referee], Journal]] = SimpleQueue()
        for _ in range(min(size or _cores(), contest.size)):
            journal = Journal()
            referee = Referee(contest.game.id, self._move_seconds, journal)
            self._workers.append(Worker(referee, quiet=contest.request.hide_prints))
            self._idle.put((self._workers[-1], journal))
        self._threads = ThreadPoolExecutor(len(self._workers))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def drop_unloadable(self) -> dict[str, BotError]:
        """Load each bot once, and say what stopped those that failed."""
        names = list(dict.fromkeys(self._contest.bots))
        tried = zip(names, self._threads.map(self._try_loading, names), strict=True)
        errors = {name: error for name, error in tried if error}
        self.dropped |= {bot for bot, name in enumerate(self._contest.bots) if name in errors}
        return errors

    def play(self) -> Iterator[PlayedMatch]:
        ahead: deque[Future[PlayedMatch]] = deque()
        for planned in self._contest.matches():
            ahead.append(self._threads.submit(self._play, planned))
            if len(ahead) > _MATCHES_AHEAD:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()

    @contextmanager
    def _worker(self) -> Iterator[tuple[Worker[Referee], Journal]]:
        taken = self._idle.get()
        try:
            yield taken
        finally:
            self._idle.put(taken)

    def _try_loading(self, name: str) -> BotError | None:
        with self._worker() as (worker, _):
            try:
                worker.call(Referee.load, name)
            except BotError as error:
                return error
            except WorkerDiedError as death:
                return faults.from_death(death, load_seconds(self._move_seconds))
        return None

    def _play(self, planned: PlannedMatch) -> PlayedMatch:
        played = PlayedMatch(planned, [seat for seat, bot in enumerate(planned.bots) if bot in self.dropped])
        if len(played.absent) < len(planned.bots):
            with self._worker() as (worker, journal):
                journal.clear()
                for seat in played.absent:
                    journal.add_forfeit(seat)
                while not (played.result or played.failure):
                    self._play_on(played, worker, journal)
        if played.result and not played.faults and not played.absent:
            self._have_finished.update(planned.bots)
        return played

    def _play_on(self, played: PlayedMatch, worker: Worker[Referee], journal: Journal) -> None:
        """To the end of the match, or to its next forfeit."""
        planned, records = played.planned, self._contest.request.records
        try:
            names = self._contest.names(planned.bots)
            played.result = worker.call(Referee.play, planned.number, planned.setup, names, records)
            played.failure = None if played.result else f"The match is still going after {MOST_MOVES} moves."
            return
        except BotError as error:
            fault = error
        except WorkerDiedError as death:
            seconds = load_seconds(self._move_seconds) if journal.loading else self._move_seconds
            fault = faults.from_death(death, seconds)
        seat = journal.asked_seat
        if seat is None or seat in played.faults or seat in played.absent:
            played.failure = "A process died in the middle of a match."
            return
        played.faults[seat] = fault
        journal.add_forfeit(seat)
        bot = planned.bots[seat]
        self._time_outs[bot] += fault.timed_out
        if self._time_outs[bot] >= TIME_OUTS_BEFORE_DROPPING and bot not in self._have_finished:
            self.dropped.add(bot)


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)
