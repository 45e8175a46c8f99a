"""Which moves the rules allow. The same checks make the list of moves and the reason for each refusal."""

from collections.abc import Callable
from typing import Any

from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH, Extend, Finish, Move
from virage_engine.mille_bornes_classic.state import Race
from virage_engine.mille_bornes_common.cards import (
    CURES,
    GREEN_LIGHT,
    HAZARDS,
    KM,
    RED_LIGHT,
    SAFETIES,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes_common.moves import (
    ACCEPT,
    COUP_FOURRE,
    Attack,
    CardMove,
    Discard,
    Play,
    uses_of_cards,
)
from virage_engine.mille_bornes_common.piles import why_not_advance, why_not_answer, why_not_suffer
from virage_engine.mille_bornes_common.refusals import Refusal


def legal_moves(race: Race) -> list[Move]:
    if may_extend(race):
        return [FINISH, EXTEND]
    check = check_for_conceivable(race)
    return [move for move in conceivable_moves(race) if not check(race, move)]


def check_for_conceivable(race: Race) -> Callable[[Race, Any], Refusal | None]:
    """`why_not`, for `conceivable_moves`. On an ordinary turn they all pass its first checks, which are left out."""
    return why_not if race.over or race.pending or may_extend(race) else _why_not_use


def conceivable_moves(race: Race) -> list[CardMove]:
    """Everything that the seat to act might try with the cards that it holds."""
    if race.pending:
        return [COUP_FOURRE, ACCEPT]
    uses = uses_of_cards(race.side, len(race.cars))
    return [move for card in dict.fromkeys(race.hands[race.turn]) for move in uses[card]]


def may_extend(race: Race) -> bool:
    """Whether the seat to act has just reached the end of a short trip. The end of a long one ends the hand."""
    return race.car.distance == race.trip and not race.over


def usual_answer(race: Race) -> Move:
    """What a player who is asked about an attack plays when time runs out: the coup fourré, if they hold it."""
    return ACCEPT if why_not(race, COUP_FOURRE) else COUP_FOURRE


def why_not(race: Race, move: Move) -> Refusal | None:
    if race.over:
        return Refusal.RACE_OVER
    hand = race.hands[race.turn]
    if race.pending:
        return why_not_answer(race.pending.card, hand, move)
    if isinstance(move, (Finish, Extend)):
        return None if may_extend(race) else Refusal.NO_EXTENSION_NOW
    if may_extend(race):
        return Refusal.MUST_FINISH_OR_EXTEND
    if not isinstance(move, (Play, Attack, Discard)):
        return Refusal.NO_ATTACK_TO_ANSWER
    if move.card not in hand:
        return Refusal.NOT_IN_HAND
    return _why_not_use(race, move)


def _why_not_use(race: Race, move: Play | Attack | Discard) -> Refusal | None:
    """For a card in the hand, on an ordinary turn."""
    if type(move) is Attack:
        return _why_not_attack(race, move)
    return why_not_play(race.car, move.card, race.trip) if type(move) is Play else None


def why_not_play(car: Car, card: Card, trip: int) -> Refusal | None:
    if card in KM:
        return Refusal.NEEDS_GREEN_LIGHT if car.needs_green_light else why_not_advance(car, card, trip)
    if card in HAZARDS:
        return Refusal.NEEDS_TARGET
    if card in SAFETIES:
        return None
    if card is GREEN_LIGHT and not car.rolling:
        return None if car.hazard in (None, RED_LIGHT) else Refusal.STOPPED
    return None if car.suffers(CURES[card]) else Refusal.NOTHING_TO_REMEDY


def _why_not_attack(race: Race, attack: Attack) -> Refusal | None:
    if attack.card not in HAZARDS:
        return Refusal.NOT_A_HAZARD
    if attack.target == race.side or not 0 <= attack.target < len(race.cars):
        return Refusal.NOT_AN_OPPONENT
    return why_not_hit(race.cars[attack.target], attack.card)


def why_not_hit(target: Car, hazard: Card) -> Refusal | None:
    if refusal := why_not_suffer(target, hazard):
        return refusal
    return None if target.rolling or hazard is SPEED_LIMIT else Refusal.TARGET_NOT_ROLLING
