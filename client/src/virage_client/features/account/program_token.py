"""The sheet that makes a token with which a program plays as the player, and can do nothing else."""

import re

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import use_app
from virage_client.app.widgets.sheet import Sheet
from virage_client.features.account.secret_card import SecretCard
from virage_client.ui.text_input import name_error
from virage_client.ui.theme import BODY
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.line_form import LineForm
from virage_client.ui.widgets.text import text
from virage_engine.names import tidy_name


@ft.component
def ProgramTokenSheet(on_close: Action) -> ft.Control:
    app = use_app()
    t = app.t
    secret, set_secret = ft.use_state("")

    async def create(typed: str) -> str | None:
        if error := name_error(typed, t):
            return error
        try:
            set_secret((await app.api.create_token(tidy_name(typed), scope="play")).token or "")
        except ApiError as failure:
            if failure.code != "limit_reached":
                raise
            return t("program.too_many")
        return None

    if not secret:
        form = LineForm(t("program.name"), t("program.create"), create)
        return Sheet(t("program.new"), on_close, text(t("program.note")), form)
    return Sheet(
        t("program.new"),
        on_close,
        text(t("program.once")),
        SecretCard(secret, re.findall(".{1,8}", secret), BODY),
        Button(t("secret.done"), on_close, "primary"),
        on_stray_tap=lambda: None,
    )
