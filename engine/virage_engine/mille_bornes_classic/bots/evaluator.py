"""Each side's chance of winning the match. `engine/tools/fit_mille_bornes_classic.py` fits the weights.

A small network forecasts what the hand in play will still bring each side. A lead in forecast totals then
counts for more the less luck is left, in this hand and in those to come.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import erfc, exp, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from virage_engine.mille_bornes_classic.bots.features import describe
from virage_engine.mille_bornes_classic.bots.playout import play_on
from virage_engine.mille_bornes_classic.bots.standard import Driver
from virage_engine.mille_bornes_classic.match import MOST_HANDS, by_seat, running_totals, score_of
from virage_engine.mille_bornes_classic.state import Match

LOOK_AHEAD = 2
"""Cards played out before the network is asked. They cancel part of its error."""
POINTS_A_UNIT = 1000
"""The network and the weights count in thousands of points."""


class Forecast(NamedTuple):
    """What a hand will still bring a side."""

    points: float
    variance: float


@dataclass(frozen=True, slots=True)
class Weights:
    hidden: list[list[float]]
    """A row for each rectified unit, with its bias last."""
    output: list[list[float]]
    """A row for the forecast's points, and one for the logarithm of its variance."""
    new_hand: list[float]
    """The forecast for a hand that has not been dealt."""
    luck_in_hand: float
    luck_of_next_hand: float
    luck_to_come: float
    """Luck is the square of the lead that multiplies the odds by e.

    These are its parts: for each unit of variance, for another hand, and for each unit still to be scored.
    """


@cache
def fitted() -> Weights:
    return Weights(**json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8")))


def estimate(match: Match, random: Random) -> list[float]:
    """One sample of each seat's chance, which takes no notice of the shoe's true order."""
    match.race.shoe.sort()
    random.shuffle(match.race.shoe)
    play_on(match, [Driver] * len(match.race.cars), LOOK_AHEAD)
    return by_seat(match, chances(match))


def chances(match: Match) -> list[float]:
    """By side. The hand may be over and not yet scored, as `play_on` leaves it."""
    if match.ending:
        return chances_after_hand(match, match.totals)
    if match.race.over:
        return chances_after_hand(match, [score.total for score in score_of(match.race, match.totals)])
    return _weigh(match, running_totals(match), [_forecast(features) for features in describe(match.race)])


def chances_after_hand(match: Match, totals: Sequence[int]) -> list[float]:
    """By side, if the hand in play leads to these totals."""
    best = max(total for side, total in enumerate(totals) if side not in match.retired)
    if best >= match.options.target_points or match.hand_number == MOST_HANDS:
        return _shares(match, [total == best for total in totals])
    return _weigh(match, totals, [Forecast(*fitted().new_hand)] * len(totals))


def _forecast(features: list[float]) -> Forecast:
    weights, inputs = fitted(), [*features, 1]
    units = [max(sum(map(mul, row, inputs)), 0) for row in weights.hidden]
    points, log_variance = (sum(map(mul, row, [*units, 1])) for row in weights.output)
    return Forecast(points, exp(log_variance))


def _weigh(match: Match, totals: Sequence[int], forecasts: Sequence[Forecast]) -> list[float]:
    weights = fitted()
    ends = [total / POINTS_A_UNIT + each.points for total, each in zip(totals, forecasts, strict=True)]
    best = max(end for side, end in enumerate(ends) if side not in match.retired)
    variance = sum([each.variance for each in forecasts]) / len(forecasts)
    to_score = match.options.target_points / POINTS_A_UNIT - best
    next_hand = erfc(-to_score / sqrt(2 * variance)) / 2
    luck = (
        weights.luck_in_hand * variance
        + weights.luck_of_next_hand * next_hand
        + weights.luck_to_come * max(0, to_score)
    )
    return _shares(match, [exp(min(end - best, 0) / sqrt(luck)) for end in ends])


def _shares(match: Match, odds: Sequence[float]) -> list[float]:
    live = [0 if side in match.retired else each for side, each in enumerate(odds)]
    total = sum(live)
    return [each / total for each in live]
