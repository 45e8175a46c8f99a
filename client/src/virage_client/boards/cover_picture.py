"""A game's cover, cropped to fit."""

import flet as ft

from virage_client.boards.registry import get_cover
from virage_client.ui.widgets.icons import picture


def cover_picture(game: str, width: float, height: float, radius: float = 0) -> ft.Control:
    cover = picture(get_cover(game).picture, width, height)
    cover.fit = ft.BoxFit.COVER
    return ft.Container(cover, width=width, height=height, border_radius=radius or None)
