"""Choosing between moves by simulation, for the expert bots and for analysis.

A world is one guess at all that a seat can't see: the other hands, and the cards and dice to come. Every move is
tried in the same worlds, so that luck cancels out of the differences between moves.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum, inf, sqrt
from operator import sub
from random import Random
from typing import Any, TypeAlias, TypeVar

from virage_engine.game import AnyGame

Move = TypeVar("Move")

Sample: TypeAlias = Callable[[Sequence[Move]], Sequence[float]]
"""Samples one world, and gives the chance of winning in it after each of the moves."""

FIRST_WORLDS = 8
"""How many worlds the first stage of a search samples."""
SURE = 2.5
"""How many standard errors make a difference real."""
NEGLIGIBLE = 0.001
"""A gain in the chance of winning that is too small to search for."""


@dataclass(frozen=True, slots=True)
class Mean:
    """The mean of some samples."""

    value: float
    error: float
    """The standard error."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Mean":
        count = len(samples)
        value = fsum(samples) / count
        if count == 1:
            return cls(value, inf)
        return cls(value, sqrt(fsum([(sample - value) ** 2 for sample in samples]) / (count - 1) / count))


def best_move(candidates: Sequence[Move], sample: Sample[Move], budget: int) -> Move:
    """The best candidate that `budget` simulations can find. Among equals it is the first.

    Each stage doubles the worlds, then drops the moves that are clearly no better than the leader,
    and the weakest of the rest if the budget is running short. An obvious choice costs one stage.
    """
    results: dict[int, list[float]] = {index: [] for index in range(len(candidates))}
    worlds = 0
    while len(results) > 1 and budget >= len(results):
        stage = max(1, min(worlds or FIRST_WORLDS, budget // len(results)))
        moves = [candidates[index] for index in results]
        for _ in range(stage):
            for values, value in zip(results.values(), sample(moves), strict=True):
                values.append(value)
        worlds += stage
        budget -= stage * len(moves)
        results = {index: results[index] for index in _contenders(results)[: max(2, budget // worlds)]}
    return candidates[next(iter(results))]


def _contenders(results: dict[int, list[float]]) -> list[int]:
    """The leader, then those that might yet beat it, best first."""
    leader, *others = sorted(results, key=lambda index: (-fsum(results[index]), index))
    # A few worlds can miss a rare outcome, so early stages need a wider gap before they drop a move.
    errors = SURE + FIRST_WORLDS / len(results[leader])
    gains = {index: Mean.of(list(map(sub, results[index], results[leader]))) for index in others}
    return [
        leader,
        *(index for index, gain in gains.items() if gain.value + errors * gain.error > NEGLIGIBLE),
    ]


def sampler(game: AnyGame, seat: int, view: Any, events: Sequence[Any], random: Random) -> Sample[Any]:
    """A `Sample` that knows only what `seat` has seen. It uses the game's `imagine` and `estimate`."""
    imagine = game.imagine(view, events)

    def sample(moves: Sequence[Any]) -> list[float]:
        world, luck = imagine(random), random.getrandbits(32)
        chances = []
        for move in moves:
            state = game.copy(world)
            game.apply(state, move)
            chances.append(game.estimate(state, Random(luck))[seat])
        return chances

    return sample
