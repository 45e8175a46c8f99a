"""Loads bots and asks them for moves, inside a worker. The arena and online play both ask here."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from virage_bot import faults
from virage_bot.faults import BotError
from virage_bot.loading import load_bot, split_name
from virage_bot.worker import within
from virage_engine.arena import RANDOM, ArenaError, Entrant, enter
from virage_engine.game import AnyGame
from virage_engine.registry import get_game

T = TypeVar("T")


def is_built_in(game: AnyGame, name: str) -> bool:
    return name == RANDOM or name in game.levels


def check_name(game: AnyGame, name: str) -> None:
    if not is_built_in(game, name) and not split_name(name):
        known = ", ".join([RANDOM, *game.levels])
        raise ArenaError(
            f"There is no bot {name!r}: choose from {known}, or give module:Class or a .py file."
        )


class Bots:
    """One instance of each bot, made when first needed. Every method raises `BotError` for what a bot does wrong."""

    def __init__(self, load_seconds: float | None) -> None:
        self._load_seconds = load_seconds
        self._folder = Path.cwd()
        self._loaded: dict[str, Entrant] = {}

    def load(self, game_id: str, name: str) -> None:
        self.entrant(get_game(game_id), name)

    def entrant(self, game: AnyGame, name: str) -> Entrant:
        if is_built_in(game, name):
            return enter(game, name)
        if name not in self._loaded:
            bot = _run_bots_code(partial(load_bot, name, self._folder), self._load_seconds)
            self._loaded[name] = Entrant(name, bot)
        return self._loaded[name]


def ask(
    entrant: Entrant,
    view: Any,
    moves: Sequence[Any],
    events: Sequence[Any],
    random: Random,
    seconds: float | None,
) -> int:
    """The index in `moves` of the bot's choice."""

    def choose() -> int:
        move = entrant.bot.choose(view, tuple(moves), tuple(events) if entrant.reads_events else (), random)
        for index, legal in enumerate(moves):
            if move is legal:  # The usual case, and much quicker than comparing.
                return index
        # The type comes first, since comparing a NumPy array would raise.
        if type(move) not in map(type, moves) or move not in moves:
            raise faults.from_wrong_move(move)
        return moves.index(move)

    return _run_bots_code(choose, seconds)


def _run_bots_code(work: Callable[[], T], seconds: float | None) -> T:
    try:
        return within(seconds, work)
    except BotError:
        raise
    except BaseException as error:
        # Under the limit too, since an exception's message is the bot's code.
        raise within(seconds, partial(faults.from_exception, error)) from None
