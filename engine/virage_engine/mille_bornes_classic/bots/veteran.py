"""The expert's rules of thumb. Where the standard bot tries moves in order, these weigh one against another."""

from operator import itemgetter

from virage_engine.mille_bornes_classic.bots.knowledge import Knowledge
from virage_engine.mille_bornes_classic.bots.standard import EXTENSION_KM, Driver, remedies_wanted
from virage_engine.mille_bornes_classic.bots.style import Style, tuned
from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.moves import Move
from virage_engine.mille_bornes_classic.tables import LONG_TRIP
from virage_engine.mille_bornes_common.cards import (
    COVERS,
    CURES,
    DECK,
    GREEN_LIGHT,
    KM,
    KM25,
    KM200,
    LIMITED_KM,
    RIGHT_OF_WAY,
    SAFETIES,
    SAFETY_FOR,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes_common.finish import finishing_draws, fuel, routes
from virage_engine.mille_bornes_common.moves import Attack, Discard, Play

_PLANNING_KM = 400
"""Within this distance of the finish, a card is judged by the finishes that it leaves open."""
_KEEPING_ROUTE = 150
"""For a card of an exact finish that is in hand, and against any other."""
_LEAVING_ZERO = 200
"""For the first distance card, which averts a shutout."""
_REMEDY = 200
_COMPLETING = 1000
_WAITING_ROUNDS = 2
"""The longest that it puts off the finish for the shoe to run out."""
_AMPLE_SHOE = 30


class Veteran(Driver):
    def __init__(self, known: Knowledge, style: Style | None = None) -> None:
        super().__init__(known)
        self.style = style or tuned()
        self.fuel = fuel(self.car, self.hand)
        self.route = routes(self.fuel).get(self.left, ())

    def _use_a_card(self) -> Move:
        merit, move = max(self._options(), key=itemgetter(0))
        for card in self.hand:
            if card in SAFETIES and (merit == _COMPLETING or self._comes_before(card, move)):
                return Play(card)
        return move

    def _options(self) -> list[tuple[float, Move]]:
        """The moves worth a thought, each with its merit. It discards only if no play is worth making."""
        options: list[tuple[float, Move]] = [
            (self._driving_merit(card), Play(card)) for card in dict.fromkeys(self.distances)
        ]
        if attack := self._attack():
            options.append((self._attacking_merit(attack), attack))
        if remedy := self._repair():
            options.append((_REMEDY, remedy))
        if not any(merit > 0 for merit, _ in options):
            card = min(dict.fromkeys(self.hand), key=self.worth)
            options.append((-self.style.waiting * self.worth(card), Discard(card)))
        return options

    # Driving

    def _driving_merit(self, card: Card) -> float:
        style, car, km = self.style, self.car, KM[card]
        if km == self.left:
            return -_COMPLETING if self._awaits_empty_shoe() else _COMPLETING
        merit: float = km + _LEAVING_ZERO * (not car.distance)
        if self.route:
            merit += _KEEPING_ROUTE if km in self.route else -_KEEPING_ROUTE
        elif self.left <= _PLANNING_KM and self.known.shoe:
            after = list(self.fuel)
            after.remove(km)
            unseen = self.known.unseen
            gained = finishing_draws(tuple(after), self.left - km, unseen) - finishing_draws(
                self.fuel, self.left, unseen
            )
            merit += style.a_finishing_draw * gained
            merit -= style.spending_last_25 * (card is KM25 and km not in after)
        if card is KM200 and not car.two_hundreds and self.left in routes(self.fuel[self.fuel.count(km) :]):
            merit -= style.safe_trip
        return merit

    def _awaits_empty_shoe(self) -> bool:
        """Completing the trip after the shoe has run out earns more."""
        known = self.known
        return 0 < known.shoe <= _WAITING_ROUNDS * known.seats and not any(
            map(self._could_finish, self.rivals)
        )

    def _could_finish(self, rival: Car) -> bool:
        return rival.rolling and self.known.trip - rival.distance in KM.values()

    def _extension_pays(self) -> bool:
        style, leader = self.style, max(self.rivals, key=lambda rival: rival.distance)
        safeties = len(self.car.safeties) + len(SAFETIES.intersection(self.hand)) - len(leader.safeties)
        merit = (
            style.extension
            + style.extension_a_km * min(sum(self.fuel), EXTENSION_KM)
            + style.extension_route * (EXTENSION_KM in routes(self.fuel))
            + style.extension_a_card * min(self.known.shoe, _AMPLE_SHOE)
            + style.extension_rival_stopped * (not leader.rolling)
            + style.extension_a_safety * safeties
            - style.extension_rival_km * leader.distance
            - style.extension_shutout * sum(not rival.distance for rival in self.rivals)
        )
        return merit > 0

    # Attack and defence

    def _harm(self, attack: Attack) -> tuple[float, ...]:
        stops, threat, *others = super()._harm(attack)
        return stops, threat, -self._coup_risk(attack.card), *others

    def _attacking_merit(self, attack: Attack) -> float:
        style = self.style
        if attack.card is not SPEED_LIMIT:
            merit = style.attack
        else:
            merit = style.limit_attack if self.known.cars[attack.target].rolling else style.idle_limit
        return merit - style.coup_risk * self._coup_risk(attack.card)

    def _coup_risk(self, hazard: Card) -> float:
        """The chance that a rival side holds the safety, if everyone keeps the ones that they draw."""
        known = self.known
        if not known.unseen(SAFETY_FOR[hazard]):
            return 0
        drawn = len(DECK) - known.shoe
        return drawn / len(known.cars) / (len(DECK) - drawn / known.seats)

    def _comes_before(self, safety: Card, move: Move) -> bool:
        """Whether to give up the hope of a coup fourré, and lay a safety rather than make that move."""
        style, car = self.style, self.car
        threats = sum(map(self.known.unseen, COVERS[safety]))
        if not threats or move == Discard(safety):
            return True
        merit = -style.holding - style.holding_a_threat * threats
        if type(move) is Discard:
            merit += self.worth(move.card)
        for remedy in remedies_wanted(car):
            if SAFETY_FOR[CURES[remedy]] is safety and remedy not in self.hand:
                merit += style.safety_against_limit if CURES[remedy] is SPEED_LIMIT else style.safety_needed
                merit += style.holding_a_threat * 2 * (safety is RIGHT_OF_WAY)
        stopping = type(move) is Attack and move.card is not SPEED_LIMIT
        if not stopping and any(map(self._could_finish, self.rivals)):
            merit += style.safety_at_risk
        return merit > 0

    # What to keep

    def _distance_worth(self, card: Card) -> float:
        style, km, copies = self.style, KM[card], self.hand.count(card)
        if km > self.left:
            return km / 2 if self.known.trip < LONG_TRIP else 0
        in_hand = sum(self.fuel)
        worth = km - style.glut * in_hand + style.two_hundred * (card is KM200)
        if self.route:
            worth += style.on_route if copies <= self.route.count(km) else style.off_route
        if copies == 1 and km <= LIMITED_KM:
            worth += style.last_25 * (card is KM25 and self.left - in_hand <= KM[KM200])
            worth += style.small_under_limit * self.car.speed_limit
        return max(worth, 1)

    def _hazard_worth(self, card: Card) -> float:
        style = self.style
        return (style.limit if card is SPEED_LIMIT else style.stop) + style.hazard_a_card * self.known.shoe

    def _remedy_worth(self, card: Card) -> float:
        style, hazard, copies = self.style, CURES[card], self.hand.count(card)
        if SAFETY_FOR[hazard] in self.hand:
            return style.further_green / copies if card is GREEN_LIGHT else 0
        if card is GREEN_LIGHT:
            spares = copies - (not self.car.rolling)
            return style.green if spares <= 1 else style.second_green if spares == 2 else style.further_green
        threats = self.known.unseen(hazard)
        if copies > threats:
            return 0
        worth = (style.remedy + style.remedy_a_threat * threats) * style.second_remedy ** (copies - 1)
        return worth * style.end_of_limit if hazard is SPEED_LIMIT else worth
