"""Fit the weights by which Scrap Racer judges a position, and rewrite `bots/weights.json`.

    python engine/tools/fit_scrap_racer.py [RACES]      (needs the `bench` extra)

Standard bots race, with a few random moves so that poor choices are seen too. The worth of each asset comes
from least-squares temporal differences: a racer's lead over the field, in turns, should not drift from one
round to the next. The five numbers that turn leads into chances are then fitted to who won.
"""

import json
import sys
from dataclasses import dataclass, field, replace
from math import log
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from virage_engine import codec
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer import bots
from virage_engine.scrap_racer.bots.chances import chances
from virage_engine.scrap_racer.bots.outlook import outlooks, turns_after_next
from virage_engine.scrap_racer.bots.standard import decide
from virage_engine.scrap_racer.bots.weights import Weights, fitted
from virage_engine.scrap_racer.components import TrackId
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.view import Phase

Array: TypeAlias = NDArray[Any]

SEATS = (2, 2, 2, 3, 4, 4, 6)
RANDOM_MOVE_SHARE = {Phase.START: 0.3, Phase.PIT: 0.3, Phase.SCRAP: 0.2}
TRACE = 0.5
"""The lambda of LSTD: how much of later rounds' drift counts against an earlier round."""
SHAPE = ("haste", "sharpness", "sharpening", "tie_break", "overshoot")
ASSETS = list(fitted().assets)


@dataclass
class Evidence:
    moments: Array = field(default_factory=lambda: np.zeros((len(ASSETS), len(ASSETS))))
    drift: Array = field(default_factory=lambda: np.zeros(len(ASSETS)))
    positions: list[tuple[Race, int]] = field(default_factory=list)
    """Some starts of turns, each with the seat that went on to win."""


def leads(race: Race) -> tuple[Array, Array]:
    """Each racer's turns and assets, less the mean of the field."""
    turns, assets = np.zeros(len(race.racers)), np.zeros((len(race.racers), len(ASSETS)))
    for index, (left, held) in enumerate(outlooks(race)):
        turns[index] = left
        for name, amount in held if race.moves else ():
            assets[index, ASSETS.index(name)] += amount
    return turns - turns.mean(), assets - assets.mean(axis=0)


def play_race(number: int, evidence: Evidence, random: Random) -> None:
    options = Options(track=random.choice(list(TrackId)))
    race, _ = GAME.start(Setup(SEATS[number % len(SEATS)], options, seed_from(f"fit {number}")))
    rounds: list[tuple[Array, Array]] = []
    kept, turn = [], None
    while race.moves:
        if race.turn is not turn:
            turn = race.turn
            if turn.round > len(rounds):
                rounds.append(leads(race))
            if random.random() < (0.15 if max(GAME.progress(race)) > 0.8 else 0.02):
                kept.append(race.copy())
        at_random = random.random() < RANDOM_MOVE_SHARE.get(race.phase, 0)
        GAME.apply(race, random.choice(race.moves) if at_random else decide(race))
    trace = np.zeros_like(rounds[0][1])
    for (turns, assets), (later_turns, later_assets) in zip(rounds, [*rounds[1:], leads(race)], strict=True):
        trace = TRACE * trace + assets
        evidence.moments += trace.T @ (assets - later_assets)
        evidence.drift += trace.T @ (turns - later_turns)
    evidence.positions += [(position, GAME.standings(race).index(1)) for position in kept]


def fit_shape(weights: Weights, positions: list[tuple[Race, int]]) -> Weights:
    cases = [(race, turns_after_next(race, weights.assets), winner) for race, winner in positions]

    def shaped(logs: Array) -> Weights:
        return replace(weights, **dict(zip(SHAPE, np.exp(logs).tolist(), strict=True)))

    def loss(logs: Array) -> float:
        trial = shaped(logs)
        return -sum(log(chances(race, turns, trial)[winner] + 0.001) for race, turns, winner in cases) / len(
            cases
        )

    start = np.log([getattr(weights, name) for name in SHAPE])
    best = minimize(loss, start, method="L-BFGS-B", options={"maxfun": 70, "eps": 1e-3})
    print(f"log loss over {len(cases)} positions: {best.fun:.4f}")
    return shaped(best.x)


def main(races: int) -> None:
    evidence, random = Evidence(), Random(0)
    for number in range(races):
        play_race(number, evidence, random)
    assets = np.linalg.solve(evidence.moments, evidence.drift).tolist()
    weights = fit_shape(replace(fitted(), assets=dict(zip(ASSETS, assets, strict=True))), evidence.positions)
    rounded = json.loads(json.dumps(codec.dump(weights)), parse_float=lambda text: round(float(text), 4))
    text = json.dumps(rounded, indent=2) + "\n"
    Path(bots.__file__).with_name("weights.json").write_text(text)
    print(text)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 6000)
