"""A game's cover, cropped to fit."""

import flet as ft

from virage_client.boards.registry import get_cover
from virage_client.widgets.icons import picture


def cover_picture(game: str, width: float, height: float) -> ft.Image:
    cover = picture(get_cover(game).picture, width, height)
    cover.fit = ft.BoxFit.COVER
    return cover
