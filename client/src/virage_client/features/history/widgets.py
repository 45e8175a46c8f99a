"""Small widgets that several history screens share."""

from collections.abc import Callable

import flet as ft

from virage_client.boards.registry import game_ids, game_title
from virage_client.i18n.texts import Texts
from virage_client.ui.theme import BODY, SMALL, Palette
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.layout import row
from virage_client.ui.widgets.text import labelled, text


def note(words: str, palette: Palette) -> ft.Control:
    return text(words, SMALL, palette.muted)


def figure(label: str, value: str, leading: ft.Control | None = None) -> ft.Control:
    return labelled(f"{label}, {value}", row(leading, text(label, expand=True), text(value, BODY, bold=True)))


def share_bar(parts: list[tuple[int, str]], height: float = 8) -> ft.Control:
    """A stacked bar, from counts and their colours."""
    lengths: list[ft.Control] = [
        ft.Container(bgcolor=colour, height=height, expand=count) for count, colour in parts if count
    ]
    return ft.Container(ft.Row(lengths, spacing=0), border_radius=height / 2, height=height)


def game_choice(game: str, t: Texts, on_change: Callable[[str], object]) -> ft.Control:
    return Choice("", {each: game_title(each, t) for each in game_ids()}, game, on_change)
