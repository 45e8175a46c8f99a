"""Runs `virage-bot` as its users do, in a folder of their own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

from tests.support.servers import eventually

VIRAGE_BOT = [sys.executable, "-P", "-m", "virage_bot"]
_runs = count()


def environment(folder):
    """Token files stay in `folder`."""
    return os.environ | {"XDG_DATA_HOME": str(folder / "data"), "HOME": str(folder), "TMPDIR": str(folder)}


def virage_bot(folder, *words):
    command = [*VIRAGE_BOT, *map(str, words)]
    return subprocess.run(
        command, cwd=folder, env=environment(folder), capture_output=True, text=True, timeout=120
    )


class Running:
    def __init__(self, folder, command):
        self._log = folder / f"printed-{next(_runs)}.txt"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env=environment(folder), stdout=log, stderr=log
            )

    @property
    def printed(self):
        return self._log.read_text()

    def wait_for(self, text, times=1):
        eventually(lambda: self.printed.count(text) >= times or self.process.poll() is not None, 60)
        assert self.printed.count(text) >= times, self.printed
        return self.printed

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(folder, *words, program=VIRAGE_BOT):
    started = Running(folder, [*program, *map(str, words)])
    try:
        yield started
    finally:
        started.kill()
        print(started.printed)  # pytest shows it if the test fails
