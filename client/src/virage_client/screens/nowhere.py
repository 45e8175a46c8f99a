import flet as ft

from virage_client.context import use_app
from virage_client.trail import HOME
from virage_client.widgets.buttons import Button
from virage_client.widgets.screen import Screen
from virage_client.widgets.states import Empty


@ft.component
def NowhereScreen() -> ft.Control:
    app = use_app()
    t = app.t
    home = Button(t("home"), lambda: app.go(HOME), symbol="home")
    return Screen(t("nowhere.title"), Empty("warning", t("nowhere.note"), home))
