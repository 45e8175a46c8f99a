"""A match as it stands, secrets and all."""

from dataclasses import dataclass, replace
from enum import StrEnum

from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_classic.score import SideScore
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.piles import PendingAttack
from virage_engine.rng import Rng


class Ending(StrEnum):
    """How a match ended."""

    TARGET_REACHED = "target_reached"
    HAND_LIMIT = "hand_limit"


@dataclass(slots=True)
class Race:
    """One hand, from its deal to its score."""

    cars: list[Car]
    """One for each side."""
    hands: list[list[Card]]
    """The cards that each seat holds."""
    shoe: list[Card]
    """The next card to be drawn is the last."""
    discards: list[Card]
    trip: int
    turn: int
    """The seat to act: during an attack, the one that is being asked."""
    drawn: Card | None = None
    """What was drawn for the move now being chosen."""
    pending: PendingAttack | None = None
    extended_by: int | None = None
    """The side that called the extension."""
    over: bool = False

    @property
    def side(self) -> int:
        """The side to act."""
        return self.turn % len(self.cars)

    @property
    def car(self) -> Car:
        """The car of the side to act."""
        return self.cars[self.turn % len(self.cars)]

    def copy(self) -> "Race":
        return Race(
            [car.copy() for car in self.cars],
            [hand.copy() for hand in self.hands],
            self.shoe.copy(),
            self.discards.copy(),
            self.trip,
            self.turn,
            self.drawn,
            self.pending,
            self.extended_by,
            self.over,
        )


@dataclass(slots=True)
class Match:
    options: Options
    rng: Rng
    race: Race
    """The hand in play or, once the match has ended, the last one."""
    hand_number: int
    first_seat: int
    """The seat that started this hand."""
    hand_points: tuple[tuple[int, ...], ...]
    """For each side, its points in each hand that has been scored."""
    last_score: tuple[SideScore, ...] | None = None
    ending: Ending | None = None
    retired: tuple[int, ...] = ()
    """The sides that have given up. They drive on, but their points neither win nor end the match."""

    @property
    def totals(self) -> list[int]:
        return [sum(points) for points in self.hand_points]

    def copy(self) -> "Match":
        return replace(self, rng=self.rng.copy(), race=self.race.copy())
