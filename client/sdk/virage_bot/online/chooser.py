"""Asks the bot for its moves. Each decision has a process to itself, so a slow one holds up no other match."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, LifoQueue
from random import Random
from threading import Lock
from typing import Any

from virage_bot import faults
from virage_bot.bots import Bots, ask
from virage_bot.online.pace import Pace
from virage_bot.worker import Worker, WorkerClosedError, WorkerDiedError
from virage_engine.registry import get_game

LOAD_SECONDS = 60
MOST_PROCESSES = 32
_WAIT_FOR_A_PROCESS_SECONDS = 0.25
"""Starting one takes about this long, so a quick bot plays any number of matches in one."""
_LEAST_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Decision:
    game_id: str
    view: Any
    moves: Sequence[Any]
    events: Sequence[Any]
    random: Random


class Chooser:
    """`load` and `choose` raise `BotError`."""

    def __init__(self, bot: str, move_seconds: float) -> None:
        self._bot = bot
        self._move_seconds = move_seconds
        self._threads = ThreadPoolExecutor(MOST_PROCESSES)
        self._workers: list[Worker[Bots]] = []
        self._idle: LifoQueue[Worker[Bots]] = LifoQueue()
        self._growing = Lock()
        self._closed = False
        self._pace = Pace()

    def load(self, game_id: str) -> None:
        """Start the first process, so that a broken bot is found before it takes a seat."""
        worker = self._new_worker()
        self._load(worker, game_id)
        self._idle.put(worker)

    async def choose(self, decision: Decision, seconds_left: float | None) -> Any:
        """Within the time for a move, or within `seconds_left` if that is less."""
        due = None if seconds_left is None else time.monotonic() + seconds_left
        await asyncio.sleep(self._pace.delay(time.monotonic()))
        index = await asyncio.get_running_loop().run_in_executor(self._threads, self._choose, decision, due)
        return decision.moves[index]

    def close(self) -> None:
        with self._growing:
            self._closed = True
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(cancel_futures=True)

    def _choose(self, decision: Decision, due: float | None) -> int:
        worker, seconds = self._take_worker(), self._move_seconds
        try:
            self._load(worker, decision.game_id)
            if due is not None:
                seconds = min(seconds, max(_LEAST_SECONDS, due - time.monotonic()))
            return worker.call(_ask, self._bot, decision, seconds)
        except WorkerDiedError as death:
            raise faults.from_death(death, seconds) from None
        finally:
            self._idle.put(worker)

    def _load(self, worker: Worker[Bots], game_id: str) -> None:
        try:
            worker.call(Bots.load, game_id, self._bot)
        except WorkerDiedError as death:
            raise faults.from_death(death, LOAD_SECONDS) from None

    def _take_worker(self) -> Worker[Bots]:
        with self._growing:  # Of those who wait, one at a time may give up and start a process.
            if self._closed:
                raise WorkerClosedError
            with suppress(Empty):
                return self._idle.get(timeout=_WAIT_FOR_A_PROCESS_SECONDS)
            return self._new_worker()

    def _new_worker(self) -> Worker[Bots]:
        self._workers.append(Worker(Bots(LOAD_SECONDS)))
        return self._workers[-1]


def _ask(bots: Bots, name: str, decision: Decision, seconds: float) -> int:
    entrant = bots.entrant(get_game(decision.game_id), name)
    return ask(entrant, decision.view, decision.moves, decision.events, decision.random, seconds)
