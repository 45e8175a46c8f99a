"""The screen at `/pair`, which chooses the table that quick pairing asks for."""

from dataclasses import replace

import flet as ft

from virage_client.app.context import use_app
from virage_client.app.widgets.game_choice import game_choice
from virage_client.app.widgets.screen import Screen
from virage_client.features.lobby.pairing_tile import pair
from virage_client.features.lobby.pairing_wish import CLOCKS, PairingWish
from virage_client.features.lobby.seating import seat_count_field
from virage_client.ui.hooks import use_async_action
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.layout import Panel
from virage_client.ui.widgets.text import text


@ft.component
def PairingScreen() -> ft.Control:
    app = use_app()
    t, action = app.t, use_async_action(app.show_error)
    stored = PairingWish.read(app.device.storage)
    wish, set_wish = ft.use_state(stored.with_game(stored.game))

    def choose(chosen: PairingWish) -> None:
        chosen.write(app.device.storage)
        set_wish(chosen)

    on_find = None if action.busy else lambda: action.run(lambda: pair(app, wish))
    return Screen(
        t("pair.title"),
        text(t("pair.how")),
        Panel(
            game_choice(t("new.game"), wish.game, lambda game: choose(wish.with_game(game)), t),
            seat_count_field(app, wish.game, wish.seats, lambda seats: choose(replace(wish, seats=seats))),
            Choice(
                t("new.clock"),
                {seconds: t.duration(seconds) for seconds in CLOCKS},
                wish.turn_seconds,
                lambda seconds: choose(replace(wish, turn_seconds=seconds)),
                note=t("new.clock.note"),
            ),
        ),
        footer=Button(t("pair.title"), on_find, "primary", symbol="globe", height=52),
    )
