"""What a game hands to the shared suites: its folder here has a `kit.py` with a `KIT`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any


@dataclass(frozen=True)
class Kit:
    option_mixes: Sequence[Any]
    """Each is played, and so is every number of seats."""
    census: Callable[[Any], Counter]
    """Every component of a state, wherever it lies."""
    reshuffle: Callable[[Any, int | None, Random], None]
    """Change in place all that a seat, or a spectator, can't see."""
    all_moves: Sequence[Any]
    """Well-formed moves, legal or not."""
    playthroughs: Mapping[str, tuple[int, Any]]
    """The seats and options of each recorded match, by name."""


def kit_of(game_id, rules_version=None):
    """Older rules that `KIT` no longer fits have their own, as in `KIT_V1`."""
    module = import_module(f"tests.engine.{game_id.replace('-', '_')}.kit")
    return getattr(module, f"KIT_V{rules_version}", module.KIT)
