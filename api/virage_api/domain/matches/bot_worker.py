"""A searching bot's turn, as a worker process runs it. This imports the engine alone, to keep workers small."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from virage_engine import codec
from virage_engine.registry import get_game


def search(
    game_id: str,
    rules_version: int,
    level: str,
    view: Any,
    moves: Sequence[Any],
    events: bytes,
    random: Random,
) -> Any:
    game = get_game(game_id, rules_version)
    seen = [codec.load(game.types.event, event) for event in json.loads(events)]
    return game.levels[level].bot.choose(view, moves, seen, random)
