"""A race as it stands, secrets and all."""

from dataclasses import dataclass

from virage_engine.mille_bornes.cards import Card, Pawn
from virage_engine.mille_bornes.events import Ending
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes_common.piles import PendingAttack as PendingAttack, Piles
from virage_engine.rng import Rng


@dataclass(slots=True)
class Car(Piles):
    """What lies in front of a player, for all to see."""

    pawn: Pawn
    distance: int
    started: bool
    hazard: Card | None
    speed_limit: bool
    two_hundreds: int
    safeties: tuple[Card, ...]
    coups_fourres: tuple[Card, ...]
    distance_cards: tuple[Card, ...]
    battle: tuple[Card, ...]

    @staticmethod
    def on_the_grid(pawn: Pawn) -> "Car":
        return Car(pawn, 0, False, None, False, 0, (), (), (), ())

    @property
    def needs_green_light(self) -> bool:
        return not self.started

    def remedy(self, card: Card) -> None:
        Piles.remedy(self, card)
        self.started = True

    def copy(self) -> "Car":
        return Car(
            self.pawn,
            self.distance,
            self.started,
            self.hazard,
            self.speed_limit,
            self.two_hundreds,
            self.safeties,
            self.coups_fourres,
            self.distance_cards,
            self.battle,
        )


@dataclass(slots=True)
class Race:
    options: Options
    cars: list[Car]
    hands: list[list[Card]]
    shoe: list[Card]
    """The next card to be drawn is the last."""
    distance_in_shoe: int
    """Kept in step with the shoe, since every turn asks."""
    discards: list[Card]
    turn: int
    """The seat to act: during an attack, its target."""
    drawn: Card | None = None
    """What was drawn for the move now being chosen."""
    pending: PendingAttack | None = None
    ending: Ending | None = None
    retired: tuple[int, ...] = ()
    """The seats that have given up. They drive on, but can neither win nor end the race at 1000 km."""
    reshuffles_left: int = 0
    rng: Rng | None = None
    """The match's stream, kept only in a race that reshuffles."""

    def copy(self) -> "Race":
        return Race(
            self.options,
            [car.copy() for car in self.cars],
            [hand.copy() for hand in self.hands],
            self.shoe.copy(),
            self.distance_in_shoe,
            self.discards.copy(),
            self.turn,
            self.drawn,
            self.pending,
            self.ending,
            self.retired,
            self.reshuffles_left,
            self.rng and self.rng.copy(),
        )
