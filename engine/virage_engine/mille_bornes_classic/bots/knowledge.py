"""What a seat knows when it is to move, whether from its view or in an imagined hand."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.state import Race
from virage_engine.mille_bornes_classic.tables import deck_for
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.unseen import unseen_cards


@dataclass(slots=True)
class Knowledge:
    side: int
    cars: Sequence[Car]
    hand: Sequence[Card]
    unseen: Callable[[Card], int]
    """How many of a card are in the shoe or in another hand, a partner's included."""
    shoe: int
    seats: int
    trip: int
    totals: Sequence[int]
    target_points: int

    @classmethod
    def from_view(cls, view: View) -> Self:
        return cls(
            (view.seat or 0) % len(view.sides),
            view.sides,
            view.hand or (),
            count_unseen(view).__getitem__,
            view.shoe,
            len(view.hand_sizes),
            view.trip,
            [side.total for side in view.sides],
            view.options.target_points,
        )

    @classmethod
    def from_race(cls, race: Race, totals: Sequence[int], target_points: int) -> Self:
        """The same for the seat to act, without the cost of building its view."""
        seat, hands = race.turn, race.hands
        unseen = sum(hands[:seat] + hands[seat + 1 :], race.shoe).count
        return cls(
            race.side,
            race.cars,
            hands[seat],
            unseen,
            len(race.shoe),
            len(hands),
            race.trip,
            totals,
            target_points,
        )


def count_unseen(view: View) -> dict[Card, int]:
    copies = _copies(len(view.hand_sizes))
    return unseen_cards(copies, view.sides, view.discards, view.hand or (), view.pending_attack)


@cache
def _copies(seats: int) -> dict[Card, int]:
    return dict(Counter(deck_for(seats)))
