"""A beginner: it drives sensibly, but rolls on a whim and never looks where it will land."""

from collections.abc import Sequence
from random import Random

from virage_engine.scrap_racer.components import Boost
from virage_engine.scrap_racer.events import Event
from virage_engine.scrap_racer.moves import Move, Pass, Roll, Route, Stop, UseBoost
from virage_engine.scrap_racer.view import Phase, View

CONTENT_WITH = (5, 11)
"""It stops at a total that it picks afresh from this range before each die."""
PIT_WHIM = 0.3


class Rookie:
    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if view.phase is Phase.ROLLING:
            if Roll() in moves and view.total < random.randint(*CONTENT_WITH):
                return Roll()
            return _stop(view, random)
        if view.phase is Phase.DOUBLE:
            if mending := [
                move for move in moves if isinstance(move, UseBoost) and _may_mend(move, view.dice)
            ]:
                return random.choice(mending)
            return random.choice([move for move in moves if not isinstance(move, UseBoost)])
        # A card, a tile or a token is used at the first chance.
        return random.choice([move for move in moves if not isinstance(move, Roll | Pass)] or moves)


def _stop(view: View, random: Random) -> Stop:
    route = Route.PIT if random.random() < PIT_WHIM else Route.TRACK
    furthest = max(view.stops, key=lambda stop: (stop.route is route, stop.gain))
    return Stop(furthest.route, furthest.ability)


def _may_mend(move: UseBoost, dice: list[int]) -> bool:
    if move.boost is Boost.REROLL:
        return True
    return (7 - dice[-1] if move.boost is Boost.FLIP else dice[-1] + move.delta) not in dice
