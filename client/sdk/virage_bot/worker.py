"""A process for bots to run in, so that nothing a bot does can hang or end the command.

The time limit is `faulthandler`'s. Its watchdog is a C thread that needs neither signals nor the interpreter's lock,
so on every system it ends a loop that catches all exceptions, or that never comes back from C.
"""

import faulthandler
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Concatenate, Generic, ParamSpec, TypeVar

Service = TypeVar("Service")
Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")

# The only method that Windows has, and the only safe one beside threads.
PROCESSES = multiprocessing.get_context("spawn")

_dump_file = -1
"""In a worker: the descriptor to which `faulthandler` writes the stack."""


class WorkerDiedError(Exception):
    """The process ended during a call. `dump` is what `faulthandler` wrote, if anything."""

    def __init__(self, exit_code: int, dump: str) -> None:
        super().__init__(exit_code, dump)
        self.exit_code = exit_code
        self.dump = dump

    @property
    def timed_out(self) -> bool:
        return self.dump.startswith("Timeout")


class WorkerClosedError(Exception):
    """The command is ending."""


class Worker(Generic[Service]):
    """Calls the methods of a copy of `service`, in a process that starts when needed and again after it dies.

    One thread at a time may `call`, and any may `close`. What the process prints goes to standard error, or
    nowhere if it is `quiet`.
    """

    def __init__(self, service: Service, *, quiet: bool = False) -> None:
        self._service = service
        self._quiet = quiet
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._folder = tempfile.TemporaryDirectory(prefix="virage-bot-", ignore_cleanup_errors=True)
        self._dump = Path(self._folder.name, "stack")

    def call(
        self,
        method: Callable[Concatenate[Service, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Raises what the method raises, or `WorkerDiedError`."""
        process, pipe = self._start()
        try:
            pipe.send((method, args, kwargs))
            if pipe not in wait([pipe, process.sentinel]):
                raise EOFError
            answer: Answer | Exception = pipe.recv()
        except (EOFError, OSError):
            raise self._after_death() from None
        if not isinstance(answer, Exception):
            return answer
        raise answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._running:
                self._running[0].kill()
                self._running[0].join()
            self._folder.cleanup()

    def _start(self) -> tuple[BaseProcess, Connection]:
        with self._lock:
            if self._closed:
                raise WorkerClosedError
            if self._running is None:
                self._dump.write_bytes(b"")
                ours, theirs = PROCESSES.Pipe()
                process = PROCESSES.Process(
                    target=_serve, args=(theirs, self._service, self._dump, self._quiet)
                )
                process.start()
                theirs.close()
                self._running = process, ours
            return self._running

    def _after_death(self) -> Exception:
        with self._lock:
            if self._closed or self._running is None:
                return WorkerClosedError()
            (process, pipe), self._running = self._running, None
            process.join(1)  # For its own exit code. If it has only closed the pipe, it is still there.
            process.kill()
            process.join()
            pipe.close()
            return WorkerDiedError(process.exitcode or 0, self._dump.read_text("ascii", "replace"))


def within(seconds: float | None, work: Callable[[], Answer]) -> Answer:
    """In a worker: do the work, and end the process if it takes longer."""
    if seconds is None:
        return work()
    faulthandler.dump_traceback_later(seconds, exit=True, file=_dump_file)
    try:
        return work()
    finally:
        faulthandler.cancel_dump_traceback_later()


def _serve(pipe: Connection, service: object, dump: Path, quiet: bool) -> None:
    global _dump_file
    _dump_file = os.open(dump, os.O_WRONLY)
    faulthandler.enable(_dump_file)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which then ends its workers.
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)  # What a bot prints stays out of the JSON.
    sys.stdout = sys.stderr
    with suppress(EOFError, OSError):
        while True:
            method, args, kwargs = pipe.recv()
            try:
                answer = method(service, *args, **kwargs)
            except Exception as error:
                answer = error
            pipe.send(answer)
    os._exit(0)  # The command was killed. A thread that a bot left running must not keep this process.
