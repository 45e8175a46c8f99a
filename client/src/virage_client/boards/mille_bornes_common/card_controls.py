"""Flet controls that draw cards."""

import math

import flet as ft

from virage_client.boards.mille_bornes_common.art.cards import ASPECT, BACK, face, small_face
from virage_client.boards.mille_bornes_common.layout import Box
from virage_client.boards.mille_bornes_common.wording import card_name
from virage_client.i18n.texts import Texts
from virage_engine.mille_bornes_common.cards import KM, Card

SIDEWAYS = -math.pi / 2
_NARROWEST_NAMED = 52
SHADOW = ft.BoxShadow(blur_radius=4, color="#40000000", offset=ft.Offset(-1, 2))


def placed_picture(svg: str, box: Box, turn: float | None = None) -> ft.Image:
    """An SVG image, positioned for a `Stack`."""
    return ft.Image(svg, exclude_from_semantics=True, rotate=turn, **box.position)


def card_face(card: Card | None, width: float, t: Texts, zoom: float = 1) -> ft.Control:
    """A card, with its name if it is wide enough once the table is scaled by `zoom`. None draws a card's back."""
    box = Box(0, 0, width, width * ASPECT)
    if card is None or width * zoom < _NARROWEST_NAMED:
        layers: list[ft.Control] = [placed_picture(small_face(card) if card else BACK, box)]
    elif card in KM:
        layers = [placed_picture(face(card), box)]
    else:
        name = ft.Text(
            card_name(card, t),
            size=width * 0.124,
            color="#FFFFFF",
            weight=ft.FontWeight.BOLD,
            max_lines=2,
            style=ft.TextStyle(height=1.05, letter_spacing=0),
        )
        band = Box(width * 0.08, width * 0.05, width * 0.64, width * 0.32)
        layers = [
            placed_picture(face(card), box),
            ft.Container(name, alignment=ft.Alignment.CENTER_LEFT, **band.position),
        ]
    return ft.Stack(layers, width=box.width, height=box.height)
