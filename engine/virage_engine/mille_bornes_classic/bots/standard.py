"""A careful player's rules of thumb, tried in order."""

from collections.abc import Sequence
from random import Random

from virage_engine.mille_bornes_classic.bots.knowledge import Knowledge
from virage_engine.mille_bornes_classic.events import Event
from virage_engine.mille_bornes_classic.legality import why_not_hit, why_not_play
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH, Move
from virage_engine.mille_bornes_classic.score import score_hand
from virage_engine.mille_bornes_classic.tables import LONG_TRIP
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common.cards import (
    COVERS,
    CURES,
    GREEN_LIGHT,
    HAZARDS,
    KM,
    KM200,
    MOST_TWO_HUNDREDS,
    REMEDY_FOR,
    RIGHT_OF_WAY,
    SAFETIES,
    SAFETY_FOR,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes_common.finish import fuel, routes
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE, Attack, Discard, Play


class Driver:
    """One decision, by rules of thumb."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.hand = known.hand
        self.car = car = known.cars[known.side]
        self.rivals = [rival for rival in known.cars if rival is not car]
        self.left = known.trip - car.distance
        self.playable = [card for card in self.hand if not why_not_play(car, card, known.trip)]

    def choose(self) -> Move:
        if not self.left:
            return EXTEND if self._should_extend() else FINISH
        return (
            self._lay_safety()
            or self._complete_trip()
            or self._attack()
            or self._repair()
            or self._drive()
            or self._shed()
        )

    def _should_extend(self) -> bool:
        known = self.known
        scores = score_hand(known.cars, known.totals, trip=known.trip, shoe_empty=False, extended_by=None)
        best = max(score.total for score in scores)
        if best >= known.target_points:
            return scores[known.side].total < best
        lead = max(rival.distance for rival in self.rivals)
        in_hand = sum(fuel(self.car, self.hand))
        return 0 < lead <= 400 and in_hand + 10 * known.shoe // len(known.cars) >= LONG_TRIP - known.trip

    def _lay_safety(self) -> Move | None:
        for card in self.playable:
            if card in SAFETIES and self._is_time_for(card):
                return Play(card)
        return None

    def _is_time_for(self, safety: Card) -> bool:
        known, car = self.known, self.car
        return (
            any(map(car.suffers, COVERS[safety]))
            or (safety is RIGHT_OF_WAY and not car.rolling and not car.hazard)
            or not any(map(known.unseen, COVERS[safety]))
            or known.shoe <= known.seats
            or any(known.trip - each.distance <= KM[KM200] for each in known.cars)
        )

    def _complete_trip(self) -> Move | None:
        return next((Play(card) for card in self.playable if KM.get(card) == self.left), None)

    def _attack(self) -> Move | None:
        known = self.known
        attacks = [
            Attack(card, side)
            for card in self.hand
            if card in HAZARDS
            for side, car in enumerate(known.cars)
            if side != known.side and not why_not_hit(car, card)
        ]
        return max(attacks, key=self._harm, default=None)

    def _harm(self, attack: Attack) -> tuple[bool, int, int]:
        known = self.known
        threat = known.totals[attack.target] + 4 * known.cars[attack.target].distance
        return attack.card is not SPEED_LIMIT, threat, -known.unseen(REMEDY_FOR[attack.card])

    def _repair(self) -> Move | None:
        remedies = [card for card in self.playable if card in CURES]
        return Play(min(remedies, key=lambda card: CURES[card] is SPEED_LIMIT)) if remedies else None

    def _drive(self) -> Move | None:
        cards = [card for card in self.playable if card in KM]
        route = routes(fuel(self.car, self.hand)).get(self.left, ())
        return Play(max(cards, key=lambda card: (KM[card] in route, KM[card]))) if cards else None

    def _shed(self) -> Move:
        card = min(self.hand, key=self._worth)
        return Play(card) if card in SAFETIES else Discard(card)

    def _worth(self, card: Card) -> float:
        car, copies = self.car, self.hand.count(card)
        if card in KM:
            too_many = card is KM200 and copies + car.two_hundreds > MOST_TWO_HUNDREDS
            return 0 if too_many or KM[card] > self.left else KM[card]
        if card in HAZARDS:
            return 120 * any(SAFETY_FOR[card] not in rival.safeties for rival in self.rivals)
        if card in SAFETIES:
            return 500
        hazard = CURES[card]
        if SAFETY_FOR[hazard] in car.safeties or SAFETY_FOR[hazard] in self.hand:
            return 0
        if card is GREEN_LIGHT:
            return 250 / copies
        return (110 if self.known.unseen(hazard) else 0) / copies**2


class Standard:
    """Counts cards, holds safeties for a coup fourré, attacks the leader and plans an exact finish."""

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if view.pending_attack:
            return COUP_FOURRE if COUP_FOURRE in moves else ACCEPT
        return Driver(Knowledge.from_view(view)).choose()
