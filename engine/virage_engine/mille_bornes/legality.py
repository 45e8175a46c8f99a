"""Which moves the rules allow. The same checks make the list of moves and the reason for each refusal."""

from virage_engine.mille_bornes.cards import (
    CURES,
    GOAL,
    GREEN_LIGHT,
    HAZARDS,
    KM,
    SAFETIES,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes.moves import (
    ACCEPT,
    COUP_FOURRE,
    Attack,
    Discard,
    Move,
    Play,
)
from virage_engine.mille_bornes.refusals import Refusal
from virage_engine.mille_bornes.state import Car, Race
from virage_engine.mille_bornes_common.moves import uses_of_cards as uses_of_cards
from virage_engine.mille_bornes_common.piles import why_not_advance, why_not_answer, why_not_suffer


def legal_moves(race: Race) -> list[Move]:
    if race.ending or race.pending:
        return [move for move in conceivable_moves(race) if not why_not(race, move)]
    uses, may_discard = uses_of_cards(race.turn, len(race.cars)), not _must_play(race)
    moves: list[Move] = []
    for card in dict.fromkeys(race.hands[race.turn]):
        for move in uses[card]:
            if type(move) is Discard:
                legal = may_discard
            else:
                legal = not (
                    _why_not_attack(race, move) if type(move) is Attack else why_not_play(race, card)
                )
            if legal:
                moves.append(move)
    return moves


def conceivable_moves(race: Race) -> list[Move]:
    """Everything that the seat to act might try with the cards that it holds."""
    if race.pending:
        return [COUP_FOURRE, ACCEPT]
    uses = uses_of_cards(race.turn, len(race.cars))
    moves: list[Move] = []
    for card in dict.fromkeys(race.hands[race.turn]):
        moves += uses[card]
    return moves


def usual_answer(race: Race) -> Move:
    """What the target of an attack plays when time runs out: the coup fourré, if they hold it."""
    return ACCEPT if why_not(race, COUP_FOURRE) else COUP_FOURRE


def why_not(race: Race, move: Move) -> Refusal | None:
    if race.ending:
        return Refusal.RACE_OVER
    if race.pending:
        return why_not_answer(race.pending.card, race.hands[race.turn], move)
    hand = race.hands[race.turn]
    if type(move) is Discard:
        if move.card not in hand:
            return Refusal.NOT_IN_HAND
        return Refusal.MUST_PLAY if _must_play(race) else None
    if type(move) is Play:
        return why_not_play(race, move.card) if move.card in hand else Refusal.NOT_IN_HAND
    if type(move) is Attack:
        return _why_not_attack(race, move) if move.card in hand else Refusal.NOT_IN_HAND
    return Refusal.NO_ATTACK_TO_ANSWER


def why_not_play(race: Race, card: Card) -> Refusal | None:
    car = race.cars[race.turn]
    if card in KM:
        return why_not_drive(car, card)
    if card in HAZARDS:
        return Refusal.NEEDS_TARGET
    if card in SAFETIES:
        return None if car.started or race.options.open_start else Refusal.NEEDS_GREEN_LIGHT
    if not car.started:
        return None if card is GREEN_LIGHT else Refusal.NEEDS_GREEN_LIGHT
    return None if car.suffers(CURES[card]) else Refusal.NOTHING_TO_REMEDY


def why_not_drive(car: Car, card: Card) -> Refusal | None:
    return why_not_advance(car, card, GOAL) if car.started else Refusal.NEEDS_GREEN_LIGHT


def _why_not_attack(race: Race, attack: Attack) -> Refusal | None:
    if attack.card not in HAZARDS:
        return Refusal.NOT_A_HAZARD
    if attack.target == race.turn or not 0 <= attack.target < len(race.cars):
        return Refusal.NOT_AN_OPPONENT
    if not (race.cars[race.turn].started or race.options.open_start):
        return Refusal.NEEDS_GREEN_LIGHT
    return why_not_hit(race.cars[attack.target], attack.card)


def why_not_hit(target: Car, hazard: Card) -> Refusal | None:
    if refusal := why_not_suffer(target, hazard):
        return refusal
    return None if target.started or hazard is SPEED_LIMIT else Refusal.TARGET_NOT_STARTED


def _must_play(race: Race) -> bool:
    """Whether a move rules out a strict discard. A safety is never forced, so it doesn't count."""
    return race.options.strict_discard and any(
        why_not(race, move) is None
        for move in conceivable_moves(race)
        if type(move) is Attack or (type(move) is Play and move.card not in SAFETIES)
    )
