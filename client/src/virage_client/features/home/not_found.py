"""The screen for an unknown route."""

import flet as ft

from virage_client.app.context import use_app
from virage_client.app.navigation import HOME
from virage_client.app.widgets.screen import Screen
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.placeholders import EmptyState


@ft.component
def NotFoundScreen() -> ft.Control:
    app = use_app()
    t = app.t
    home = Button(t("home"), lambda: app.go(HOME), symbol="home")
    return Screen(t("not_found.title"), EmptyState("warning", t("not_found.note"), home))
