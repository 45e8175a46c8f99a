"""The cards in front of a car, and the rules of laying them that both games have."""

from collections.abc import Sequence
from dataclasses import dataclass

from virage_engine.mille_bornes_common.cards import (
    COVERS,
    CURES,
    KM,
    KM200,
    LIMITED_KM,
    MOST_TWO_HUNDREDS,
    SAFETY_FOR,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes_common.moves import Accept, CoupFourre
from virage_engine.mille_bornes_common.refusals import Refusal


@dataclass(frozen=True, slots=True)
class PendingAttack:
    """A hazard from the seat `attacker` that waits for the answer of the car `target`."""

    card: Card
    attacker: int
    target: int


class Piles:
    """The base of each game's car, which is a dataclass with these fields among its own.

    Piles are tuples, oldest card first, so copies and views share them.
    """

    distance: int
    hazard: Card | None
    speed_limit: bool
    two_hundreds: int
    safeties: tuple[Card, ...]
    coups_fourres: tuple[Card, ...]
    distance_cards: tuple[Card, ...]
    battle: tuple[Card, ...]

    @property
    def needs_green_light(self) -> bool:
        """Whether the car can't drive before it gets one, for another reason than a hazard on it."""
        raise NotImplementedError

    @property
    def battle_top(self) -> Card | None:
        """The card to show on the battle pile, with a speed limit in force shown beside it."""
        if self.hazard:
            return self.hazard
        return next((card for card in reversed(self.battle) if card is not SPEED_LIMIT), None)

    def suffers(self, hazard: Card) -> bool:
        return self.speed_limit if hazard is SPEED_LIMIT else self.hazard is hazard

    def suffer(self, hazard: Card) -> None:
        if hazard is SPEED_LIMIT:
            self.speed_limit = True
        else:
            self.hazard = hazard

    def lift(self, hazard: Card) -> None:
        if hazard is SPEED_LIMIT:
            self.speed_limit = False
        else:
            self.hazard = None

    def drive(self, card: Card) -> None:
        self.distance += KM[card]
        self.distance_cards += (card,)
        if card is KM200:
            self.two_hundreds += 1

    def take_hit(self, hazard: Card) -> None:
        self.battle += (hazard,)
        self.suffer(hazard)

    def remedy(self, card: Card) -> None:
        self.battle += (card,)
        self.lift(CURES[card])

    def protect(self, safety: Card) -> tuple[Card, ...]:
        """Lay a safety, and return the hazards that it lifts. They leave the battle pile, to be discarded."""
        self.safeties += (safety,)
        lifted = tuple(hazard for hazard in COVERS[safety] if self.suffers(hazard))
        for hazard in lifted:
            self.lift(hazard)
            latest = max(index for index, card in enumerate(self.battle) if card is hazard)
            self.battle = self.battle[:latest] + self.battle[latest + 1 :]
        return lifted


def why_not_advance(car: Piles, card: Card, goal: int) -> Refusal | None:
    """For a car that has had the green light it needs."""
    if car.hazard:
        return Refusal.STOPPED
    if car.speed_limit and KM[card] > LIMITED_KM:
        return Refusal.SPEED_LIMIT
    if card is KM200 and car.two_hundreds == MOST_TWO_HUNDREDS:
        return Refusal.TWO_HUNDRED_LIMIT
    if car.distance + KM[card] > goal:
        return Refusal.OVERSHOOTS
    return None


def why_not_suffer(target: Piles, hazard: Card) -> Refusal | None:
    """A car bears one stop and one speed limit, unless it has the safety."""
    if SAFETY_FOR[hazard] in target.safeties:
        return Refusal.TARGET_PROTECTED
    if hazard is SPEED_LIMIT:
        return Refusal.TARGET_ALREADY_LIMITED if target.speed_limit else None
    return Refusal.TARGET_ALREADY_STOPPED if target.hazard else None


def why_not_answer(hazard: Card, hand: Sequence[Card], move: object) -> Refusal | None:
    if type(move) is CoupFourre:
        return None if SAFETY_FOR[hazard] in hand else Refusal.NO_MATCHING_SAFETY
    return None if type(move) is Accept else Refusal.MUST_ANSWER_ATTACK
