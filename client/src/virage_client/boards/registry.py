"""The one place in the app that names the games. Each part of a game is imported when first asked for."""

from dataclasses import replace
from functools import cache
from importlib import import_module

from virage_client.boards.protocol import AnyBoard, Cover
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look

_FOLDERS = {
    "mille-bornes": "virage_client.boards.mille_bornes",
    "scrap-racer": "virage_client.boards.scrap_racer",
}

GAME_IDS = tuple(_FOLDERS)


def game_texts(game: str, t: Texts) -> Texts:
    return t.with_catalogue(f"{_FOLDERS[game]}.locales")


def game_title(game: str, t: Texts) -> str:
    """A game from a later release goes by its id."""
    return game_texts(game, t)("title") if game in _FOLDERS else game


def get_cover(game: str) -> Cover:
    cover: Cover = import_module(f"{_FOLDERS[game]}.cover").COVER
    return cover


@cache
def get_board(game: str, look: Look) -> AnyBoard:
    board: AnyBoard = import_module(f"{_FOLDERS[game]}.board").BOARD(
        replace(look, t=game_texts(game, look.t))
    )
    return board
