"""Fit the Mille Bornes evaluator to races between standard bots, and write its weights.

    python engine/tools/train_mille_bornes.py [--races 50000]      (needs the `bench` extra)

The evaluator learns by TD(λ): each position's target is a blend of the later estimates and the result.
Now and then a bot makes a random move, so that the evaluator also meets the positions that a search tries.
"""

import argparse
import json
from array import array
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from virage_engine.game import Setup
from virage_engine.mille_bornes import bots
from virage_engine.mille_bornes.bots.features import Feature, describe
from virage_engine.mille_bornes.bots.playout import play_on, usual_move
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.options import Options
from virage_engine.rng import seed_from

Array: TypeAlias = NDArray[Any]
Numbers: TypeAlias = dict[Feature, int]
"""The row of the weights for each feature met so far."""

SHARE_OF_RACES = {2: 0.66, 3: 0.18, 4: 0.16}
EXPLORING = 0.1
UNITS = 24
SCALE = 1000
TRACE_BY_EPOCH = (1, 0.95, 0.9, 0.85, 0.8, 0.8, 0.75, 0.75, 0.7, 0.7, 0.7, 0.7)
BATCHES = 1200
LEARNING_RATE = 0.003
DECAY = 0.02


@dataclass
class Races:
    """Positions of one table size, race after race."""

    features: Array  # position, seat, slot -> the feature's number
    explored: Array  # position -> whether a random move was made from it
    lengths: Array  # race -> positions
    wins: Array  # race, seat -> share of the win


def play(seats: int, count: int, numbers: Numbers) -> Races:
    explored: list[bool] = []
    features, lengths, wins = array("H"), [], []
    for index in range(count):
        random = Random(f"training {seats} {index}")
        options = Options(
            open_start=random.random() < 0.08,
            strict_discard=random.random() < 0.05,
            play_out=random.random() < 0.12,
        )
        race, _ = GAME.start(Setup(seats, options, seed_from(str(random.random()))))
        before = len(explored)
        while not race.ending:
            for described in describe(race):
                features.extend([numbers.setdefault(feature, len(numbers)) for feature in described])
            explored.append(random.random() < EXPLORING)
            GAME.apply(race, random.choice(GAME.legal_moves(race)) if explored[-1] else usual_move(race))
            play_on(race, 0)
        winners = [seat for seat, place in enumerate(GAME.standings(race)) if place == 1]
        lengths.append(len(explored) - before)
        wins.append([(seat in winners) / len(winners) for seat in range(seats)])
    shaped = np.frombuffer(features, np.uint16).reshape(len(explored), seats, -1)
    return Races(shaped, np.array(explored), np.array(lengths), np.array(wins, np.float32))


def sharing(numbers: Numbers) -> sparse.csr_matrix:
    """Each feature as a sum of parts, so that neighbouring amounts and like particulars learn together."""
    parts: dict[object, int] = {}
    cells = []
    for (name, *particulars, amount), row in numbers.items():
        groups = {(name,), (name, *particulars), *((name, at, each) for at, each in enumerate(particulars))}
        for group in sorted(groups, key=str):
            cells += [(row, parts.setdefault((group, step), len(parts))) for step in range(int(amount) + 1)]
    return sparse.csr_matrix((np.ones(len(cells), np.float32), np.transpose(cells)))


class Network:
    def __init__(self, numbers: Numbers) -> None:
        random = np.random.default_rng(0)
        self.sharing = sharing(numbers)
        self.parts = random.normal(0, 0.02, (self.sharing.shape[1], UNITS)).astype(np.float32)
        self.output = random.normal(0, 0.3, UNITS).astype(np.float32)
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in (self.parts, self.output)]

    def forward(self, features: Array, weights: Array) -> tuple[sparse.csr_matrix, Array, Array]:
        positions, seats, slots = features.shape
        active = sparse.csr_matrix(
            (np.ones(features.size, np.float32), features.ravel(), np.arange(0, features.size + 1, slots)),
            shape=(positions * seats, len(weights)),
        )
        hidden = np.maximum(active @ weights, 0)
        scores = (hidden @ self.output).reshape(positions, seats)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return active, hidden, odds / odds.sum(axis=1, keepdims=True)

    def chances(self, features: Array) -> Array:
        weights = self.sharing @ self.parts
        return np.concatenate([self.forward(part, weights)[2] for part in np.array_split(features, 200)])

    def learn(self, batches: list[tuple[Array, Array]], rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        weights = self.sharing @ self.parts
        by_weight, by_output = np.zeros_like(weights), np.zeros_like(self.output)
        for features, targets in batches:
            active, hidden, chances = self.forward(features, weights)
            error = (chances - targets).ravel()
            by_output += error @ hidden
            by_weight += active.T @ (np.outer(error, self.output) * (hidden > 0))
        slopes = (self.sharing.T @ by_weight, by_output)
        for values, slope, (mean, square) in zip(
            (self.parts, self.output), slopes, self.moments, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            values -= rate * (mean / (np.sqrt(square) + 0.1) + DECAY * values)


def targets_for(races: Races, chances: Array, trace: float) -> Array:
    """λ-returns, from each race's end backwards. What follows a random move says nothing of the play before it."""
    targets = np.empty_like(chances)
    ends, later = np.cumsum(races.lengths), races.wins.copy()
    for back in range(1, races.lengths.max() + 1):
        running = races.lengths >= back
        at = ends[running] - back
        targets[at] = later[running]
        kept = np.where(races.explored[at] & (trace < 1), 0, trace)[:, None]
        later[running] = kept * targets[at] + (1 - kept) * chances[at]
    return targets


def fit(tables: list[Races], numbers: Numbers) -> Network:
    network, random = Network(numbers), np.random.default_rng(1)
    for epoch, trace in enumerate(TRACE_BY_EPOCH):
        lessons, errors = [], []
        for races in tables:
            chances = network.chances(races.features)
            errors.append(f"{np.mean((chances - np.repeat(races.wins, races.lengths, axis=0)) ** 2):.5f}")
            order = np.array_split(random.permutation(np.flatnonzero(~races.explored)), BATCHES)
            lessons.append((races.features, targets_for(races, chances, trace), order))
        print(f"epoch {epoch}: squared error by table size {', '.join(errors)}", flush=True)
        for batch in range(BATCHES):
            rate = LEARNING_RATE * (1 - (epoch + batch / BATCHES) / len(TRACE_BY_EPOCH))
            network.learn(
                [(each[order[batch]], targets[order[batch]]) for each, targets, order in lessons], rate
            )
    return network


def write(network: Network, numbers: Numbers) -> None:
    """One feature a line, in whole thousandths."""
    weights = np.rint(network.sharing @ network.parts * SCALE).astype(int).tolist()
    rows = sorted(
        json.dumps([feature, weights[row]], separators=(",", ":")) for feature, row in numbers.items()
    )
    output = json.dumps([round(float(weight) / SCALE, 8) for weight in network.output])
    text = f'{{"output": {output},\n"features": [\n' + ",\n".join(rows) + "\n]}\n"
    Path(bots.__file__).with_name("weights.json").write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--races", type=int, default=50_000)
    races = parser.parse_args().races
    numbers: Numbers = {}
    tables = [play(seats, round(races * share), numbers) for seats, share in SHARE_OF_RACES.items()]
    write(fit(tables, numbers), numbers)


if __name__ == "__main__":
    main()
