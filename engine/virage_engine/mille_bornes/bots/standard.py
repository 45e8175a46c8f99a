"""A careful player's rules of thumb, tried in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from virage_engine.mille_bornes.bots.finish import fuel, routes
from virage_engine.mille_bornes.bots.unseen import count_unseen
from virage_engine.mille_bornes.cards import (
    COVERS,
    CURES,
    GOAL,
    GREEN_LIGHT,
    HAZARDS,
    KM,
    KM200,
    LIMITED_KM,
    MOST_TWO_HUNDREDS,
    REMEDY_FOR,
    SAFETIES,
    SAFETY_FOR,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes.events import Event
from virage_engine.mille_bornes.moves import ACCEPT, COUP_FOURRE, Attack, Discard, Move, Play
from virage_engine.mille_bornes.state import Car
from virage_engine.mille_bornes.view import View

HOME_STRAIGHT_KM = 200
LAST_ROUNDS = 3


class Standard:
    """Counts cards, keeps safeties for a coup fourré, attacks the leader and plans an exact finish."""

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if view.pending_attack:
            return COUP_FOURRE if COUP_FOURRE in moves else ACCEPT
        assert view.seat is not None
        assert view.hand is not None
        car = view.players[view.seat]
        return Driver(car, view.hand, view.players, count_unseen(view), view.shoe).choose(moves)


@dataclass(slots=True)
class Driver:
    """What a seat knows on its turn."""

    car: Car
    hand: Sequence[Card]
    cars: Sequence[Car]
    unseen: Mapping[Card, int]
    shoe: int

    def choose(self, moves: Sequence[Move]) -> Move:
        playable = [move.card for move in moves if type(move) is Play]
        attacks = [move for move in moves if type(move) is Attack]
        return (
            self._win(playable)
            or self._lay_safety(playable)
            or self._attack(self._on_the_leader(attacks))
            or self._get_going(playable)
            or self._drive(playable)
            or self._attack(attacks)
            or self._spare_move(playable)
        )

    def _win(self, playable: list[Card]) -> Move | None:
        for card in playable:
            if KM.get(card) == GOAL - self.car.distance:
                return Play(card)
        return None

    def _lay_safety(self, playable: list[Card]) -> Move | None:
        """A safety waits for its coup fourré, unless it is needed now or that chance is running out."""
        for card in playable:
            if card in SAFETIES and (
                any(self.car.suffers(hazard) for hazard in COVERS[card])
                or not any(self.unseen.get(hazard) for hazard in COVERS[card])
                or not self.car.started
                or self._last_rounds()
                or any(GOAL - car.distance <= HOME_STRAIGHT_KM for car in self.cars)
            ):
                return Play(card)
        return None

    def _last_rounds(self) -> bool:
        return self.shoe <= LAST_ROUNDS * len(self.cars)

    def _on_the_leader(self, attacks: list[Attack]) -> list[Attack]:
        if not attacks:
            return attacks
        lead = max(car.distance for car in self.cars if car is not self.car)
        return [
            attack
            for attack in attacks
            if (target := self.cars[attack.target]).distance == lead and target.started and not target.hazard
        ]

    def _attack(self, attacks: list[Attack]) -> Move | None:
        """The furthest target, a stop before a limit, and the hazard with the fewest remedies left."""
        if not attacks:
            return None
        seat = next(seat for seat, car in enumerate(self.cars) if car is self.car)
        return max(
            attacks,
            key=lambda attack: (
                self.cars[attack.target].distance,
                attack.card is not SPEED_LIMIT,
                -self.unseen.get(REMEDY_FOR[attack.card], 0),
                # Among equals, whoever plays soonest: no seat is picked on for its number.
                -((attack.target - seat) % len(self.cars)),
            ),
        )

    def _get_going(self, playable: list[Card]) -> Move | None:
        if not self.car.started:
            return Play(GREEN_LIGHT) if GREEN_LIGHT in playable else None
        if self.car.hazard and REMEDY_FOR[self.car.hazard] in playable:
            return Play(REMEDY_FOR[self.car.hazard])
        if REMEDY_FOR[SPEED_LIMIT] in playable and any(
            LIMITED_KM < km <= GOAL - self.car.distance for km in fuel(self.car, self.hand)
        ):
            return Play(REMEDY_FOR[SPEED_LIMIT])
        return None

    def _drive(self, playable: list[Card]) -> Move | None:
        """As far as possible, until the finish is near enough to plan."""
        cards = [card for card in playable if card in KM]
        if not cards:
            return None
        left = GOAL - self.car.distance
        if route := routes(fuel(self.car, self.hand)).get(left):
            cards = [card for card in cards if KM[card] in route] or cards
        elif left <= HOME_STRAIGHT_KM and not self._last_rounds():
            return Play(max(cards, key=lambda card: (self._finishing_draws(card), KM[card])))
        return Play(max(cards, key=KM.__getitem__))

    def _finishing_draws(self, played: Card) -> int:
        """How many unseen cards would complete an exact finish, once `played` is down."""
        kms = list(fuel(self.car, self.hand))
        kms.remove(KM[played])
        totals = routes(tuple(kms))
        left = GOAL - self.car.distance - KM[played]
        return sum(self.unseen.get(card, 0) for card, km in KM.items() if left - km in totals)

    def _spare_move(self, playable: list[Card]) -> Move:
        """With nothing better to do: lift a limit, or shed the card least likely to matter."""
        for card in playable:
            if card in CURES:
                return Play(card)
        card = min(self.hand, key=self._worth_keeping)
        return Play(card) if card in playable else Discard(card)

    def _worth_keeping(self, card: Card) -> float:
        """Roughly in kilometres. A dead card is worth 0."""
        if card in KM:
            return self._distance_worth(card)
        if card in HAZARDS:
            exposed = any(SAFETY_FOR[card] not in car.safeties for car in self.cars if car is not self.car)
            return 0 if not exposed else 60 if card is SPEED_LIMIT else 120
        return 500 if card in SAFETIES else self._remedy_worth(card)

    def _distance_worth(self, card: Card) -> float:
        left = GOAL - self.car.distance
        spare_200s = MOST_TWO_HUNDREDS - self.car.two_hundreds
        if KM[card] > left or (card is KM200 and self.hand.count(card) > spare_200s):
            return 0
        route = routes(fuel(self.car, self.hand)).get(left)
        if route is None:
            return KM[card]
        return 200 if self.hand.count(card) <= route.count(KM[card]) else 10

    def _remedy_worth(self, card: Card) -> float:
        hazard = CURES[card]
        if SAFETY_FOR[hazard] in self.car.safeties or SAFETY_FOR[hazard] in self.hand:
            return 0
        threats, copies = self.unseen.get(hazard, 0), self.hand.count(card)
        if self.car.suffers(hazard):
            if copies == 1:
                return 200
            copies -= 1
        if copies > threats:
            return 0
        return (50 + 15 * threats) * (0.6 if hazard is SPEED_LIMIT else 1) / copies**2
