"""A careful player's rules of thumb, tried in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from virage_engine.mille_bornes.bots.finish import fuel, routes
from virage_engine.mille_bornes.bots.reshuffles import cards_to_return
from virage_engine.mille_bornes.bots.unseen import count_unseen
from virage_engine.mille_bornes.cards import (
    COVERS,
    CURES,
    GOAL,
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
from virage_engine.mille_bornes_common.finish import finishing_draws

HOME_STRAIGHT_KM = 200
LAST_ROUNDS = 3


@dataclass(slots=True)
class Driver:
    """What a seat knows on its turn, and what it makes of it."""

    seat: int
    cars: Sequence[Car]
    car: Car
    hand: Sequence[Card]
    playable: list[Card]
    attacks: list[Attack]
    may_wait: bool
    """Whether it may discard though it could play."""
    unseen: Callable[[Card], int]
    """How many of a card may yet turn up, from another hand, the shoe or a reshuffle."""
    shoe: int
    """Counting the cards that a reshuffle will add."""

    @classmethod
    def seeing(cls, view: View, moves: Sequence[Move]) -> Self:
        seat, unseen, returning = view.seat or 0, count_unseen(view), cards_to_return(view, view.players)
        for card in returning:
            unseen[card] += 1
        return cls(
            seat,
            view.players,
            view.players[seat],
            view.hand or (),
            [move.card for move in moves if type(move) is Play],
            [move for move in moves if type(move) is Attack],
            not view.options.strict_discard,
            unseen.__getitem__,
            view.shoe + len(returning),
        )

    def choose(self) -> Move:
        if not (self.playable or self.attacks):
            return self._spare_move()
        return (
            self._at_once()
            or self._attack(self._on_the_leader())
            or self._get_going()
            or self._drive()
            or self._attack(self.attacks)
            or self._spare_move()
        )

    def _at_once(self) -> Move | None:
        """The winning card, or a safety whose time has come."""
        for card in self.playable:
            if KM.get(card) == GOAL - self.car.distance:
                return Play(card)
        for card in self.playable:
            if card in SAFETIES and self._is_time_for(card):
                return Play(card)
        return None

    def _is_time_for(self, safety: Card) -> bool:
        """A safety waits for its coup fourré, unless it is needed now or that chance is running out."""
        return (
            any(map(self.car.suffers, COVERS[safety]))
            or not any(map(self.unseen, COVERS[safety]))
            or not self.car.started
            or self._last_rounds()
            or any(GOAL - car.distance <= HOME_STRAIGHT_KM for car in self.cars)
        )

    def _last_rounds(self) -> bool:
        return self.shoe <= LAST_ROUNDS * len(self.cars)

    def _on_the_leader(self) -> list[Attack]:
        if not self.attacks:
            return []
        lead = max([car.distance for car in self.cars if car is not self.car])
        return [
            attack
            for attack in self.attacks
            if (target := self.cars[attack.target]).distance == lead and target.started and not target.hazard
        ]

    def _attack(self, attacks: list[Attack]) -> Move | None:
        """The furthest target, a stop before a limit, and the hazard with the fewest remedies left."""
        if not attacks:
            return None
        return max(
            attacks,
            key=lambda attack: (
                self.cars[attack.target].distance,
                attack.card is not SPEED_LIMIT,
                -self.unseen(REMEDY_FOR[attack.card]),
                # Among equals, whoever plays soonest: no seat is picked on for its number.
                -((attack.target - self.seat) % len(self.cars)),
            ),
        )

    def _get_going(self) -> Move | None:
        """Start, lift a stop, or lift a limit that holds a card back."""
        end_of_limit = REMEDY_FOR[SPEED_LIMIT]
        for card in self.playable:
            if card in CURES and card is not end_of_limit:
                return Play(card)
        if end_of_limit in self.playable and any(
            LIMITED_KM < km <= GOAL - self.car.distance for km in fuel(self.car, self.hand)
        ):
            return Play(end_of_limit)
        return None

    def _drive(self) -> Play | None:
        """As far as possible, until the finish is near enough to plan."""
        cards = [card for card in self.playable if card in KM]
        if not cards:
            return None
        if route := self._route():
            cards = [card for card in cards if KM[card] in route] or cards
        elif GOAL - self.car.distance <= HOME_STRAIGHT_KM and not self._last_rounds():
            return Play(max(cards, key=lambda card: (self._finishing_draws(KM[card]), KM[card])))
        return Play(max(cards, key=KM.__getitem__))

    def _route(self) -> tuple[int, ...] | None:
        """The distances in hand that end on exactly 1000."""
        return routes(fuel(self.car, self.hand)).get(GOAL - self.car.distance)

    def _finishing_draws(self, driven: int) -> int:
        """How many unseen cards would complete an exact finish, after a card of `driven` km, or none for 0."""
        kms = list(fuel(self.car, self.hand))
        if driven:
            kms.remove(driven)
        return finishing_draws(tuple(kms), GOAL - self.car.distance - driven, self.unseen)

    def _spare_move(self) -> Move:
        """With nothing better to do: lift a limit, or shed the card least likely to matter."""
        for card in self.playable:
            if card in CURES:
                return Play(card)
        card = self.least_useful()[0]
        return Play(card) if card in self.playable else Discard(card)

    def least_useful(self) -> list[Card]:
        """The different cards in hand, the first to shed first."""
        route = self._route()
        return sorted(dict.fromkeys(self.hand), key=lambda card: self._worth(card, route))

    def _worth(self, card: Card, route: tuple[int, ...] | None) -> float:
        """Roughly in kilometres. A dead card is worth 0."""
        if card in KM:
            return self._distance_worth(card, route)
        if card in CURES:
            return self._remedy_worth(card)
        if card in HAZARDS:
            exposed = any(SAFETY_FOR[card] not in car.safeties for car in self.cars if car is not self.car)
            return self._attack_worth(card) if exposed else 0
        return 500

    def _distance_worth(self, card: Card, route: tuple[int, ...] | None) -> float:
        if self.car.distance + KM[card] > GOAL:
            return 0
        if card is KM200 and self.hand.count(card) + self.car.two_hundreds > MOST_TWO_HUNDREDS:
            return 0
        if route is None:
            return KM[card]
        return 200 if self.hand.count(card) <= route.count(KM[card]) else 10

    def _remedy_worth(self, card: Card) -> float:
        hazard = CURES[card]
        if SAFETY_FOR[hazard] in self.car.safeties or SAFETY_FOR[hazard] in self.hand:
            return 0
        spares = self.hand.count(card) - self.car.suffers(hazard)
        if not spares:
            return 200
        threats = self.unseen(hazard)
        return 0 if spares > threats else self._cover_worth(hazard, threats) / spares**2

    def _attack_worth(self, hazard: Card) -> float:
        return 60 if hazard is SPEED_LIMIT else 120

    def _cover_worth(self, hazard: Card, threats: int) -> float:
        """Of one remedy in reserve, with that many of its hazard unseen."""
        return (50 + 15 * threats) * (0.6 if hazard is SPEED_LIMIT else 1)


class Standard:
    """Counts cards, keeps safeties for a coup fourré, attacks the leader and plans an exact finish."""

    driver = Driver

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if view.pending_attack:
            return COUP_FOURRE if COUP_FOURRE in moves else ACCEPT
        return self.driver.seeing(view, moves).choose()
