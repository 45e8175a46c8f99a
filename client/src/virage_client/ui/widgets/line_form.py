"""A form with one text field and one button."""

from collections.abc import Awaitable, Callable

import flet as ft

from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import use_async_action
from virage_client.ui.look import use_look
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import TextEntry
from virage_client.ui.widgets.layout import column


@ft.component
def LineForm(
    label: str, verb: str, answer: Callable[[str], Awaitable[str | None]], initial: str = ""
) -> ft.Control:
    """`answer` is given the text. It acts on it and returns None, or returns an error message to show."""
    t = use_look().t
    # A ref and not state, because the last keystroke and Enter can both come before a redraw.
    typed = ft.use_ref(initial)
    error, set_error = ft.use_state("")
    action = use_async_action(lambda failure: set_error(error_text(failure, t)))

    def edit(value: str) -> None:
        typed.current = value
        set_error("")

    async def submit() -> None:
        set_error(await answer(typed.current or "") or "")

    return column(
        TextEntry(label, typed.current or "", edit, lambda: action.run(submit), error=error),
        Button(verb, None if action.busy else lambda: action.run(submit), "primary", height=52),
        gap=12,
    )
