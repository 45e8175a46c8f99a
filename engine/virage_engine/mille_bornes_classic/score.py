"""What a hand is worth to each side."""

from collections.abc import Sequence
from dataclasses import dataclass

from virage_engine.mille_bornes_common.cards import SAFETIES
from virage_engine.mille_bornes_common.piles import Piles

SAFETY = 100
ALL_SAFETIES = 300
COUP_FOURRE = 300
TRIP = 400
DELAYED_ACTION = 300
SAFE_TRIP = 300
EXTENSION = 200
SHUTOUT = 500


@dataclass(frozen=True, slots=True)
class SideScore:
    """A side's points for one hand, row by row. `points` is their sum, and `total` adds the earlier hands.

    `trip` is for completing the trip, `delayed_action` for doing so after the shoe ran out, and `safe_trip` for
    doing so with no 200. `shutout` is for the other sides that were left at 0 km.
    """

    distance: int
    safeties: int
    all_safeties: int
    coups_fourres: int
    trip: int
    delayed_action: int
    safe_trip: int
    extension: int
    shutout: int
    points: int
    total: int


def points_on_the_table(car: Piles) -> tuple[int, int, int, int]:
    """The first four rows of the score, which a side keeps however the hand ends."""
    laid = len(car.safeties)
    return (
        car.distance,
        SAFETY * laid,
        ALL_SAFETIES * (laid == len(SAFETIES)),
        COUP_FOURRE * len(car.coups_fourres),
    )


def score_hand(
    cars: Sequence[Piles], totals: Sequence[int], *, trip: int, shoe_empty: bool, extended_by: int | None
) -> tuple[SideScore, ...]:
    """For a hand that has ended. `totals` are from before it."""
    left_at_zero = sum(car.distance == 0 for car in cars)
    extension_failed = extended_by is not None and cars[extended_by].distance != trip
    scores = []
    for side, car in enumerate(cars):
        completed = car.distance == trip
        rows = (
            *points_on_the_table(car),
            TRIP * completed,
            DELAYED_ACTION * (completed and shoe_empty),
            SAFE_TRIP * (completed and not car.two_hundreds),
            EXTENSION * (completed if side == extended_by else extension_failed),
            SHUTOUT * left_at_zero * (car.distance > 0),
        )
        scores.append(SideScore(*rows, points=sum(rows), total=totals[side] + sum(rows)))
    return tuple(scores)
