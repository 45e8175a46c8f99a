"""Each seat's chance of winning, from a small network that learned it from races between standard bots."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp
from random import Random

from virage_engine.mille_bornes.bots.features import Feature, describe
from virage_engine.mille_bornes.bots.playout import play_on
from virage_engine.mille_bornes.bots.reshuffles import imagined_rng
from virage_engine.mille_bornes.rules import standings
from virage_engine.mille_bornes.state import Race

LOOK_AHEAD = 6
"""Moves played out before the network is asked. They cancel part of its error."""


def estimate(race: Race, random: Random) -> list[float]:
    """One sample of the chances, which takes no notice of the shoe's true order, now or after a reshuffle."""
    race.shoe.sort()
    random.shuffle(race.shoe)
    race.rng = imagined_rng(race.reshuffles_left, random)
    play_on(race, LOOK_AHEAD)
    return chances(race)


def chances(race: Race) -> list[float]:
    """For a race that is over, or at the start of a move."""
    if race.ending:
        odds = [float(place == 1) for place in standings(race)]
    else:
        odds = [exp(network().strength(features)) for features in describe(race)]
    for seat in race.retired:
        odds[seat] = 0.0
    total = sum(odds)
    return [each / total for each in odds]


class Network:
    """One hidden layer of rectified units, whose inputs are the features present."""

    def __init__(self, text: str) -> None:
        weights = json.loads(text)
        self._output: list[float] = weights["output"]
        self.inputs: dict[Feature, list[int]] = {tuple(feature): row for feature, row in weights["features"]}

    def strength(self, features: Sequence[Feature]) -> float:
        # A feature too rare to have come up in training counts for nothing.
        units = map(sum, zip(*filter(None, map(self.inputs.get, features)), strict=True))
        return sum([unit * weight for unit, weight in zip(units, self._output, strict=True) if unit > 0])


@cache
def network() -> Network:
    return Network(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
