"""The tips for a first race, each offered when it first matters."""

from collections.abc import Iterator, Sequence

from virage_client.boards.protocol import Tip
from virage_client.boards.scrap_racer.queries import deciding_racer
from virage_client.i18n.texts import Texts
from virage_engine.scrap_racer.components import Bonus
from virage_engine.scrap_racer.moves import Move, PlayBonus, Route, UseBoost
from virage_engine.scrap_racer.view import Phase, View


def tips(t: Texts, view: View, moves: Sequence[Move]) -> list[Tip]:
    name = t(f"racer.{deciding_racer(view).racer}")
    return [Tip(topic, t(f"tip.{topic}", racer=name)) for topic in _topics(view, moves)]


def _topics(view: View, moves: Sequence[Move]) -> Iterator[str]:
    suited = {
        "roll": view.phase is Phase.START,
        "stop": view.phase is Phase.ROLLING,
        "double": view.phase is Phase.DOUBLE and view.bonus is not Bonus.ROLL_CAGE,
        "scrap": view.phase is Phase.SCRAP,
        "pit": any(stop.route is Route.PIT for stop in view.stops),
        "ability": any(stop.ability for stop in view.stops),
        "boost": view.phase is Phase.ROLLING and any(isinstance(move, UseBoost) for move in moves),
        "card": any(isinstance(move, PlayBonus) for move in moves),
        "pair": view.phase is Phase.START and len(view.racers) > len(view.standings),
        "look": view.phase is Phase.START and view.round > 1,
    }
    return (topic for topic, suits in suited.items() if suits)
