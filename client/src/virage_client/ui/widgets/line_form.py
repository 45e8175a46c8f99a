"""A form of one line and one button."""

from collections.abc import Awaitable, Callable

import flet as ft

from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import use_errand
from virage_client.ui.look import use_look
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Entry
from virage_client.ui.widgets.layout import column


@ft.component
def Ask(
    label: str, verb: str, answer: Callable[[str], Awaitable[str | None]], initial: str = ""
) -> ft.Control:
    """`answer` acts on what was typed, or says what is wrong with it. What was typed stays in the field."""
    t = use_look().t
    # A reference, as the last keystroke and Enter can both come before a redraw.
    typed = ft.use_ref(initial)
    fault, set_fault = ft.use_state("")
    errand = use_errand(lambda error: set_fault(error_text(error, t)))

    def edit(value: str) -> None:
        typed.current = value
        set_fault("")

    async def submit() -> None:
        set_fault(await answer(typed.current or "") or "")

    return column(
        Entry(label, typed.current or "", edit, lambda: errand.run(submit), error=fault),
        Button(verb, None if errand.busy else lambda: errand.run(submit), "primary", height=52),
        gap=12,
    )
