"""What one seat may see, built field by field from what is public and from its own cards."""

from dataclasses import dataclass
from typing import Any

from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.legality import check_for_conceivable, conceivable_moves
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_classic.score import SideScore
from virage_engine.mille_bornes_classic.state import Ending, Match, Race
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.moves import Refused
from virage_engine.mille_bornes_common.piles import PendingAttack
from virage_engine.seating import check_seat


@dataclass(slots=True)
class SideView(Car):
    """A side's seats, its car in this hand, and its score.

    `rolling` says whether it may lay a distance. `hazard` is the stopping hazard on it.
    `safeties` includes those in `coups_fourres`.
    `distance_cards` and `battle` (hazards and remedies, speed limits included) are oldest first.
    `total` is the sum of `hand_points`, which has its points in each hand that has been scored.
    """

    seats: tuple[int, ...]
    total: int
    hand_points: tuple[int, ...]


@dataclass(slots=True)
class View:
    """A classic match as `seat` sees it, or a spectator when that is null.

    `turn` is the seat to act: during an attack the one that is being asked, and null once `ending` is set.
    `hand` is in the order drawn and includes `drawn`, the card that you drew for this move.
    `refused` is empty unless you are to act. `hand_sizes` is by seat, and `discards` is oldest first.
    `first_seat` started this hand, and the side `extended_by` made its `trip` 1000 km.
    `last_score` is by side, for the latest hand that was scored.
    """

    seat: int | None
    turn: int | None
    hand: tuple[Card, ...] | None
    drawn: Card | None
    refused: tuple[Refused, ...]
    hand_sizes: tuple[int, ...]
    shoe: int
    discards: tuple[Card, ...]
    pending_attack: PendingAttack | None
    hand_number: int
    first_seat: int
    trip: int
    extended_by: int | None
    sides: tuple[SideView, ...]
    last_score: tuple[SideScore, ...] | None
    options: Options
    ending: Ending | None


def view_of(match: Match, seat: int | None) -> View:
    race = match.race
    return View(
        turn=None if match.ending else race.turn,
        hand_sizes=tuple(map(len, race.hands)),
        shoe=len(race.shoe),
        discards=tuple(race.discards),
        pending_attack=race.pending,
        hand_number=match.hand_number,
        first_seat=match.first_seat,
        trip=race.trip,
        extended_by=race.extended_by,
        sides=tuple([_side(match, side) for side in range(len(race.cars))]),
        last_score=match.last_score,
        options=match.options,
        ending=match.ending,
        **seat_fields(match, seat),
    )


def seat_fields(match: Match, seat: int | None) -> dict[str, Any]:
    """The part of a view that depends on who is looking. A partner sees no more than an opponent."""
    race = match.race
    check_seat(seat, len(race.hands))
    acting = seat == race.turn and not match.ending
    return {
        "seat": seat,
        "hand": None if seat is None else tuple(race.hands[seat]),
        "drawn": race.drawn if acting else None,
        "refused": _refused(race) if acting else (),
    }


def _side(match: Match, side: int) -> SideView:
    race, points = match.race, match.hand_points[side]
    car = race.cars[side]
    return SideView(
        car.distance,
        car.rolling,
        car.hazard,
        car.speed_limit,
        car.two_hundreds,
        car.safeties,
        car.coups_fourres,
        car.distance_cards,
        car.battle,
        seats=tuple(range(side, len(race.hands), len(race.cars))),
        total=sum(points),
        hand_points=points,
    )


def _refused(race: Race) -> tuple[Refused, ...]:
    check = check_for_conceivable(race)
    return tuple([Refused(move, reason) for move in conceivable_moves(race) if (reason := check(race, move))])
