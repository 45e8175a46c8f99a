"""Mille Bornes behind the `Game` protocol."""

from collections.abc import Mapping

from virage_engine.game import Game, Interrupt, Level, Pieces, Result, Setup, Types
from virage_engine.inputs import read_options
from virage_engine.mille_bornes import legality, rules, story
from virage_engine.mille_bornes.bots import evaluator
from virage_engine.mille_bornes.bots.dealer import Dealer
from virage_engine.mille_bornes.bots.expert import Expert
from virage_engine.mille_bornes.bots.rookie import Rookie
from virage_engine.mille_bornes.bots.standard import Standard
from virage_engine.mille_bornes.cards import GOAL, MAX_SEATS, MIN_SEATS, Pawn
from virage_engine.mille_bornes.events import Event
from virage_engine.mille_bornes.moves import Move
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes.state import Race
from virage_engine.mille_bornes.view import View, seat_fields, view_of
from virage_engine.mille_bornes_common.options import ANSWER_SECONDS as ANSWER_SECONDS, check_first_seat
from virage_engine.rng import Rng
from virage_engine.seating import check_seat_count


class MilleBornes(Game[Options, Race, Move, View, Event]):
    id = "mille-bornes"
    name = "Mille Bornes"
    rules_version = 1
    texts_module = "virage_engine.mille_bornes.texts"
    seat_counts = tuple(range(MIN_SEATS, MAX_SEATS + 1))
    types = Types(options=Options, state=Race, move=Move, view=View, event=Event)
    pieces = Pieces("pawn", tuple(pawn.value for pawn in Pawn), most=1)
    rates: Mapping[str, tuple[str, str]] = {"coup_fourre_rate": ("coups_fourres", "safeties")}
    levels: Mapping[str, Level[Move, View, Event]] = {
        "rookie": Level(Rookie(), win_rate=0.349),
        "standard": Level(Standard(), win_rate=0.5),
        "expert": Level(Expert(), Expert.scaled, win_rate=0.577),
    }

    legal_moves = staticmethod(legality.legal_moves)
    apply = staticmethod(rules.apply)
    retire = staticmethod(rules.retire)
    standings = staticmethod(rules.standings)
    view = staticmethod(view_of)
    seat_fields = staticmethod(seat_fields)
    highlights = staticmethod(story.highlights)
    figures = staticmethod(story.figures)
    imagine = staticmethod(Dealer)
    estimate = staticmethod(evaluator.estimate)

    def check_options(self, options: Options, seats: int) -> None:
        check_first_seat(options.first_seat, seats)

    def start(self, setup: Setup[Options]) -> tuple[Race, list[Event]]:
        check_seat_count(self, setup.seats)
        options = read_options(Options, setup.options)
        self.check_options(options, setup.seats)
        return rules.deal(rules.hand_out_pawns(setup.seats, setup.picks), options, Rng(setup.seed))

    def to_act(self, state: Race) -> int | None:
        return None if state.ending else state.turn

    def interrupt(self, state: Race) -> Interrupt[Move] | None:
        if not state.pending:
            return None
        return Interrupt(state.options.answer_seconds, legality.usual_answer(state))

    def result(self, state: Race) -> Result | None:
        return Result.of(rules.standings(state), state.ending.value) if state.ending else None

    def copy(self, state: Race) -> Race:
        return state.copy()

    def picks(self, state: Race) -> list[list[str]]:
        return [[car.pawn.value] for car in state.cars]

    def progress(self, state: Race) -> list[float]:
        return [car.distance / GOAL for car in state.cars]


GAME: Game[Options, Race, Move, View, Event] = MilleBornes()
