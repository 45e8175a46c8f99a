"""The card that offers, at a good moment, to save the player or to turn notifications on."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import App, use_app
from virage_client.features.account.notification_switch import NotifyButton
from virage_client.features.account.offers import Moment, Offer, Offers
from virage_client.features.account.passkey_buttons import SavePasskeyButton
from virage_client.ui.hooks import use_tap_guard, use_task
from virage_client.ui.theme import RADIUS, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button, IconButton
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, row
from virage_client.ui.widgets.text import text

_SYMBOLS = {"save": "key", "notify": "bell", "install": "phone"}


def _accept_button(app: App, offer: Offer, on_done: Callable[[], None], *, enabled: bool) -> ft.Control:
    if offer == "notify":
        return NotifyButton(on_done)
    if offer == "save" and app.device.host.passkeys:
        return SavePasskeyButton(app.t("passkey.save"), on_done, enabled=enabled)
    label = app.t("recovery.make" if offer == "save" else "install.how")
    return Button(label, partial(app.go, "/devices") if enabled else None, height=TOUCH_SIZE)


@ft.component
def OfferCard(moment: Moment) -> ft.Control:
    """With nothing to offer it is invisible, and takes no gap in its column."""
    app = use_app()
    t, palette, offers = app.t, app.palette, Offers(app.device)
    answered, set_answered = ft.use_state(False)  # One offer must not follow another on the same screen.
    offer = None if answered else offers.choose(moment, time.time())
    done = partial(set_answered, True)
    # The result opens by itself, while the board is being tapped.
    enabled = use_tap_guard(moment == "result") is None

    async def check_if_saved_elsewhere() -> None:
        if offer == "save":
            with suppress(ApiError):
                if await app.api.access.passkeys() or await app.api.access.recovery_code_made_at():
                    offers.note_saved()
                    done()

    use_task(check_if_saved_elsewhere, [offer])
    if offer is None:
        return ft.Container(visible=False)

    def dismiss() -> None:
        offers.dismiss(offer, time.time())
        done()

    pitch = row(
        icon(_SYMBOLS[offer], palette.info),
        text(t(f"offer.{offer}"), SMALL + 1, expand=True),
        IconButton("close", t("offer.dismiss"), dismiss if enabled else None, palette.muted),
    )
    accept = ft.Container(_accept_button(app, offer, done, enabled=enabled), padding=ft.Padding(right=10))
    return ft.Container(
        column(pitch, accept, gap=6),
        padding=ft.Padding(12, 6, 2, 13),
        border=ft.Border.all(1.5, palette.line),
        border_radius=RADIUS,
    )
