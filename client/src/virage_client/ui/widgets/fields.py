"""Form fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from inspect import isawaitable
from typing import TypeVar

import flet as ft

from virage_client.ui.look import use_look
from virage_client.ui.theme import ASPHALT, BODY, CHALK, LARGE, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, IconButton, tappable
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import live_region, sentences, text

Value = TypeVar("Value")


@ft.component
def Choice(
    label: str,
    choices: Mapping[Value, str],
    value: Value,
    on_change: Callable[[Value], object],
    *,
    note: str = "",
    per_row: int = 4,
) -> ft.Control:
    """A row of radio buttons. The chosen one is outlined and bold, so that colour is not the only sign."""
    palette = use_look().palette

    def option(choice: Value, words: str) -> ft.Control:
        chosen = choice == value
        face = ft.Container(
            text(words, BODY - 1, ASPHALT if chosen else palette.ink, bold=chosen, centred=True, lines=2),
            height=TOUCH_SIZE,
            expand=True,
            alignment=ft.Alignment.CENTER,
            padding=ft.Padding.symmetric(horizontal=2),
            bgcolor=SIGNAL if chosen else palette.well,
            border=ft.Border.all(2, palette.ink) if chosen else None,
            border_radius=10,
            ink=True,
        )
        name = f"{label}: {words}" if label else words
        return tappable(face, name, partial(on_change, choice), selected=chosen)

    options = [option(choice, words) for choice, words in choices.items()]
    return column(
        text(label, BODY, bold=True) if label else None,
        *(row(*options[start : start + per_row], gap=6) for start in range(0, len(options), per_row)),
        text(note, SMALL, palette.muted) if note else None,
        gap=6,
    )


@ft.component
def Toggle(
    label: str,
    value: bool,
    on_change: Callable[[bool], object],
    *,
    note: str = "",
    action: ft.ClientAction | None = None,
) -> ft.Control:
    look = use_look()
    palette = look.palette
    knob = ft.Container(
        icon("check", ASPHALT, 14) if value else None,
        width=22,
        height=22,
        alignment=ft.Alignment.CENTER,
        bgcolor=CHALK if value else palette.muted,
        border_radius=11,
    )
    switch = ft.Container(
        knob,
        width=50,
        height=30,
        padding=4,
        alignment=ft.Alignment.CENTER_RIGHT if value else ft.Alignment.CENTER_LEFT,
        bgcolor=palette.good if value else palette.well,
        border_radius=15,
        animate=look.motion(120),
    )
    words = column(text(label, BODY, bold=True), text(note, SMALL, palette.muted) if note else None, gap=0)
    face = ft.Container(
        row(grow(words), ft.Container(switch, height=TOUCH_SIZE, alignment=ft.Alignment.CENTER)), ink=True
    )
    return tappable(
        face,
        sentences(label, note) if note else label,
        lambda: on_change(not value),
        toggled=value,
        action=action,
    )


@ft.component
def Stepper(label: str, value: int, values: Sequence[int], on_change: Callable[[int], object]) -> ft.Control:
    """Minus and plus step through `values`, which are in rising order and may have gaps."""
    look = use_look()
    at = values.index(value)
    fewer = partial(on_change, values[at - 1]) if at > 0 else None
    more = partial(on_change, values[at + 1]) if at + 1 < len(values) else None
    return row(
        text(label, BODY, bold=True, expand=True),
        IconButton("minus", look.t("field.fewer", label=label), fewer, fill=look.palette.well),
        live_region(ft.Container(text(str(value), LARGE, bold=True, centred=True), width=28)),
        IconButton("plus", look.t("field.more", label=label), more, fill=look.palette.well),
    )


@ft.component
def Pager(
    words: str, previous: tuple[str, Action | None], following: tuple[str, Action | None]
) -> ft.Control:
    """Some words between two arrows. Each arrow has a name and a handler."""
    well = use_look().palette.well
    return row(
        IconButton("back", *previous, fill=well),
        grow(live_region(text(words, LARGE, bold=True, centred=True))),
        IconButton("next", *following, fill=well),
    )


@ft.component
def TextEntry(
    label: str,
    value: str,
    on_change: Callable[[str], object],
    on_submit: Action | None = None,
    *,
    error: str | None = None,
    autofocus: bool = False,
) -> ft.Control:
    """A one-line text field, with its error message below."""
    palette = use_look().palette

    async def submit() -> None:
        if on_submit and isawaitable(outcome := on_submit()):
            await outcome

    field = ft.TextField(
        value=value,
        label=label,
        on_change=lambda event: on_change(event.control.value),
        on_submit=submit,
        autofocus=autofocus,
        autocorrect=False,
        text_size=LARGE,
        filled=True,
        bgcolor=palette.panel,
        border_radius=12,
        border_width=1.5,
        border_color=palette.bad if error else palette.muted,
        focused_border_color=palette.bad if error else palette.ink,
        label_style=ft.TextStyle(color=palette.muted),
    )
    return column(field, ErrorMessage(error) if error else None, gap=6)


@ft.component
def ErrorMessage(words: str) -> ft.Control:
    bad = use_look().palette.bad
    return live_region(row(icon("warning", bad, 18), text(words, SMALL + 1, bad, expand=True)))
