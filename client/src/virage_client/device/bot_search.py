"""A search bot's choice, asked and answered in JSON so that it can be made in another worker."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from virage_engine import codec
from virage_engine.game import AnyGame
from virage_engine.registry import get_game

BUDGET_SHARE = 0.25
"""Of the server's budget: Python is several times slower in a phone's browser."""


def question(
    game: AnyGame, level: str, view: Any, moves: Sequence[Any], events: Sequence[Any], random: Random
) -> str:
    known = codec.dump([view, list(moves), list(events)])
    return json.dumps([game.id, game.rules_version, level, *known, random.getrandbits(64)])


def answer(asked: str) -> str:
    """The chosen move's place among those offered."""
    game_id, rules_version, name, view, moves, events, seed = json.loads(asked)
    game = get_game(game_id, rules_version)
    level, types = game.levels[name], game.types
    bot = level.scaled(BUDGET_SHARE) if level.scaled else level.bot
    offered = codec.load_known(types.move, moves)
    chosen = bot.choose(
        codec.load(types.view, view), offered, codec.load_known(types.event, events), Random(seed)
    )
    return str(offered.index(chosen))
