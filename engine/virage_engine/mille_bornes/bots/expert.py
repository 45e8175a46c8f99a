from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from virage_engine.mille_bornes.bots.dealer import Dealer
from virage_engine.mille_bornes.bots.evaluator import look_ahead
from virage_engine.mille_bornes.bots.standard import Standard
from virage_engine.mille_bornes.cards import SAFETIES
from virage_engine.mille_bornes.events import Event
from virage_engine.mille_bornes.moves import Discard, Move
from virage_engine.mille_bornes.rules import carry_out
from virage_engine.mille_bornes.view import View
from virage_engine.search import best_move

SIMULATIONS = 900


@dataclass(frozen=True, slots=True)
class Expert:
    """Tries each move in many deals of the unseen cards, plays a little further and weighs what is left."""

    simulations: int = SIMULATIONS

    @classmethod
    def scaled(cls, share: float) -> "Expert":
        return cls(round(SIMULATIONS * share))

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        usual, seat = Standard().choose(view, moves, events, random), view.seat
        others = [move for move in moves if move != usual and not _throws_a_safety_away(move)]
        if view.pending_attack or not others or seat is None:
            return usual
        deal = Dealer(view, events)

        def sample(candidates: Sequence[Move]) -> list[float]:
            world, chances = deal(random), []
            for move in candidates:
                race = world.copy()
                carry_out(race, move)
                chances.append(look_ahead(race)[seat])
            return chances

        return best_move([usual, *others], sample, self.simulations)


def _throws_a_safety_away(move: Move) -> bool:
    return isinstance(move, Discard) and move.card in SAFETIES
