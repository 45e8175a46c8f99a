"""The bubble of a tip."""

import flet as ft

from virage_client.app.context import App
from virage_client.boards.protocol import Tip
from virage_client.ui.theme import CHALK, RADIUS, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, tappable
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import row
from virage_client.ui.widgets.text import text


def tip_bubble(app: App, tip: Tip, on_close: Action) -> ft.Control:
    face = ft.Container(
        row(
            ft.Container(icon("bulb", SIGNAL, 20), height=TOUCH_SIZE - 16),
            text(tip.text, SMALL, CHALK, expand=True, tight=True),
            icon("close", CHALK, 16),
        ),
        padding=ft.Padding.symmetric(horizontal=8, vertical=6),
        bgcolor="#1B4C92",
        border=ft.Border.all(2, CHALK),
        border_radius=RADIUS,
    )
    return tappable(face, app.t("tip.name", tip=tip.text), on_close, identifier="tip")
