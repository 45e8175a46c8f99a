"""Runs a searching bot from a JSON request, so that the search can happen in another worker or thread."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from virage_engine import codec
from virage_engine.game import AnyGame
from virage_engine.registry import get_game

BUDGET_SHARE = 0.25
"""The share of the server's search budget to use. Python is several times slower in a phone's browser."""


def encode_search(
    game: AnyGame, level: str, view: Any, moves: Sequence[Any], events: Sequence[Any], random: Random
) -> str:
    known = codec.dump([view, list(moves), list(events)])
    return json.dumps([game.id, game.rules_version, level, *known, random.getrandbits(64)])


def run_search(search: str) -> str:
    """Run a search from `encode_search`. Return the chosen move's index in the list of legal moves."""
    game_id, rules_version, name, view, moves, events, seed = json.loads(search)
    game = get_game(game_id, rules_version)
    level, types = game.levels[name], game.types
    bot = level.scaled(BUDGET_SHARE) if level.scaled else level.bot
    offered = codec.load_known(types.move, moves)
    chosen = bot.choose(
        codec.load(types.view, view), offered, codec.load_known(types.event, events), Random(seed)
    )
    return str(offered.index(chosen))
