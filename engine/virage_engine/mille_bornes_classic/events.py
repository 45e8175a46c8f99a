"""What everyone at the table sees happen."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from virage_engine.mille_bornes_classic.score import SideScore
from virage_engine.mille_bornes_common.events import CardEvent


@dataclass(slots=True)
class Dealt:
    """The table was cleared, the whole deck was shuffled, and everyone got six cards. `seat` goes first."""

    seat: int
    hand_number: int
    type: Literal["dealt"] = "dealt"


@dataclass(slots=True)
class Passed:
    """The first partner to be asked played no coup fourré, so the other one is asked."""

    seat: int
    type: Literal["passed"] = "passed"


@dataclass(slots=True)
class Extended:
    """A player at 700 km made the trip 1000 km for everyone."""

    seat: int
    type: Literal["extended"] = "extended"


@dataclass(slots=True)
class TripCompleted:
    """A player completed their side's trip, of `distance` km."""

    seat: int
    distance: int
    type: Literal["trip_completed"] = "trip_completed"


@dataclass(slots=True)
class HandScored:
    """A hand is over. `sides` is in the order of the view's."""

    hand_number: int
    sides: tuple[SideScore, ...]
    type: Literal["hand_scored"] = "hand_scored"


Event: TypeAlias = Dealt | CardEvent | Passed | Extended | TripCompleted | HandScored
