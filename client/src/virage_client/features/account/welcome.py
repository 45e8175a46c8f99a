"""The screen that asks a new player for a name."""

import flet as ft

from virage_client.app.context import use_app
from virage_client.features.account.name_form import name_form
from virage_client.features.account.passkey_buttons import PasskeySignInButton
from virage_client.ui.theme import ASPHALT, BODY, CHALK, SMALL
from virage_client.ui.widgets.art import kerb_stripe, road, wordmark
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.frame import centred, scrolling, with_overlay
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.text import heading, text


@ft.component
def WelcomeScreen() -> ft.Control:
    app = use_app()
    t, tall = app.t, app.height > 600
    title = column(
        wordmark(84 if tall else 52, CHALK),
        text(t("welcome.pitch"), BODY + 1, CHALK, centred=True),
        centred=True,
    )
    sky = ft.Container(
        column(
            centred(title, app.width, vertical=0), road(app.width, app.height * 0.22) if tall else None, gap=0
        ),
        padding=ft.Padding(top=app.height * (0.11 if app.height > 760 else 0.05), bottom=0 if tall else 16),
        bgcolor=ASPHALT,
    )
    form = column(
        heading(t("welcome.question"), 22),
        name_form(app, t("welcome.go")),
        text(t("welcome.note"), SMALL, app.palette.muted, centred=True),
        PasskeySignInButton() if app.device.host.passkeys else None,
        Button(t("transfer.have_player"), lambda: app.go("/transfer"), "quiet", size=BODY),
        gap=14,
    )
    page = column(sky, kerb_stripe(app.width), centred(form, app.width, 400, vertical=24), gap=0)
    return with_overlay(app.width, app.height, [scrolling(page)], None)
