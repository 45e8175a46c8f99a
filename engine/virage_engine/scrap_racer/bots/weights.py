"""The numbers that `engine/tools/fit_scrap_racer.py` fits to races between standard bots."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from virage_engine import codec


@dataclass(frozen=True, slots=True)
class Weights:
    assets: dict[str, float]
    """The turns that each asset saves."""
    haste: float
    """Real racers, who pick things up on the way, need this share of a lone racer's turns."""
    sharpness: float
    sharpening: float
    """A finish `n` turns away is spread with the exponent `sharpness * n ** sharpening`."""
    tie_break: float
    """How surely the better second racer stays the better."""
    overshoot: float
    """The turns that it costs to beat each space that a rival ran past the line."""


@cache
def fitted() -> Weights:
    text = files("virage_engine.scrap_racer.bots").joinpath("weights.json").read_text(encoding="utf-8")
    weights: Weights = codec.load(Weights, json.loads(text))
    return weights
