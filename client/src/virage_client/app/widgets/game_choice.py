"""The choice of a game."""

from collections.abc import Callable

import flet as ft

from virage_client.boards.registry import game_ids, game_texts, game_title
from virage_client.i18n.texts import Texts
from virage_client.ui.widgets.fields import Choice


def game_choice(label: str, game: str, on_change: Callable[[str], object], t: Texts) -> ft.Control:
    """The chosen game's tagline is under it, since two titles may be much alike."""
    titles = {each: game_title(each, t) for each in game_ids()}
    return Choice(label, titles, game, on_change, note=game_texts(game, t)("tagline"), per_row=3)
