"""The moves that lay a card or answer an attack."""

from dataclasses import dataclass
from functools import cache
from numbers import Integral
from typing import Annotated, Literal, TypeAlias

from virage_engine.codec import Limits
from virage_engine.game import MalformedMoveError
from virage_engine.mille_bornes_common.cards import HAZARDS, Card

MOST_CARS = 4


def _read_card(move: "Play | Attack | Discard") -> None:
    """Turn a card's name into the card. The rules compare cards with `is`, so a name would be misplayed."""
    try:
        object.__setattr__(move, "card", Card(move.card))
    except ValueError:
        raise MalformedMoveError(f"card: {move.card!r:.40} is not one of {', '.join(Card)}.") from None


def _read_target(attack: "Attack") -> None:
    """NumPy's integers would otherwise reach the state and the events, which then can't be written as JSON."""
    if not isinstance(attack.target, Integral):
        raise MalformedMoveError(f"target: expected the number of a car, got {attack.target!r:.40}.")
    object.__setattr__(attack, "target", int(attack.target))


@dataclass(frozen=True, slots=True)
class Play:
    """Lay a distance, a remedy or a safety in front of you."""

    card: Card
    type: Literal["play"] = "play"

    def __post_init__(self) -> None:
        if type(self.card) is not Card:
            _read_card(self)


@dataclass(frozen=True, slots=True)
class Attack:
    """Play a hazard on the car `target`, an index into the view's `players` or `sides`."""

    card: Card
    target: Annotated[int, Limits(0, MOST_CARS - 1)]
    type: Literal["attack"] = "attack"

    def __post_init__(self) -> None:
        if type(self.card) is not Card:
            _read_card(self)
        if type(self.target) is not int:
            _read_target(self)


@dataclass(frozen=True, slots=True)
class Discard:
    """Throw a card away, face up."""

    card: Card
    type: Literal["discard"] = "discard"

    def __post_init__(self) -> None:
        if type(self.card) is not Card:
            _read_card(self)


@dataclass(frozen=True, slots=True)
class CoupFourre:
    """Answer an attack with the matching safety, and take the turn."""

    type: Literal["coup_fourre"] = "coup_fourre"


@dataclass(frozen=True, slots=True)
class Accept:
    """Let an attack land."""

    type: Literal["accept"] = "accept"


CardMove: TypeAlias = Play | Attack | Discard | CoupFourre | Accept

COUP_FOURRE = CoupFourre()
ACCEPT = Accept()


@dataclass(slots=True)
class Refused:
    """Something that you can't do now with a card that you hold. `reason` is the code of `illegal_move`."""

    move: CardMove
    reason: str


@cache
def uses_of_cards(seat: int, seats: int) -> dict[Card, list[CardMove]]:
    """What the driver of car `seat`, among `seats` cars, might try with each card.

    It is built once for each car, so that listing moves allocates none.
    """
    rivals = [rival for rival in range(seats) if rival != seat]
    uses: dict[Card, list[CardMove]] = {}
    for card in Card:
        uses[card] = [Attack(card, rival) for rival in rivals] if card in HAZARDS else [Play(card)]
        uses[card].append(Discard(card))
    return uses
