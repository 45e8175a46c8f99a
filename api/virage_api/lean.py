"""Keeps out of the server's memory what it needs only to start, or not at all."""

import multiprocessing
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_OPTIONAL = ("attr", "attrs", "opentelemetry", "pydantic", "rich", "watchfiles")
"""Our libraries load these whenever they are installed, for features that we don't use."""
_ORM = ("sqlalchemy.ext.asyncio.scoping", "sqlalchemy.ext.asyncio.session")
"""Their package imports these, and so the whole ORM, for the sake of names that we don't use."""


class _Empty(ModuleType):
    def __getattr__(self, name: str) -> None:
        return None


@contextmanager
def without_extras() -> Iterator[None]:
    """Imports in this block take about 18 MB less."""
    stand_ins: dict[str, Any] = dict.fromkeys(_OPTIONAL)  # None makes an import fail
    stand_ins |= {name: _Empty(name) for name in _ORM}
    hidden = {name: stand_in for name, stand_in in stand_ins.items() if name not in sys.modules}
    sys.modules.update(hidden)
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
