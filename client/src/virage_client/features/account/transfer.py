"""Moving a player to another device: one shows a one-time code, and the other takes it, or another way in."""

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import use_app
from virage_client.app.widgets.code_card import CodeCard
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sheet import Sheet
from virage_client.features.account.leaving import use_leave_question
from virage_client.features.account.passkey_buttons import PasskeySignInButton
from virage_client.features.account.server_form import server_form
from virage_client.ui.hooks import use_load
from virage_client.ui.text_input import format_code, parse_code
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.fields import ErrorMessage
from virage_client.ui.widgets.line_form import LineForm
from virage_client.ui.widgets.placeholders import LoadingState
from virage_client.ui.widgets.text import text


@ft.component
def TransferSheet(on_close: Action) -> ft.Control:
    app = use_app()
    t = app.t
    load = use_load(lambda: app.api.create_transfer(), [])
    if load.value is None:
        return Sheet(t("transfer.send"), on_close, LoadingState(load))
    code = load.value.code
    return Sheet(
        t("transfer.send"),
        on_close,
        CodeCard(code, f"/transfer/{code}", t("transfer.how")),
        text(t("transfer.warning"), SMALL, app.palette.muted),
        Button(t("transfer.again"), load.retry, symbol="again"),
    )


@ft.component
def TransferScreen(code: str = "") -> ft.Control:
    """A link only fills in the code. Redeeming it replaces this device's player, so the player must confirm."""
    app = use_app()
    t, player = app.t, app.player
    may_leave, question = use_leave_question()

    async def redeem(typed: str) -> str | None:
        if (code := parse_code(typed)) is None:
            return t("code.malformed")
        if not await may_leave():
            return None
        try:
            await app.sign_in(lambda api: api.redeem_transfer(code))
        except ApiError as error:
            if error.code not in ("not_found", "invalid_request"):
                raise
            return t("transfer.spent")
        return None

    return Screen(
        t("transfer.title"),
        server_form(app) if app.device.server_url is None else None,
        ErrorMessage(t("transfer.replaces", name=player.name)) if player else None,
        PasskeySignInButton(may_leave) if app.device.host.passkeys and not code else None,
        text(t("transfer.where")),
        LineForm(t("transfer.code"), t("transfer.take"), redeem, format_code(code)),
        overlay=question,
    )
