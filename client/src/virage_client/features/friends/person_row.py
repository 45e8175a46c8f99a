"""A person's line in a list."""

import flet as ft

from virage_client.app.context import App
from virage_client.ui.theme import BODY, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, Button, tappable
from virage_client.ui.widgets.layout import column, row
from virage_client.ui.widgets.text import labelled, name_text, text


def person_row(
    app: App, name: str, *buttons: ft.Control, online: bool | None = None, on_tap: Action | None = None
) -> ft.Control:
    """With `online`, it says whether they are here."""
    presence = "" if online is None else app.t("friends.online" if online else "friends.offline")
    colour = app.palette.good if online else app.palette.muted
    dot = ft.Container(
        width=9,
        height=9,
        border_radius=5,
        bgcolor=colour if online else None,
        border=ft.Border.all(1.5, colour),
    )
    words = column(
        name_text(name, BODY + 1, bold=True),
        row(dot, text(presence, SMALL, colour, bold=bool(online)), gap=5) if presence else None,
        gap=0,
    )
    face = ft.Container(words, height=TOUCH_SIZE + 2, alignment=ft.Alignment.CENTER_LEFT, ink=bool(on_tap))
    label = ", ".join(filter(None, (name, presence)))
    named = tappable(face, label, on_tap) if on_tap else labelled(label, face)
    return row(ft.Container(named, expand=True), *buttons)


def invite_button(app: App, name: str, on_tap: Action) -> ft.Control:
    t = app.t
    return Button(t("friends.invite"), on_tap, name=t("friends.invite.name", name=name), height=TOUCH_SIZE)
