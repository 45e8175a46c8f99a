"""Keeps out of the server's memory what it needs only to start, or not at all."""

import multiprocessing
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

_UNUSED = ("attr", "attrs", "opentelemetry", "pydantic", "rich", "watchfiles")


@contextmanager
def without_extras() -> Iterator[None]:
    """Our libraries load these 12 MB whenever they are installed, for features that we don't use."""
    hidden = [name for name in _UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


def run_apart(work: Callable[[], None]) -> None:
    """In a child process where that is cheap and safe, so that what it imports goes with it."""
    if sys.platform != "linux":
        work()
        return
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        child.submit(work).result()
