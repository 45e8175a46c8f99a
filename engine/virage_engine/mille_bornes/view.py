"""What one seat may see, built field by field from what is public and from its own hand."""

from dataclasses import dataclass, field
from typing import Any

from virage_engine.mille_bornes.cards import DISTANCE_CARDS, KM, Card
from virage_engine.mille_bornes.events import Ending
from virage_engine.mille_bornes.legality import conceivable_moves, why_not
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes.state import Car, PendingAttack, Race
from virage_engine.mille_bornes_common.moves import Refused as Refused
from virage_engine.seating import check_seat


@dataclass(slots=True)
class PlayerView(Car):
    """What lies in front of a player.

    `hazard` is the stopping hazard on them. `safeties` includes those in `coups_fourres`.
    `distance_cards` and `battle` (hazards and remedies, speed limits included) are oldest first.
    After a reshuffle, `distance_cards` has only the 200s and what was laid since.
    """

    hand_size: int


@dataclass(slots=True)
class View:
    """A race of Mille Bornes as `seat` sees it, or a spectator when that is null.

    `turn` is the seat to act: during an attack its target, and null once `ending` is set.
    `hand` is in the order drawn and includes `drawn`, the card that you drew for this move.
    `refused` is empty unless you are to act. `discards` is oldest first.
    `shoe_distance_at_most` counts the distance cards that you have not seen, up to the size of the shoe.
    `reshuffles_left` is how many more times an empty shoe will be refilled.
    """

    seat: int | None
    turn: int | None
    hand: tuple[Card, ...] | None
    drawn: Card | None
    refused: tuple[Refused, ...]
    shoe: int
    shoe_distance_at_most: int
    discards: tuple[Card, ...]
    pending_attack: PendingAttack | None
    players: tuple[PlayerView, ...]
    options: Options
    ending: Ending | None
    # By keyword only, so that a subclass may still add fields that have no default.
    reshuffles_left: int = field(default=0, kw_only=True)


def view_of(race: Race, seat: int | None) -> View:
    return View(
        turn=None if race.ending else race.turn,
        shoe=len(race.shoe),
        discards=tuple(race.discards),
        pending_attack=race.pending,
        players=tuple(map(_player, race.cars, race.hands)),
        options=race.options,
        ending=race.ending,
        reshuffles_left=race.reshuffles_left,
        **seat_fields(race, seat),
    )


def seat_fields(race: Race, seat: int | None) -> dict[str, Any]:
    """The part of a view that depends on who is looking."""
    check_seat(seat, len(race.hands))
    hand = None if seat is None else tuple(race.hands[seat])
    acting = seat == race.turn and not race.ending
    return {
        "seat": seat,
        "hand": hand,
        "drawn": race.drawn if acting else None,
        "refused": _refused(race) if acting else (),
        "shoe_distance_at_most": min(len(race.shoe), _unseen_distance(race, hand or ())),
    }


def _player(car: Car, hand: list[Card]) -> PlayerView:
    return PlayerView(
        car.pawn,
        car.distance,
        car.started,
        car.hazard,
        car.speed_limit,
        car.two_hundreds,
        car.safeties,
        car.coups_fourres,
        car.distance_cards,
        car.battle,
        len(hand),
    )


def _refused(race: Race) -> tuple[Refused, ...]:
    return tuple(
        [Refused(move, reason) for move in conceivable_moves(race) if (reason := why_not(race, move))]
    )


def _unseen_distance(race: Race, hand: tuple[Card, ...]) -> int:
    seen = len([card for card in (*hand, *race.discards) if card in KM])
    for car in race.cars:
        seen += len(car.distance_cards)
    return DISTANCE_CARDS - seen
