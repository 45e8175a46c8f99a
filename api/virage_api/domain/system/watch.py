"""Checks that run whether or not anyone asks, so that the log has the cause of a fault from its start."""

import asyncio
import errno
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from virage_api.domain.failures import warn_if_outage
from virage_api.lib.logs import warn_of
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.live.store import HEARTBEAT_MS, LiveStore

_SPARE_FILES = 8


def require_spare_files() -> None:
    """With none to spare, the event loop drops new connections and says nothing."""
    try:
        with ExitStack() as files:
            for _ in range(_SPARE_FILES):
                files.enter_context(Path(os.devnull).open("rb", buffering=0))
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE):
            warn_of("The process is out of open files: raise `ulimit -n`, or LimitNOFILE", error)
            raise ProblemError(Code.UNAVAILABLE, "The server has too many connections.") from None


async def keep_watch(store: LiveStore) -> None:
    while True:
        with suppress(ProblemError):
            require_spare_files()
        try:
            await store.heartbeat()
        except Exception as error:  # if this loop ended, all later time would count as an outage
            warn_if_outage(error)
        await asyncio.sleep(HEARTBEAT_MS / 1000)
