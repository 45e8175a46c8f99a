"""A search over deals of the unseen cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from virage_engine.mille_bornes.bots.dealer import Dealer
from virage_engine.mille_bornes.bots.evaluator import LOOK_AHEAD, chances
from virage_engine.mille_bornes.bots.playout import play_on
from virage_engine.mille_bornes.bots.veteran import Habits, Veteran
from virage_engine.mille_bornes.events import Event
from virage_engine.mille_bornes.moves import Discard, Move
from virage_engine.mille_bornes.rules import carry_out
from virage_engine.mille_bornes.view import View
from virage_engine.search import Sample, best_move

SIMULATIONS = 600
GLANCES = 4
"""Each legal move is first scored on this many sampled deals, with no play after it."""
MOST_RIVALS = 3
MOST_DISCARDS = 3
HEAD_START = 0.012
"""For the habitual move. A smaller edge over it is mostly noise, or the evaluator's own error."""


@dataclass(frozen=True, slots=True)
class Expert:
    """Scores each move on a few deals. Those that beat its rule-of-thumb move are played out on many more."""

    simulations: int = SIMULATIONS

    @classmethod
    def scaled(cls, share: float) -> "Expert":
        return cls(round(SIMULATIONS * share))

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if view.pending_attack or len(moves) == 1:
            return Habits().choose(view, moves, events, random)
        driver = Veteran.seeing(view, moves)
        habit, spare = driver.choose(), driver.least_useful()[:MOST_DISCARDS]
        others = [
            move for move in moves if move != habit and (type(move) is not Discard or move.card in spare)
        ]
        simulate = partial(_simulate, Dealer(view, events), random, habit)
        rivals = _promising(habit, others, partial(simulate, 0, HEAD_START / 3))
        return best_move([habit, *rivals], partial(simulate, LOOK_AHEAD, HEAD_START), self.simulations)


def _promising(habit: Move, others: list[Move], score: Sample[Move]) -> list[Move]:
    usual, *totals = map(sum, zip(*(score([habit, *others]) for _ in range(GLANCES)), strict=True))
    edges = {move: total - usual for move, total in zip(others, totals, strict=True) if total > usual}
    return sorted(edges, key=edges.__getitem__, reverse=True)[:MOST_RIVALS]


def _simulate(
    deal: Dealer, random: Random, habit: Move, depth: int, head_start: float, moves: Sequence[Move]
) -> list[float]:
    world, results = deal(random), []
    for move in moves:
        race = world.copy()
        carry_out(race, move)
        play_on(race, depth, veteran=world.turn)
        results.append(chances(race)[world.turn] + head_start * (move is habit))
    return results
