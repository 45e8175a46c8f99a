"""The form in which a player gives or changes their name."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from virage_client.app.context import App
from virage_client.ui.text_input import name_error
from virage_client.ui.widgets.line_form import LineForm
from virage_engine.names import tidy_name


async def take_name(app: App, typed: str, then: Callable[[], Awaitable[object]] | None) -> str | None:
    """Name the player and go on to `then`, or return what is wrong with the name."""
    if error := name_error(typed, app.t):
        return error
    await app.set_name(tidy_name(typed))
    if then:
        await then()
    return None


def name_form(
    app: App, verb: str, then: Callable[[], Awaitable[object]] | None = None, *, suggested: str = ""
) -> ft.Control:
    return LineForm(app.t("name.label"), verb, partial(take_name, app, then=then), app.name or suggested)
