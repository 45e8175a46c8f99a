"""The one place in the app that names the games. Each part of a game is imported when first asked for."""

from dataclasses import replace
from functools import cache
from importlib import import_module

from virage_client.boards.protocol import AnyBoard, Cover
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_engine.registry import UnknownGameError, get_game

_PACKAGES = {
    "mille-bornes": "virage_client.boards.mille_bornes",
    "scrap-racer": "virage_client.boards.scrap_racer",
    "mille-bornes-classic": "virage_client.boards.mille_bornes_classic",
}


def register(game: str, package: str) -> None:
    """Add a game's board from outside the app, before the app starts. Its rules go in the engine's registry.

    `package` is the name of a package with `board`, `cover` and `locales`, as `boards.protocol` describes.
    """
    if _PACKAGES.setdefault(game, package) != package:
        raise ValueError(f"The board of {game} is already {_PACKAGES[game]}.")


def unregister(game: str) -> None:
    _PACKAGES.pop(game, None)
    get_board.cache_clear()


def game_ids() -> tuple[str, ...]:
    """The games that have a board."""
    return tuple(_PACKAGES)


def can_show(game: str, rules_version: int) -> bool:
    """Whether the app has both a board and these rules. A native app can be older than its server."""
    try:
        get_game(game, rules_version)
    except UnknownGameError:
        return False
    return game in _PACKAGES


def game_texts(game: str, t: Texts) -> Texts:
    return t.with_catalogue(f"{_PACKAGES[game]}.locales")


def game_title(game: str, t: Texts) -> str:
    """The game's name, or its id for a game from a later release."""
    return game_texts(game, t)("title") if game in _PACKAGES else game


def get_cover(game: str) -> Cover:
    cover: Cover = import_module(f"{_PACKAGES[game]}.cover").COVER
    return cover


@cache
def get_board(game: str, look: Look) -> AnyBoard:
    board: AnyBoard = import_module(f"{_PACKAGES[game]}.board").BOARD(
        replace(look, t=game_texts(game, look.t))
    )
    return board
