"""What everyone at the table sees happen."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from virage_engine.mille_bornes_common.events import (
    Attacked as Attacked,
    CardEvent,
    CoupFourrePlayed as CoupFourrePlayed,
    Discarded as Discarded,
    Drew as Drew,
    Drove as Drove,
    HazardLanded as HazardLanded,
    Remedied as Remedied,
    SafetyLaid as SafetyLaid,
    Skipped as Skipped,
    Started as Started,
)


class Ending(StrEnum):
    """How a race ended."""

    REACHED_1000 = "reached_1000"
    SHOE_EXHAUSTED = "shoe_exhausted"


@dataclass(slots=True)
class Dealt:
    """Everyone got six cards. `seat` goes first."""

    seat: int
    type: Literal["dealt"] = "dealt"


@dataclass(slots=True)
class Reshuffled:
    """The discards and the distance cards laid, 200s aside, became a new shoe of `cards` cards.

    Every car keeps its distance.
    """

    cards: int
    type: Literal["reshuffled"] = "reshuffled"


@dataclass(slots=True)
class RaceEnded:
    """The race is over."""

    winners: tuple[int, ...]
    reason: str
    type: Literal["race_ended"] = "race_ended"


Event: TypeAlias = Dealt | CardEvent | Reshuffled | RaceEnded
