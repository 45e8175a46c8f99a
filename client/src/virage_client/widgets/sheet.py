"""A panel over the screen: it rises from the foot of a phone, and floats on anything wider."""

import flet as ft

from virage_client.context import use_app
from virage_client.theme import MARGIN, SCRIM
from virage_client.widgets.buttons import Action, Button, IconButton, Kind
from virage_client.widgets.layout import abreast, column, grow, row
from virage_client.widgets.text import heading, text

WIDEST = 480


def sheet_width(screen_width: float) -> float:
    return WIDEST if screen_width > WIDEST + 2 * MARGIN else screen_width


@ft.component
def Sheet(
    title: str, on_close: Action | None, *controls: ft.Control | None, footer: ft.Control | None = None
) -> ft.Control:
    """As high as its controls, which scroll above the footer if they must."""
    app = use_app()
    floats = sheet_width(app.width) < app.width
    body = column(ft.Container(column(*controls, gap=12), padding=ft.Padding(MARGIN, 6, MARGIN, MARGIN + 4)))
    body.scroll, body.expand, body.expand_loose = ft.ScrollMode.AUTO, True, True
    top = ft.Container(
        row(grow(heading(title, 20)), IconButton("close", app.t("close"), on_close) if on_close else None),
        padding=ft.Padding(MARGIN, 8, 6, 0) if on_close else ft.Padding(MARGIN, 18, MARGIN, 6),
    )
    foot = ft.Container(footer, padding=ft.Padding(MARGIN, 0, MARGIN, MARGIN + 4)) if footer else None
    panel = ft.Container(
        column(top, body, foot, gap=0),
        width=sheet_width(app.width),
        bgcolor=app.palette.page,
        border_radius=22 if floats else ft.BorderRadius(22, 22, 0, 0),
    )
    scrim = ft.Container(
        bgcolor=SCRIM, width=app.width, height=app.height, on_click=lambda: on_close and on_close()
    )
    place = ft.Container(
        panel,
        alignment=ft.Alignment.CENTER if floats else ft.Alignment.BOTTOM_CENTER,
        padding=MARGIN if floats else ft.Padding(top=72),
    )
    return ft.Stack(
        [ft.Semantics(content=scrim, exclude_semantics=True), place], width=app.width, height=app.height
    )


@ft.component
def Confirm(
    title: str, consequence: str, verb: str, on_confirm: Action, on_close: Action, kind: Kind = "primary"
) -> ft.Control:
    t = use_app().t
    return Sheet(
        title,
        on_close,
        text(consequence),
        abreast(Button(t("cancel"), on_close), Button(verb, on_confirm, kind)),
    )
