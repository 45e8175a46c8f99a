"""Processes for work that would hold up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Workers:
    """A bounded pool. Its processes start when first needed, run at a lower priority, and die with the server."""

    def __init__(self, size: int = 1) -> None:
        self._size = size
        self._jobs = 0
        self._pool: ProcessPoolExecutor | None = None

    @property
    def busy(self) -> bool:
        """Whether a new job would wait for more than one other."""
        return self._jobs >= 2 * self._size

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self._size, multiprocessing.get_context("spawn"), _prepare_worker
            )
        pool = self._pool
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, function, *args)
        except BrokenProcessPool:
            if self._pool is pool:  # a worker was killed: the next job gets a new pool
                self._pool = None
            raise
        finally:
            self._jobs -= 1

    def close(self) -> None:
        """Stop at once. No job holds anything that can't be done again."""
        if self._pool is not None:
            processes = list((self._pool._processes or {}).values())  # public only from Python 3.14
            for process in processes:
                process.terminate()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
