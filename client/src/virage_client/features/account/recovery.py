"""The recovery code: making one, and showing it to be written down."""

import re

import flet as ft

from virage_client.app.context import App, use_app
from virage_client.app.widgets.sheet import Confirm, Sheet
from virage_client.features.account.offers import Offers
from virage_client.features.account.secret_card import SecretCard
from virage_client.ui.hooks import use_load
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.placeholders import LoadingState
from virage_client.ui.widgets.text import text


async def _make_code(app: App) -> str:
    code = await app.api.access.create_recovery_code()
    Offers(app.device).note_saved()
    app.device.host.keep_storage()
    return code


@ft.component
def NewRecoveryCode() -> ft.Control:
    """Showing it makes a code, which replaces any earlier one."""
    app = use_app()
    load = use_load(lambda: _make_code(app), [])
    if load.value is None:
        return LoadingState(load)
    return column(
        text(app.t("recovery.write", name=app.name)),
        SecretCard(load.value, re.findall(r"\w+-?", load.value), 20),
        text(app.t("recovery.warning"), SMALL, app.palette.muted),
        gap=12,
    )


@ft.component
def RecoverySheet(replaces: bool, on_close: Action) -> ft.Control:
    """It asks before it `replaces` a code. A tap beside the new one does nothing, since it can't be shown again."""
    t = use_app().t
    confirmed, set_confirmed = ft.use_state(not replaces)
    if not confirmed:
        consequence, verb = t("recovery.replaces"), t("recovery.confirm")
        return Confirm(t("recovery.title"), consequence, verb, lambda: set_confirmed(True), on_close)
    done = Button(t("secret.done"), on_close, "primary")
    return Sheet(t("recovery.title"), on_close, NewRecoveryCode(), done, on_stray_tap=lambda: None)
