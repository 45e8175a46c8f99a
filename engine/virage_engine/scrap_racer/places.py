"""Where a racer can be, as views and events say it."""

from dataclasses import dataclass
from enum import StrEnum


class Lane(StrEnum):
    GRID = "grid"
    TRACK = "track"
    PIT = "pit"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Place:
    """`space` is 0 on the grid, 1 to 42 on the track, 1 to 5 in the pit, or how far past the finish."""

    lane: Lane
    space: int


class Halt(StrEnum):
    """What ended a movement, when it wasn't simply its last step."""

    STOP = "stop"
    """The construction's Stop space."""
    PIT = "pit"
    """The pit's centre."""
    SCRAP = "scrap"
    """A scrap token ahead that it couldn't pay for."""
    GRID = "grid"
    """Nobody goes back past the grid."""
    HELD = "held"
    """A card can't move a racer that is held on Stop."""
