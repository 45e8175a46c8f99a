"""What everyone at the table sees happen to a card."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from virage_engine.mille_bornes_common.cards import Card


@dataclass(slots=True)
class Drew:
    """A player drew a card, which only they see."""

    seat: int
    type: Literal["drew"] = "drew"


@dataclass(slots=True)
class Started:
    """A player laid a green light to start."""

    seat: int
    card: Card
    type: Literal["started"] = "started"


@dataclass(slots=True)
class Drove:
    """A player laid a distance card. `distance` is their car's new total."""

    seat: int
    card: Card
    distance: int
    type: Literal["drove"] = "drove"


@dataclass(slots=True)
class Attacked:
    """A player aimed a hazard at the car `target`, which has yet to answer."""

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
    """A player laid a safety, which lifted the hazards in `lifted`."""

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
    """A player with an empty hand lost their move."""

    seat: int
    type: Literal["skipped"] = "skipped"


CardEvent: TypeAlias = (
    Drew
    | Started
    | Drove
    | Attacked
    | HazardLanded
    | CoupFourrePlayed
    | Remedied
    | SafetyLaid
    | Discarded
    | Skipped
)
