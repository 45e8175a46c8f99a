"""Scrap Racer behind the `Game` protocol."""

from collections.abc import Mapping, Sequence

from virage_engine import codec
from virage_engine.codec import Json
from virage_engine.game import Game, Highlight, Level, Pieces, Types
from virage_engine.scrap_racer import imagine, rules, setup, standings, story, viewing
from virage_engine.scrap_racer.bots import chances
from virage_engine.scrap_racer.bots.expert import Expert
from virage_engine.scrap_racer.bots.rookie import Rookie
from virage_engine.scrap_racer.bots.standard import Standard
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.events import Event
from virage_engine.scrap_racer.moves import Move
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.view import View


class ScrapRacer(Game[Options, Race, Move, View, Event]):
    id = "scrap-racer"
    name = "Scrap Racer"
    rules_version = 1
    texts_module = "virage_engine.scrap_racer.texts"
    seat_counts = tuple(range(setup.MIN_SEATS, setup.MAX_SEATS + 1))
    types = Types(options=Options, state=Race, move=Move, view=View, event=Event)
    pieces = Pieces("racers", tuple(ability.value for ability in Ability), most=2)
    rates: Mapping[str, tuple[str, str]] = {
        "crash_rate": ("crashes", "turns"),
        "duel_win_rate": ("duels_won", "duels"),
    }
    levels: Mapping[str, Level[Move, View, Event]] = {
        "rookie": Level(Rookie(), win_rate=0.055),
        "standard": Level(Standard(), win_rate=0.5),
        "expert": Level(Expert(), Expert.scaled, win_rate=0.613),
    }

    pieces_per_seat = staticmethod(standings.racers_per_seat)
    start = staticmethod(setup.start)
    apply = staticmethod(rules.apply)
    retire = staticmethod(rules.retire)
    view = staticmethod(viewing.view)
    result = staticmethod(standings.result)
    copy = staticmethod(Race.copy)
    progress = staticmethod(story.progress)
    figures = staticmethod(story.figures)
    seat_fields = staticmethod(viewing.seat_fields)
    estimate = staticmethod(chances.estimate)
    imagine = staticmethod(imagine.imagine)

    def box(self) -> Json:
        return codec.dump(todays_box())

    def check_options(self, options: Options, seats: int) -> None:
        setup.check_seats(seats)
        setup.check_options(options)

    def to_act(self, state: Race) -> int | None:
        return state.decider.seat if state.moves else None

    def legal_moves(self, state: Race) -> Sequence[Move]:
        return state.moves

    def interrupt(self, state: Race) -> None:
        """A pit choice out of turn is a decision like any other, on the table's own clock."""

    def standings(self, state: Race) -> list[int]:
        return standings.seat_places(state, standings.front_to_back(state.racers))

    def picks(self, state: Race) -> list[list[str]]:
        return [
            [each.name.value for each in state.racers if each.seat == seat] for seat in range(state.seats)
        ]

    def highlights(self, events: Sequence[Event]) -> list[Highlight]:
        return list(story.highlights(events))


GAME: Game[Options, Race, Move, View, Event] = ScrapRacer()
