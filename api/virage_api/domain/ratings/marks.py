"""The games' own bots on the programs' ladder. Their ratings are fixed, so they mean the same on every server."""

from collections.abc import Mapping
from functools import cache

from virage_api.domain.ratings.skill import Skill, mark_skill
from virage_engine.registry import get_game


@cache
def marks(game: str, rules_version: int | None = None) -> Mapping[str, Skill]:
    """By level, the strongest first. A level whose strength was never measured is left out."""
    win_rates = {
        name: win_rate
        for name, level in get_game(game, rules_version).levels.items()
        # A game written against release 1's protocol may have levels of its own making.
        if (win_rate := getattr(level, "win_rate", None)) is not None
    }
    strongest_first = sorted(win_rates, key=lambda name: -win_rates[name])
    return {name: mark_skill(win_rates[name], min(win_rates.values())) for name in strongest_first}
