"""The expert's habits: the standard rules of thumb, with changes tuned in races against them."""

from virage_engine.mille_bornes.bots.finish import fuel
from virage_engine.mille_bornes.bots.standard import HOME_STRAIGHT_KM, Driver, Standard
from virage_engine.mille_bornes.cards import GOAL, KM, KM25, KM200, RED_LIGHT, SPEED_LIMIT, Card
from virage_engine.mille_bornes.moves import Attack, Play

_CHEAP = 80
"""A card worth less may be shed just to pass a turn."""
_KEEPING_KM = 700
"""Within this distance of the finish, the last 25 in hand is kept for it."""


class Veteran(Driver):
    __slots__ = ()

    def _is_time_for(self, safety: Card) -> bool:
        """A place in the hand is worth more than the hope of a coup fourré."""
        return True

    def _on_the_leader(self) -> list[Attack]:
        """A 200 goes down first, while it can."""
        return [] if KM200 in self.playable else super()._on_the_leader()

    def _drive(self) -> Play | None:
        """Better to wait a turn than to spoil the finish, above all by spending the last 25."""
        move, left = super()._drive(), GOAL - self.car.distance
        if move is None or not self.may_wait or self._last_rounds() or self._route():
            return move
        last_25 = move.card is KM25 and self.hand.count(KM25) == 1 and left <= _KEEPING_KM
        if last_25 or (
            left <= 2 * HOME_STRAIGHT_KM
            and self._finishing_draws(0) - self._finishing_draws(KM[move.card]) > 1
        ):
            spare = self.least_useful()[0]
            if spare not in self.playable and self._worth(spare, None) < _CHEAP:
                return None
        return move

    def _distance_worth(self, card: Card, route: tuple[int, ...] | None) -> float:
        needed = (
            card is KM25
            and route is None
            and self.hand.count(card) == 1
            and self.car.distance + sum(fuel(self.car, self.hand)) >= GOAL - HOME_STRAIGHT_KM
        )
        return 85 if needed else super()._distance_worth(card, route)

    def _attack_worth(self, hazard: Card) -> float:
        return 160

    def _cover_worth(self, hazard: Card, threats: int) -> float:
        """A long wait for a remedy costs more than any distance card but a 200."""
        return (160 + 55 * threats) * (0.6 if hazard in (RED_LIGHT, SPEED_LIMIT) else 1)


class Habits(Standard):
    """The expert without its search."""

    driver = Veteran
