"""The form in which a player gives or changes their name."""

from collections.abc import Awaitable, Callable

import flet as ft

from virage_client.app.context import App
from virage_client.ui.text_input import name_error
from virage_client.ui.widgets.line_form import LineForm
from virage_engine.names import tidy_name


def name_form(app: App, verb: str, then: Callable[[], Awaitable[object]] | None = None) -> ft.Control:
    async def answer(typed: str) -> str | None:
        if error := name_error(typed, app.t):
            return error
        await app.set_name(tidy_name(typed))
        if then:
            await then()
        return None

    return LineForm(app.t("name.label"), verb, answer, app.name or "")
