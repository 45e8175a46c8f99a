"""The row that seats the player with strangers in one tap."""

from functools import partial

import flet as ft

from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route
from virage_client.boards.registry import game_title
from virage_client.features.lobby.pairing_wish import PairingWish
from virage_client.i18n.wording import clock_text
from virage_client.ui.hooks import use_async_action
from virage_client.ui.widgets.buttons import IconButton
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Tile, grow, row


async def pair(app: App, wish: PairingWish) -> None:
    wish = wish.with_game(wish.game)
    match = await app.request_as_player(lambda api: api.pair(wish.game, wish.seats, wish.turn_seconds))
    app.go(match_route(match.id))


@ft.component
def PairingTile() -> ft.Control:
    app = use_app()
    t, wish, action = app.t, PairingWish.read(app.device.storage), use_async_action(app.show_error)
    terms = (game_title(wish.game, t), t("list.players", count=wish.seats), clock_text(wish.turn_seconds, t))
    change = partial(app.go, "/pair")  # Its screen asks for a name, if there is none yet.
    tile = Tile(
        t("pair.title"),
        " · ".join(term.replace(" ", "\u00a0") for term in terms),
        partial(action.run, partial(pair, app, wish)) if app.name else change,
        leading=icon("globe", app.palette.ink, 26),
    )
    return row(grow(tile), IconButton("settings", t("pair.change.name"), change, fill=app.palette.well))
