"""One short step of an analysis. It runs in a worker process."""

from msgspec import Struct

FORMAT = 1


class Step(Struct):
    done: int
    """Positions."""
    body: bytes | None
    """The positions so far, and once all are done the finished analysis."""


def advance(packed_log: bytes, step: Step) -> Step:
    raise NotImplementedError
