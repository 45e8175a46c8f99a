"""Where a match was won and lost: the chances after every move, the turning points and the mistakes.

Budgets are counts of simulations and every position has its own generator, so an analysis is the same on any
machine, whether it is computed at once or in parts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from operator import sub
from random import Random
from typing import Any

from virage_engine.game import AnyGame, Setup
from virage_engine.search import FIRST_WORLDS, SURE, Mean, best_move, sampler
from virage_engine.seating import sides_of

SIMULATIONS_FOR_CHANCES = 6_000
SIMULATIONS_FOR_DECISIONS = 20_000
"""Both are for a whole match, and are shared out between its moves."""
FEWEST_SIMULATIONS = 16
MOST_SIMULATIONS = 400
"""Limits on the simulations for one position."""
MODEL_ERROR = 0.03
"""An allowance for the estimate's own bias, which no number of samples averages away."""
SMALLEST_SWING = 0.07
"""A smaller change in a seat's chance is never a turning point."""
MOST_TURNING_POINTS = 5
MOST_MISTAKES_A_SEAT = 3
_DIGITS = 3


@dataclass(frozen=True, slots=True)
class Mistake:
    """Move number `index` gave up `cost` of its seat's chance, give or take `margin`, which is smaller."""

    index: int
    seat: int
    move: Any
    better: Any
    cost: float
    margin: float


@dataclass(frozen=True, slots=True)
class Position:
    """The match after move number `index`, or at the start for 0. A seat's chance is its side's."""

    index: int
    chances: list[float]
    noise: float
    """The largest standard error among the chances."""
    mistake: Mistake | None


@dataclass(frozen=True, slots=True)
class TurningPoint:
    index: int
    seat: int
    swing: float


def analyse(
    game: AnyGame,
    setup: Setup[Any],
    moves: Sequence[Any],
    start: int = 0,
    stop: int | None = None,
    retired: Mapping[int, Sequence[int]] | None = None,
) -> Iterator[Position]:
    """Positions `start` to `stop - 1` of a match, which has one more position than it has moves.

    `retired` gives, by the number of moves made, the seats that `Game.retire` was then called for.
    """
    state, events = game.start(setup)
    sides = sides_of(game, setup.seats)
    for index in range(len(moves) + 1)[:stop]:
        mistake = None
        if index:
            move = moves[index - 1]
            if index >= start:
                budget = _simulations_a_position(SIMULATIONS_FOR_DECISIONS, len(moves))
                mistake = judge(game, state, events, index, move, budget)
            events += game.apply(state, move)
        for seat in (retired or {}).get(index, ()):
            game.retire(state, seat)
        if index >= start:
            means = chances(game, state, len(moves))
            noise = round(max(mean.error for mean in means), _DIGITS)
            yield Position(index, _rounded(means, sides), noise, mistake)


def chances(game: AnyGame, state: Any, match_length: int) -> list[Mean]:
    """Each seat's chance given every hand, but not the cards and dice to come."""
    # Every position uses the same seeds, so that sampling noise doesn't show as a change in the chances.
    samples = [
        game.estimate(game.copy(state), Random(number))
        for number in range(_simulations_a_position(SIMULATIONS_FOR_CHANCES, match_length))
    ]
    return [Mean.of(seat) for seat in zip(*samples, strict=True)]


def judge(
    game: AnyGame, state: Any, events: Sequence[Any], index: int, move: Any, budget: int
) -> Mistake | None:
    """Whether `move` was a mistake, going only by what the seat to act could see."""
    seat, others = game.to_act(state), [other for other in game.legal_moves(state) if other != move]
    if seat is None or not others:
        return None
    sample = sampler(game, seat, game.view(state, seat), events, Random(index))
    better = best_move([move, *others], sample, budget)
    if better == move:
        return None
    # Measure the cost in new samples: those that picked the better move are biased in its favour.
    gains: list[float] = []
    while len(gains) < budget:
        gains += [sub(*sample([better, move])) for _ in range(FEWEST_SIMULATIONS)]
        cost = Mean.of(gains)
        if cost.value + cost.error <= MODEL_ERROR:
            return None
    margin = round(MODEL_ERROR + (SURE + FIRST_WORLDS / len(gains)) * cost.error, _DIGITS)
    lost = round(cost.value, _DIGITS)
    return Mistake(index, seat, move, better, lost, margin) if lost > margin else None


def turning_points(positions: Sequence[Position]) -> list[TurningPoint]:
    """The largest changes in a seat's chance, by choice or by luck, in the order of play."""
    points = []
    for before, after in pairwise(positions):
        swings = [round(change, _DIGITS) for change in map(sub, after.chances, before.chances)]
        swing = max(swings, key=lambda change: (abs(change), change))
        if abs(swing) >= max(SMALLEST_SWING, SURE * hypot(before.noise, after.noise)):
            points.append(TurningPoint(after.index, swings.index(swing), swing))
    largest = sorted(points, key=lambda point: -abs(point.swing))[:MOST_TURNING_POINTS]
    return sorted(largest, key=lambda point: point.index)


def costliest(positions: Sequence[Position]) -> list[Mistake]:
    """Each seat's worst few mistakes, the costliest first."""
    kept: list[Mistake] = []
    mistakes = [position.mistake for position in positions if position.mistake]
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.cost):
        if sum(other.seat == mistake.seat for other in kept) < MOST_MISTAKES_A_SEAT:
            kept.append(mistake)
    return kept


def _simulations_a_position(simulations: int, match_length: int) -> int:
    return max(FEWEST_SIMULATIONS, min(simulations // (match_length + 1), MOST_SIMULATIONS))


def _rounded(means: Sequence[Mean], sides: Sequence[Sequence[int]]) -> list[float]:
    """Each seat's chance, rounded so that the sides' still add up to 1: the largest absorbs the difference."""
    short = [round(means[side[0]].value, _DIGITS) for side in sides]
    largest = short.index(max(short))
    short[largest] = round(short[largest] + 1 - sum(short), _DIGITS)
    by_seat = {seat: chance for side, chance in zip(sides, short, strict=True) for seat in side}
    return [by_seat[seat] for seat in range(len(means))]
