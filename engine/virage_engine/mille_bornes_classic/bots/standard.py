"""A careful player's rules of thumb, tried in order."""

from collections.abc import Sequence
from random import Random

from virage_engine.mille_bornes_classic.bots.knowledge import Knowledge
from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.events import Event
from virage_engine.mille_bornes_classic.legality import why_not_hit, why_not_play
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH, Move
from virage_engine.mille_bornes_classic.score import score_hand
from virage_engine.mille_bornes_classic.tables import LONG_TRIP, SHORT_TRIP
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
    SAFETIES,
    SAFETY_FOR,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes_common.finish import fuel, routes
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE, Attack, Discard, Play

EXTENSION_KM = LONG_TRIP - SHORT_TRIP
_FAR_BEHIND_KM = 400
"""A rival that has driven no further is unlikely to take an extended trip."""
_KM_A_DRAW = 10
"""A cautious guess at how far a car gets, for each card that its side has yet to draw."""
_POINTS_A_KM = 4
"""How much a rival's distance adds to its threat, given the bonuses that it leads to."""


class Driver:
    """One decision of the seat to act, when no attack is waiting for an answer."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.hand = known.hand
        self.car = car = known.cars[known.side]
        self.rivals = [rival for rival in known.cars if rival is not car]
        self.left = known.trip - car.distance
        self.distances = (
            [card for card in known.hand if card in KM and not why_not_play(car, card, known.trip)]
            if car.rolling
            else []
        )
        """The distance cards that it may play."""

    def choose(self) -> Move:
        return self._use_a_card() if self.left else EXTEND if self._should_extend() else FINISH

    def _use_a_card(self) -> Move:
        return (
            self._lay_safety()
            or self._complete_trip()
            or self._attack()
            or self._repair()
            or self._drive()
            or self._shed()
        )

    def _should_extend(self) -> bool:
        """Never when finishing wins the match, and always when finishing loses it."""
        known = self.known
        scores = score_hand(
            known.cars, known.totals, trip=known.trip, shoe_empty=not known.shoe, extended_by=None
        )
        best = max(score.total for score in scores)
        return scores[known.side].total < best if best >= known.target_points else self._extension_pays()

    def _extension_pays(self) -> bool:
        """With rivals far behind, distance in reach, and no shutout to lose."""
        known = self.known
        in_reach = sum(fuel(self.car, self.hand)) + _KM_A_DRAW * known.shoe // len(known.cars)
        return in_reach >= EXTENSION_KM and all(0 < rival.distance <= _FAR_BEHIND_KM for rival in self.rivals)

    def _lay_safety(self) -> Play | None:
        for card in self.hand:
            if card in SAFETIES and self._is_time_for(card):
                return Play(card)
        return None

    def _is_time_for(self, safety: Card) -> bool:
        """A safety waits for its coup fourré, unless it is needed now or that chance is running out."""
        known = self.known
        return (
            is_needed(safety, self.car)
            or not any(map(known.unseen, COVERS[safety]))
            or known.shoe <= known.seats
            or may_end_soon(known.cars, known.trip)
        )

    def _complete_trip(self) -> Play | None:
        for card in self.distances:
            if KM[card] == self.left:
                return Play(card)
        return None

    def _attack(self) -> Attack | None:
        known = self.known
        attacks = [
            Attack(card, side)
            for card in self.hand
            if card in HAZARDS
            for side, car in enumerate(known.cars)
            if side != known.side and not why_not_hit(car, card)
        ]
        return max(attacks, key=self._harm) if attacks else None

    def _harm(self, attack: Attack) -> tuple[float, ...]:
        """A stop before a limit, the greatest threat, and the hazard with the fewest remedies left."""
        known = self.known
        return (
            attack.card is not SPEED_LIMIT,
            known.totals[attack.target] + _POINTS_A_KM * known.cars[attack.target].distance,
            -known.unseen(REMEDY_FOR[attack.card]),
            # Among equals, whoever plays soonest: no side is picked on for its number.
            -((attack.target - known.side) % len(known.cars)),
        )

    def _repair(self) -> Play | None:
        for card in remedies_wanted(self.car):
            if card in self.hand:
                return Play(card)
        return None

    def _drive(self) -> Play | None:
        """As far as possible, but along an exact finish if the hand holds one."""
        if not self.distances:
            return None
        route = routes(fuel(self.car, self.hand)).get(self.left, ())
        return Play(max(self.distances, key=lambda card: (KM[card] in route, KM[card])))

    def _shed(self) -> Move:
        card = min(self.hand, key=self.worth)
        return Play(card) if card in SAFETIES else Discard(card)

    def worth(self, card: Card) -> float:
        """Of keeping a card, roughly in kilometres. A dead card is worth 0."""
        if card in KM:
            too_many = card is KM200 and self.hand.count(card) + self.car.two_hundreds > MOST_TWO_HUNDREDS
            return 0 if too_many else self._distance_worth(card)
        if card in CURES:
            return 0 if SAFETY_FOR[CURES[card]] in self.car.safeties else self._remedy_worth(card)
        if card in HAZARDS:
            exposed = any(SAFETY_FOR[card] not in rival.safeties for rival in self.rivals)
            return self._hazard_worth(card) if exposed else 0
        return 1000

    def _distance_worth(self, card: Card) -> float:
        return KM[card] if KM[card] <= self.left else 0

    def _hazard_worth(self, card: Card) -> float:
        return 120

    def _remedy_worth(self, card: Card) -> float:
        hazard, copies = CURES[card], self.hand.count(card)
        if SAFETY_FOR[hazard] in self.hand:
            return 0
        if card is GREEN_LIGHT:
            return 250 / copies
        return 110 / copies**2 if self.known.unseen(hazard) else 0


def remedies_wanted(car: Car) -> list[Card]:
    """The remedies that a car may play, the more urgent first."""
    wanted = [] if car.rolling else [REMEDY_FOR[car.hazard] if car.hazard else GREEN_LIGHT]
    return [*wanted, REMEDY_FOR[SPEED_LIMIT]] if car.speed_limit else wanted


def is_needed(safety: Card, car: Car) -> bool:
    """Whether a safety would do the work of a remedy that the car wants."""
    return any(SAFETY_FOR[CURES[remedy]] is safety for remedy in remedies_wanted(car))


def may_end_soon(cars: Sequence[Car], trip: int) -> bool:
    return any(trip - car.distance <= KM[KM200] for car in cars)


class Standard:
    """Counts cards, holds safeties for a coup fourré, attacks the leader and plans an exact finish."""

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if view.pending_attack:
            return COUP_FOURRE if COUP_FOURRE in moves else ACCEPT
        return Driver(Knowledge.from_view(view)).choose()
