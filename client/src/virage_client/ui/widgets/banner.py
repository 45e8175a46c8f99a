"""A notice that stays at the top of a screen, as while the connection is lost."""

import flet as ft

from virage_client.ui.theme import ASPHALT, BODY, CHALK, RADIUS, SIGNAL
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import row
from virage_client.ui.widgets.text import live_region, text


def banner(symbol: str, words: str) -> ft.Container:
    return ft.Container(
        row(
            icon(symbol, SIGNAL),
            ft.Container(live_region(text(words, BODY - 1, CHALK, bold=True)), expand=True),
        ),
        padding=ft.Padding.symmetric(horizontal=12, vertical=10),
        bgcolor=ASPHALT,
        border=ft.Border.all(2, SIGNAL),
        border_radius=RADIUS,
    )
