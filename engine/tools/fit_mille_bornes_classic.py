"""Fit the weights by which classic Mille Bornes judges a position, and rewrite `bots/weights.json`.

    python engine/tools/fit_mille_bornes_classic.py [MATCHES]      (needs the `bench` extra)

Standard bots play whole matches, with a few random moves so that poor choices are seen too. The network learns
the mean and the variance of the points that each hand still brought. The three numbers that turn leads into
chances are then fitted to who won. Both fits are by maximum likelihood.
"""

import json
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import ndtr

from virage_engine.game import Setup
from virage_engine.mille_bornes_classic import bots
from virage_engine.mille_bornes_classic.bots.evaluator import POINTS_A_UNIT, Weights
from virage_engine.mille_bornes_classic.bots.features import describe
from virage_engine.mille_bornes_classic.bots.knowledge import Knowledge
from virage_engine.mille_bornes_classic.bots.standard import Driver
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.legality import may_extend, usual_answer
from virage_engine.mille_bornes_classic.match import running_totals
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.rng import seed_from

Array: TypeAlias = NDArray[Any]

SEATS = (2, 4, 2, 4, 3, 6)
TARGET = Options().target_points
RANDOM_MOVE_SHARE = 0.02
KEPT_SHARE = 0.15
UNITS = 12
STEPS = 12_000
BATCH = 512


@dataclass
class Evidence:
    """A row for each side of each position kept, with a position's rows together."""

    features: list[list[float]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    brought: list[int] = field(default_factory=list)
    """The points that the hand still brought."""
    won: list[bool] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    """The first row of each position."""
    hands: list[int] = field(default_factory=list)
    """Each side's points in each hand."""


def play_match(number: int, evidence: Evidence, random: Random) -> None:
    match, _ = GAME.start(Setup(SEATS[number % len(SEATS)], Options(), seed_from(f"fit {number}")))
    while not match.ending:
        race, totals = match.race, match.totals
        while not race.over:
            if race.pending:
                GAME.apply(match, usual_answer(race))
                continue
            if random.random() < KEPT_SHARE and not may_extend(race):
                evidence.starts.append(len(evidence.features))
                evidence.features += describe(race)
                evidence.totals += running_totals(match)
            if random.random() < RANDOM_MOVE_SHARE:
                GAME.apply(match, random.choice(GAME.legal_moves(match)))
            else:
                GAME.apply(match, Driver(Knowledge.from_race(race, totals, TARGET)).choose())
        for row, total in enumerate(evidence.totals[len(evidence.brought) :]):
            evidence.brought.append(match.totals[row % len(totals)] - total)
    won = [total == max(match.totals) for total in match.totals]
    evidence.won += won * ((len(evidence.brought) - len(evidence.won)) // len(won))
    evidence.hands += [points for side in match.hand_points for points in side]


def with_bias(rows: Array) -> Array:
    return np.column_stack([rows, np.ones(len(rows))])


def train(inputs: Array, brought: Array) -> list[Array]:
    """The hidden and the output layer, by Adam on the Gaussian log-likelihood."""
    generator = np.random.default_rng(0)
    layers = [generator.normal(0, 0.2, (UNITS, inputs.shape[1])), generator.normal(0, 0.1, (2, UNITS + 1))]
    means, squares = [0 * layer for layer in layers], [0 * layer + 0.01 for layer in layers]
    for step in range(STEPS):
        rows = generator.integers(len(inputs), size=BATCH)
        units = with_bias(np.maximum(inputs[rows] @ layers[0].T, 0))
        points, log_variance = layers[1] @ units.T
        error, precision = points - brought[rows], np.exp(-log_variance)
        outer = np.stack([error * precision, (1 - error**2 * precision) / 2]) / BATCH
        inner = ((outer.T @ layers[1]) * (units > 0))[:, :-1]
        for index, gradient in enumerate([inner.T @ inputs[rows], outer @ units]):
            means[index] += 0.1 * (gradient - means[index])
            squares[index] += 0.001 * (gradient**2 - squares[index])
            layers[index] -= 0.01 * (1 - step / STEPS) * means[index] / np.sqrt(squares[index] + 1e-12)
    return [layer.round(2) for layer in layers]


def fit_luck(evidence: Evidence, points: Array, variances: Array) -> list[float]:
    starts = np.array(evidence.starts)
    sides = np.diff(starts, append=len(points))
    ends = np.array(evidence.totals) / POINTS_A_UNIT + points
    best = np.maximum.reduceat(ends, starts)
    variance = np.add.reduceat(variances, starts) / sides
    to_score = TARGET / POINTS_A_UNIT - best
    parts = np.stack([variance, ndtr(to_score / np.sqrt(variance)), np.maximum(0, to_score)])
    won = np.array(evidence.won)

    def loss(logs: Array) -> float:
        luck = np.sqrt(np.exp(logs) @ parts)
        odds = np.exp((ends - best.repeat(sides)) / luck.repeat(sides))
        shares = np.add.reduceat(odds * won, starts) / np.add.reduceat(odds, starts)
        return float(-np.log(shares + 1e-9).mean())

    found = minimize(loss, np.zeros(len(parts)), method="L-BFGS-B")
    print(f"log loss over {len(starts)} positions: {found.fun:.4f}")
    return [round(float(value), 3) for value in np.exp(found.x)]


def main(matches: int) -> None:
    evidence, random = Evidence(), Random(0)
    for number in range(matches):
        play_match(number, evidence, random)
    inputs, brought = with_bias(np.array(evidence.features)), np.array(evidence.brought) / POINTS_A_UNIT
    hidden, output = train(inputs, brought)
    points, log_variances = output @ with_bias(np.maximum(inputs @ hidden.T, 0)).T
    print(f"variance explained: {1 - (points - brought).var() / brought.var():.3f}")
    hands = np.array(evidence.hands) / POINTS_A_UNIT
    new_hand = [round(float(value), 2) for value in (hands.mean(), hands.var())]
    weights = Weights(
        hidden.tolist(), output.tolist(), new_hand, *fit_luck(evidence, points, np.exp(log_variances))
    )
    text = json.dumps(asdict(weights), separators=(",", ":")) + "\n"
    Path(bots.__file__).with_name("weights.json").write_text(text)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4000)
