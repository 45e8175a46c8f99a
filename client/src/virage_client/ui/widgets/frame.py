"""The parts of a screen's frame: the top bar, a scrolling body, a footer and an overlay."""

from collections.abc import Sequence

import flet as ft

from virage_client.ui.theme import ASPHALT, BAR_HEIGHT, COLUMN_WIDTH, MARGIN, Palette
from virage_client.ui.widgets.art import kerb_stripe
from virage_client.ui.widgets.layout import column, row


def top_bar(width: float, *controls: ft.Control | None, fill: str = ASPHALT) -> ft.Control:
    """The bar at the top of a screen. It is dark in both themes, so draw its controls in `CHALK`."""
    road = ft.Container(
        row(*controls, gap=0), height=BAR_HEIGHT - 5, bgcolor=fill, padding=ft.Padding.symmetric(horizontal=4)
    )
    return column(road, kerb_stripe(width), gap=0)


def centred(
    content: ft.Control, width: float, widest: float = COLUMN_WIDTH, vertical: float = MARGIN
) -> ft.Container:
    side = max(MARGIN, (width - widest) / 2)
    return ft.Container(content, padding=ft.Padding.symmetric(horizontal=side, vertical=vertical))


def bottom_bar(content: ft.Control, palette: Palette) -> ft.Control:
    return ft.Container(content, bgcolor=palette.panel, border=ft.Border(top=ft.BorderSide(1, palette.line)))


def scrolling(content: ft.Control) -> ft.Control:
    return ft.Column(
        [content], scroll=ft.ScrollMode.AUTO, expand=True, horizontal_alignment=ft.CrossAxisAlignment.STRETCH
    )


def with_overlay(
    width: float, height: float, parts: Sequence[ft.Control | None], overlay: ft.Control | None
) -> ft.Control:
    """Stack `parts` from top to bottom, under an optional overlay that also hides them from screen readers."""
    stacked = column(*parts, gap=0)
    stacked.tight = False
    below = ft.Semantics(
        content=ft.Container(stacked, width=width, height=height), exclude_semantics=overlay is not None
    )
    return ft.Stack([below, overlay] if overlay else [below], width=width, height=height)
