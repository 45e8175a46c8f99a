"""Puts Tiny Race in the engine's registry: in this process, or in a `virage` command."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from virage_engine import registry

TINY_RACE = "tiny-race"
MODULES = {1: "tests.tiny_game.v1", 2: "tests.tiny_game.v2"}
NEWEST = max(MODULES)
NEWEST_VARIABLE = "VIRAGE_TEST_TINY_RACE_VERSION"


def register(newest: int = NEWEST) -> None:
    """Register every rules version up to `newest`."""
    registry.register(TINY_RACE, {version: name for version, name in MODULES.items() if version <= newest})


@contextmanager
def registered(newest: int = NEWEST) -> Iterator[None]:
    """For the engine and the client. `virage_api` reads the registry on import, so a server needs `program`."""
    register(newest)
    try:
        yield
    finally:
        registry.unregister(TINY_RACE)


def program(newest: int = NEWEST) -> list[str]:
    """The `virage` command with Tiny Race, as in `VirageServer(folder, program=program())`."""
    script = Path(__file__).with_name("command.py")
    return ["env", f"{NEWEST_VARIABLE}={newest}", sys.executable, "-P", str(script)]
