"""Fit the weights by which Scrap Racer judges a position, and rewrite `bots/weights.json`.

    python -m tests.benchmarks.fit_scrap_racer [RACES]

Standard bots race, with a few random moves so that poor choices are seen too. The worth of each asset comes
from least-squares temporal differences: a racer's lead over the field, in turns, should not drift from one
round to the next. The five numbers that turn leads into chances are then fitted to who won.
"""

import json
import sys
from dataclasses import dataclass, field, replace
from importlib.resources import files
from math import log
from random import Random

import numpy as np
from scipy.optimize import minimize

from virage_engine import codec
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.bots.chances import chances
from virage_engine.scrap_racer.bots.outlook import outlooks, turns_after_next
from virage_engine.scrap_racer.bots.standard import decide
from virage_engine.scrap_racer.bots.weights import fitted
from virage_engine.scrap_racer.components import TrackId
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.view import Phase

SEATS = (2, 2, 2, 3, 4, 4, 6)
WHIM = {Phase.START: 0.3, Phase.PIT: 0.3, Phase.SCRAP: 0.2}
TRACE = 0.5
"""The lambda of LSTD: how much of later rounds' drift is laid at an earlier round's door."""
SHAPE = ("haste", "sharpness", "sharpening", "tie_break", "overshoot")
ASSETS = list(fitted().assets)


@dataclass
class Evidence:
    moments: np.ndarray = field(default_factory=lambda: np.zeros((len(ASSETS), len(ASSETS))))
    drift: np.ndarray = field(default_factory=lambda: np.zeros(len(ASSETS)))
    positions: list = field(default_factory=list)
    """Some starts of turns, each with the seat that went on to win."""


def leads(race):
    """Each racer's turns and assets, less the mean of the field."""
    turns, assets = np.zeros(len(race.racers)), np.zeros((len(race.racers), len(ASSETS)))
    for index, (left, held) in enumerate(outlooks(race)):
        turns[index] = left
        for name, amount in held if race.moves else ():
            assets[index, ASSETS.index(name)] += amount
    return turns - turns.mean(), assets - assets.mean(axis=0)


def watch(number, evidence, random):
    options = Options(track=random.choice(list(TrackId)))
    race, _ = GAME.start(Setup(SEATS[number % len(SEATS)], options, seed_from(f"fit {number}")))
    rounds, kept, turn = [], [], None
    while race.moves:
        if race.turn is not turn:
            turn = race.turn
            if turn.round > len(rounds):
                rounds.append(leads(race))
            if random.random() < (0.15 if max(GAME.progress(race)) > 0.8 else 0.02):
                kept.append(race.copy())
        whim = random.random() < WHIM.get(race.phase, 0)
        GAME.apply(race, random.choice(race.moves) if whim else decide(race))
    trace = 0
    for (turns, assets), (later_turns, later_assets) in zip(rounds, [*rounds[1:], leads(race)], strict=True):
        trace = TRACE * trace + assets
        evidence.moments += trace.T @ (assets - later_assets)
        evidence.drift += trace.T @ (turns - later_turns)
    evidence.positions += [(position, GAME.result(race).winners[0]) for position in kept]


def fit_shape(weights, positions):
    cases = [(race, turns_after_next(race, weights.assets), winner) for race, winner in positions]

    def shaped(logs):
        return replace(weights, **dict(zip(SHAPE, np.exp(logs).tolist(), strict=True)))

    def loss(logs):
        trial = shaped(logs)
        return -sum(log(chances(race, turns, trial)[winner] + 0.001) for race, turns, winner in cases) / len(
            cases
        )

    start = np.log([getattr(weights, name) for name in SHAPE])
    best = minimize(loss, start, method="L-BFGS-B", options={"maxfun": 70, "eps": 1e-3})
    print(f"log loss over {len(cases)} positions: {best.fun:.4f}")
    return shaped(best.x)


def main(races):
    evidence, random = Evidence(), Random(0)
    for number in range(races):
        watch(number, evidence, random)
    assets = np.linalg.solve(evidence.moments, evidence.drift).tolist()
    weights = fit_shape(replace(fitted(), assets=dict(zip(ASSETS, assets, strict=True))), evidence.positions)
    rounded = json.loads(json.dumps(codec.dump(weights)), parse_float=lambda text: round(float(text), 4))
    text = json.dumps(rounded, indent=2) + "\n"
    files("virage_engine.scrap_racer.bots").joinpath("weights.json").write_text(text)
    print(text)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 6000)
