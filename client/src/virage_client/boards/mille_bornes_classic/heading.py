"""The words of a side's panel: its players and whose turn it is, what holds it back, its distance and its total."""

from typing import NamedTuple

import flet as ft

from virage_client.boards.mille_bornes_common.layout import GAP, SeatLayout
from virage_client.boards.mille_bornes_common.wording import conditions, describe_car, describe_hand
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, SIGNAL, SMALL
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import grow, row
from virage_client.ui.widgets.text import display_text, name_text, text
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.piles import Piles

_CONDITION_WIDTH = 66


class Driver(NamedTuple):
    name: str
    to_act: bool
    is_partner: bool
    """Of whoever is looking."""
    hand_size: int
    hand: tuple[Card, ...] | None


class SideHeading(NamedTuple):
    drivers: tuple[Driver, ...]
    total: int

    def describe(self, car: Piles, t: Texts) -> str:
        names = [
            t("seat.your_partner", name=each.name) if each.is_partner else each.name for each in self.drivers
        ]
        hands = [f"{each.name} {describe_hand(each.hand_size, each.hand, t)}" for each in self.drivers]
        return ", ".join(
            [t.join_list(names), *describe_car(car, t), t("result.points", count=self.total), *hands]
        )

    def draw(self, car: Piles, layout: SeatLayout, look: Look) -> ft.Control:
        t, palette, middle = look.t, look.palette, ft.MainAxisAlignment.CENTER
        size = SMALL - 1 if len(self.drivers) > 1 else SMALL + 2
        names = ft.Column([_name(each, size, look) for each in self.drivers], spacing=0, alignment=middle)
        held = car.hazard or car.needs_green_light or car.speed_limit
        condition = text(
            conditions(car, t)[0],
            SMALL - 1.5,
            palette.bad if held else palette.muted,
            centred=True,
            lines=2,
            tight=True,
        )
        figures = ft.Column(
            [
                display_text(t("card.km", km=car.distance), 15, palette.ink, lines=1),
                text(t("score.points", count=self.total), SMALL - 1.5, palette.muted, lines=1, tight=True),
            ],
            spacing=0,
            alignment=middle,
            horizontal_alignment=ft.CrossAxisAlignment.END,
        )
        parts: list[ft.Control] = [grow(names), ft.Container(condition, width=_CONDITION_WIDTH), figures]
        return ft.Row(parts, spacing=GAP / 2, **layout.words._replace(y=2).position)


def _name(driver: Driver, size: float, look: Look) -> ft.Control:
    ink = look.palette.ink
    name = name_text(driver.name, size, ink, bold=driver.to_act, expand=True, tight=True)
    name.expand_loose = True
    partner = ft.Container(
        text(look.t("seat.partner"), SMALL - 2.5, ASPHALT, bold=True, lines=1, tight=True),
        bgcolor=SIGNAL,
        border_radius=5,
        padding=ft.Padding.symmetric(horizontal=4, vertical=1),
    )
    return row(
        icon("play", ink, 12) if driver.to_act else None, name, partner if driver.is_partner else None, gap=3
    )
