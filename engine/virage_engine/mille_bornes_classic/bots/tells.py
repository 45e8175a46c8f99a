"""What the table alone suggests about a hand that can't be seen."""

from dataclasses import dataclass

from virage_engine.mille_bornes_classic.bots.standard import is_needed, may_end_soon, remedies_wanted
from virage_engine.mille_bornes_classic.legality import why_not_hit
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common.cards import COVERS, CURES, DECK, GREEN_LIGHT, HAND_SIZE, HAZARDS, Card

_TRUST_IN_LAST_MOVER = 0.85
_TRUST_IN_OTHERS = 0.6
"""The table may have changed since they moved."""
_AFTER_A_HAZARD = 0.4
"""A side that let a hazard land had no safety for it then."""
_OVERDUE = 0.15
"""For a safety that most players would have laid by now."""


@dataclass(frozen=True, slots=True)
class Tells:
    unlikely: frozenset[Card]
    """Cards that the seat would have played."""
    trust: float
    """The share of deals that give it none of them."""
    safety_odds: dict[Card, float]
    """How likely it is to hold each safety, where one place in the shoe counts for 1."""


def read_hand(view: View, seat: int) -> Tells:
    seats, car = len(view.hand_sizes), view.sides[seat % len(view.sides)]
    drawn = max(HAND_SIZE, (len(DECK) - view.shoe) / seats)
    if not _has_moved(view, seat):
        return Tells(frozenset(), 0, dict.fromkeys(COVERS, drawn))
    rivals = [side for side in view.sides if side is not car]
    unlikely = {hazard for hazard in HAZARDS if not all(why_not_hit(rival, hazard) for rival in rivals)}
    unlikely.update(remedies_wanted(car))
    if car.battle_top in CURES:  # It may have been repaired just now, with a green light to follow.
        unlikely.discard(GREEN_LIGHT)
    odds = {}
    for safety, hazards in COVERS.items():
        overdue = is_needed(safety, car) or may_end_soon(view.sides, view.trip) or not view.shoe
        was_hit = any(hazard in car.battle for hazard in hazards)
        odds[safety] = drawn * (_OVERDUE if overdue else _AFTER_A_HAZARD if was_hit else 1)
    moved_last = (seat + 1) % seats == view.turn and not view.pending_attack
    return Tells(frozenset(unlikely), _TRUST_IN_LAST_MOVER if moved_last else _TRUST_IN_OTHERS, odds)


def _has_moved(view: View, seat: int) -> bool:
    """Whether enough cards have been used for play to have reached the seat in this hand."""
    used = len(view.discards) + sum(len(side.distance_cards) + len(side.battle) for side in view.sides)
    return used > (seat - view.first_seat) % len(view.hand_sizes)
