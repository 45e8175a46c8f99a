"""The table as it is drawn. Each game turns its view into a `Table`, and the drawing knows nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle
from virage_client.boards.protocol import Scene
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.moves import Refused
from virage_engine.mille_bornes_common.piles import PendingAttack, Piles


class CardView(Protocol):
    """The fields that both games' views have."""

    seat: int | None
    turn: int | None
    hand: tuple[Card, ...] | None
    drawn: Card | None
    refused: tuple[Refused, ...]
    shoe: int
    discards: tuple[Card, ...]
    pending_attack: PendingAttack | None


View = TypeVar("View", bound=CardView)

Place: TypeAlias = Literal["shoe", "hand", "shown", "battle", "limit", "piles", "safeties", "discards"]


class Flight(NamedTuple):
    """A moving card, and the place where it is now."""

    card: Card | None
    """None for a face-down card."""
    place: Place
    seat: int
    coup_fourre: bool = False


@dataclass(frozen=True, slots=True)
class Table(Generic[View]):
    view: View
    """The game's own, for what only that game shows. An animation leaves its cards as they were."""
    seat: int | None
    turn: int | None
    hand: tuple[Card, ...] | None
    drawn: Card | None
    refused: tuple[Refused, ...]
    shoe: int
    discards: tuple[Card, ...]
    pending_attack: PendingAttack | None
    hand_sizes: tuple[int, ...]
    cars: tuple[Piles, ...]
    """Seats take them in turn, so with fewer cars than seats, partners share one."""
    vehicles: Sequence[Vehicle]
    goal: int
    flight: Flight | None = None

    @classmethod
    def of(
        cls,
        view: View,
        *,
        hand_sizes: tuple[int, ...],
        cars: tuple[Piles, ...],
        vehicles: Sequence[Vehicle],
        goal: int,
    ) -> "Table[View]":
        own_cards = view.hand, view.drawn, view.refused
        centre = view.shoe, view.discards, view.pending_attack
        return cls(view, view.seat, view.turn, *own_cards, *centre, hand_sizes, cars, vehicles, goal)

    def car_number(self, seat: int) -> int:
        return seat % len(self.cars)

    def car_of(self, seat: int) -> Piles:
        return self.cars[self.car_number(seat)]

    def crew(self, car: int) -> range:
        """The seats that drive a car."""
        return range(car, len(self.hand_sizes), len(self.cars))

    def with_car_of(self, seat: int, car: Piles) -> "Table[View]":
        number = self.car_number(seat)
        return replace(self, cars=(*self.cars[:number], car, *self.cars[number + 1 :]))

    def with_more_cards(self, seat: int, count: int) -> "Table[View]":
        sizes = self.hand_sizes
        return replace(self, hand_sizes=(*sizes[:seat], sizes[seat] + count, *sizes[seat + 1 :]))

    def without_card(self, seat: int, card: Card) -> "Table[View]":
        table = self.with_more_cards(seat, -1)
        if seat == self.seat and self.hand and card in self.hand:
            index = self.hand.index(card)
            return replace(table, hand=self.hand[:index] + self.hand[index + 1 :], drawn=None)
        return table


AnyTable: TypeAlias = Table[Any]
TableScene: TypeAlias = Scene[Any, AnyTable, Any]
"""Its `all_views` are tables too."""
