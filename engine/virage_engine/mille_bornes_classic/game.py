"""Classic Mille Bornes behind the `Game` protocol."""

from collections.abc import Mapping

from virage_engine.game import Game, Interrupt, Level, Result, Setup, Types
from virage_engine.inputs import read_options
from virage_engine.mille_bornes_classic import legality, match, story
from virage_engine.mille_bornes_classic.bots import evaluator
from virage_engine.mille_bornes_classic.bots.dealer import Dealer
from virage_engine.mille_bornes_classic.bots.expert import Expert
from virage_engine.mille_bornes_classic.bots.rookie import Rookie
from virage_engine.mille_bornes_classic.bots.standard import Standard
from virage_engine.mille_bornes_classic.events import Event
from virage_engine.mille_bornes_classic.moves import Move
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_classic.state import Match
from virage_engine.mille_bornes_classic.tables import SEAT_COUNTS, count_sides
from virage_engine.mille_bornes_classic.view import View, seat_fields, view_of
from virage_engine.mille_bornes_common.options import check_first_seat
from virage_engine.mille_bornes_common.story import highlights
from virage_engine.rng import Rng
from virage_engine.seating import check_seat_count


class MilleBornesClassic(Game[Options, Match, Move, View, Event]):
    id = "mille-bornes-classic"
    name = "Classic Mille Bornes"
    rules_version = 1
    texts_module = "virage_engine.mille_bornes_classic.texts"
    seat_counts = SEAT_COUNTS
    seat_counts_reason = "Four or more play in pairs, so five would leave someone without a partner."
    types = Types(options=Options, state=Match, move=Move, view=View, event=Event)
    rates: Mapping[str, tuple[str, str]] = {
        "coup_fourre_rate": ("coups_fourres", "safeties"),
        "trip_rate": ("trips", "hands"),
    }
    levels: Mapping[str, Level[Move, View, Event]] = {
        "rookie": Level(Rookie(), reads_events=False, win_rate=0.162),
        "standard": Level(Standard(), reads_events=False, win_rate=0.5),
        "expert": Level(Expert(), Expert.scaled, reads_events=False, win_rate=0.629),
    }

    apply = staticmethod(match.apply)
    retire = staticmethod(match.retire)
    standings = staticmethod(match.standings)
    view = staticmethod(view_of)
    seat_fields = staticmethod(seat_fields)
    highlights = staticmethod(highlights)
    figures = staticmethod(story.figures)
    imagine = staticmethod(Dealer)
    estimate = staticmethod(evaluator.estimate)

    def teams(self, seats: int) -> list[int]:
        return [seat % count_sides(seats) for seat in range(seats)]

    def check_options(self, options: Options, seats: int) -> None:
        check_first_seat(options.first_seat, seats)

    def start(self, setup: Setup[Options]) -> tuple[Match, list[Event]]:
        check_seat_count(self, setup.seats)
        options = read_options(Options, setup.options)
        self.check_options(options, setup.seats)
        return match.start(setup.seats, options, Rng(setup.seed))

    def to_act(self, state: Match) -> int | None:
        return None if state.ending else state.race.turn

    def legal_moves(self, state: Match) -> list[Move]:
        return legality.legal_moves(state.race)

    def interrupt(self, state: Match) -> Interrupt[Move] | None:
        if not state.race.pending:
            return None
        return Interrupt(state.options.answer_seconds, legality.usual_answer(state.race))

    def scores(self, state: Match) -> list[int]:
        return match.by_seat(state, state.totals)

    def result(self, state: Match) -> Result | None:
        if not state.ending:
            return None
        return Result.of(match.standings(state), state.ending.value, self.scores(state))

    def copy(self, state: Match) -> Match:
        return state.copy()

    def progress(self, state: Match) -> list[float]:
        return [min(1, points / state.options.target_points) for points in self.running_scores(state)]

    def running_scores(self, state: Match) -> list[int]:
        return match.by_seat(state, match.running_totals(state))

    def round_number(self, state: Match) -> int:
        return state.hand_number


GAME: Game[Options, Match, Move, View, Event] = MilleBornesClassic()
