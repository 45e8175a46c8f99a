from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from virage_engine.codec import Limits
from virage_engine.mille_bornes.cards import MAX_SEATS, Card


@dataclass(frozen=True, slots=True)
class Play:
    """Lay a distance, a remedy or a safety in front of you."""

    card: Card
    type: Literal["play"] = "play"


@dataclass(frozen=True, slots=True)
class Attack:
    """Play a hazard on the seat `target`, who is then asked to answer."""

    card: Card
    target: Annotated[int, Limits(0, MAX_SEATS - 1)]
    type: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class Discard:
    """Throw a card away, face up."""

    card: Card
    type: Literal["discard"] = "discard"


@dataclass(frozen=True, slots=True)
class CoupFourre:
    """Answer an attack with the matching safety, and take the turn."""

    type: Literal["coup_fourre"] = "coup_fourre"


@dataclass(frozen=True, slots=True)
class Accept:
    """Let an attack land."""

    type: Literal["accept"] = "accept"


Move: TypeAlias = Play | Attack | Discard | CoupFourre | Accept

COUP_FOURRE = CoupFourre()
ACCEPT = Accept()
