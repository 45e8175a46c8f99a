"""The form in which a player gives or changes their name."""

from collections.abc import Awaitable, Callable

import flet as ft

from virage_client.app.context import App
from virage_client.ui.text_input import name_fault, tidy_name
from virage_client.ui.widgets.line_form import Ask


def name_form(app: App, verb: str, then: Callable[[], Awaitable[object]] | None = None) -> ft.Control:
    async def answer(typed: str) -> str | None:
        if fault := name_fault(typed, app.t):
            return fault
        await app.take_name(tidy_name(typed))
        if then:
            await then()
        return None

    return Ask(app.t("name.label"), verb, answer, app.name or "")
