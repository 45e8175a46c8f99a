"""Reading arguments as people type and paste them."""

import math
from pathlib import Path

from virage_engine.arena import RANDOM
from virage_engine.game import AnyGame
from virage_engine.registry import game_ids, get_game

MOST_SECONDS = 3600


def unquoted(typed: str) -> str:
    """Windows' command prompt keeps single quotes, and a word processor curls them."""
    return typed.strip().strip("\"'“”‘’").strip()


def read_game(typed: str) -> AnyGame:
    """By its id or by its name. Raises `UnknownGameError`."""
    words = unquoted(typed).casefold().replace("_", "-")
    return get_game(next((id_ for id_ in game_ids() if words in (id_, get_game(id_).name.casefold())), typed))


def read_bot_name(game: AnyGame, typed: str) -> str:
    name = unquoted(typed)
    return name.lower() if name.lower() in (RANDOM, *game.levels) else name


def read_path(typed: str) -> Path:
    """Absolute, since a bot may change the current folder."""
    try:
        return Path(unquoted(typed)).expanduser().absolute()
    except RuntimeError:
        raise ValueError(f"{typed} starts with the home folder of no known user.") from None


def read_seconds(typed: str | float) -> float:
    try:
        seconds = float(unquoted(str(typed)).replace(",", ".").removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not 0.01 <= seconds <= MOST_SECONDS:
        raise ValueError(f"give a number of seconds from 0.01 to {MOST_SECONDS}, not {typed!r}.")
    return seconds
