"""What everyone at the table sees happen."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from virage_engine.mille_bornes.cards import Card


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
class Drew:
    """A player drew a card, which only they see."""

    seat: int
    type: Literal["drew"] = "drew"


@dataclass(slots=True)
class Started:
    """A player laid their first green light."""

    seat: int
    card: Card
    type: Literal["started"] = "started"


@dataclass(slots=True)
class Drove:
    """A player laid a distance card. `distance` is their new total."""

    seat: int
    card: Card
    distance: int
    type: Literal["drove"] = "drove"


@dataclass(slots=True)
class Attacked:
    """A player aimed a hazard at `target`, who has yet to answer."""

    seat: int
    card: Card
    target: int
    type: Literal["attacked"] = "attacked"


@dataclass(slots=True)
class HazardLanded:
    """The victim, `seat`, accepted the attack."""

    seat: int
    card: Card
    attacker: int
    type: Literal["hazard_landed"] = "hazard_landed"


@dataclass(slots=True)
class CoupFourrePlayed:
    """The victim, `seat`, answered `hazard` with the safety `card`, which also lifted `lifted`."""

    seat: int
    card: Card
    hazard: Card
    attacker: int
    lifted: tuple[Card, ...]
    type: Literal["coup_fourre_played"] = "coup_fourre_played"


@dataclass(slots=True)
class Remedied:
    """A player lifted `hazard` with the remedy `card`."""

    seat: int
    card: Card
    hazard: Card
    type: Literal["remedied"] = "remedied"


@dataclass(slots=True)
class SafetyLaid:
    """A player laid a safety, which lifted the hazards in `lifted`, and moves again."""

    seat: int
    card: Card
    lifted: tuple[Card, ...]
    type: Literal["safety_laid"] = "safety_laid"


@dataclass(slots=True)
class Discarded:
    """A player threw a card away."""

    seat: int
    card: Card
    type: Literal["discarded"] = "discarded"


@dataclass(slots=True)
class Skipped:
    """A player with an empty hand lost their move. It happens only with `play_out`."""

    seat: int
    type: Literal["skipped"] = "skipped"


@dataclass(slots=True)
class RaceEnded:
    """The race is over."""

    winners: tuple[int, ...]
    reason: str
    type: Literal["race_ended"] = "race_ended"


Event: TypeAlias = (
    Dealt
    | Drew
    | Started
    | Drove
    | Attacked
    | HazardLanded
    | CoupFourrePlayed
    | Remedied
    | SafetyLaid
    | Discarded
    | Skipped
    | RaceEnded
)
