"""A game's illustrated rules, as a screen or as a sheet over a match."""

import flet as ft

from virage_client.app.context import use_app
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sheet import Sheet, sheet_width
from virage_client.boards.registry import game_title, get_board
from virage_client.ui.theme import COLUMN_WIDTH, MARGIN
from virage_client.ui.widgets.buttons import Action, Button


@ft.component
def RulesScreen(game: str) -> ft.Control:
    app = use_app()
    t, width = app.t, min(COLUMN_WIDTH, app.width - 2 * MARGIN)
    return Screen(
        t("rules.of", game=game_title(game, t)),
        *get_board(game, app.look).rules(width),
        Button(t("new.title"), lambda: app.go(f"/new/{game}"), "primary", symbol="play"),
    )


@ft.component
def RulesSheet(game: str, on_close: Action) -> ft.Control:
    app = use_app()
    sections = get_board(game, app.look).rules(sheet_width(app.width) - 2 * MARGIN)
    return Sheet(app.t("rules.of", game=game_title(game, app.t)), on_close, *sections, tall=True)
