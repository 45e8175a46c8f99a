"""The words of a player's panel: their name, what holds them back, and their distance."""

from typing import NamedTuple

import flet as ft

from virage_client.boards.mille_bornes_common.layout import GAP, Box, SeatLayout
from virage_client.boards.mille_bornes_common.wording import conditions, describe_car, describe_hand
from virage_client.boards.text_size import DISPLAY_WIDTH, size_to_fit, text_width
from virage_client.i18n.names import split_tag
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.text import display_text, name_text, text
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.piles import Piles

_THREE_LINES = 52
"""The least height of a seat that has two lines for the name, over the distance."""


class PlayerHeading(NamedTuple):
    name: str
    hand_size: int
    hand: tuple[Card, ...] | None

    def describe(self, car: Piles, t: Texts) -> str:
        return ", ".join([self.name, *describe_car(car, t), describe_hand(self.hand_size, self.hand, t)])

    def draw(self, car: Piles, layout: SeatLayout, look: Look) -> ft.Control:
        palette = look.palette
        held = car.hazard or (car.speed_limit and not car.needs_green_light)
        ink = palette.bad if car.hazard else palette.ink
        km = display_text(look.t("card.km", km=car.distance), 19 if layout.two_rows else 16, ink)
        km.max_lines = 1
        room = layout.words
        if not layout.two_rows:
            name = _narrow_name(self.name, room, palette.ink)
            return ft.Column([name, km], spacing=0, alignment=ft.MainAxisAlignment.CENTER, **room.position)
        condition = conditions(car, look.t)[0]
        beside = text_width(condition, SMALL - 1) + text_width(km.value, 19 * DISPLAY_WIDTH) + 2 * GAP
        size = size_to_fit(self.name, room.width - beside, SMALL + 2, SMALL - 2)
        name = name_text(self.name, size, palette.ink, bold=True, expand=True)
        state = text(condition, SMALL - 1, palette.bad if held else palette.muted, lines=1)
        return ft.Row([name, state, km], spacing=GAP, **room.position)


def _narrow_name(label: str, room: Box, ink: str) -> ft.Control:
    """A name may end in a tag or a bot's level, so it wraps or shrinks rather than lose its end."""
    name, tag = split_tag(label)
    if not (tag or " " in name) or room.height < _THREE_LINES:
        return name_text(label, size_to_fit(label, room.width, SMALL - 1, SMALL - 3), ink, tight=True)
    if tag:
        return ft.Column([text(part, SMALL - 1, ink, lines=1, tight=True) for part in (name, tag)], spacing=0)
    return text(label, SMALL - 1, ink, lines=2, tight=True)
