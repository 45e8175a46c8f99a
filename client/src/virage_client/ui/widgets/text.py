"""Words on the screen. Their colour is the theme's ink unless told."""

import flet as ft

from virage_client.ui.theme import BODY, LARGE

_STOPS = (".", "!", "?", "…")


def text(
    words: str,
    size: float = BODY,
    colour: str | None = None,
    *,
    bold: bool = False,
    centred: bool = False,
    lines: int | None = None,
    expand: bool = False,
) -> ft.Text:
    """With `lines`, what doesn't fit ends in an ellipsis."""
    return ft.Text(
        words,
        size=size,
        color=colour,
        weight=ft.FontWeight.BOLD if bold else None,
        text_align=ft.TextAlign.CENTER if centred else ft.TextAlign.START,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        expand=expand or None,
        style=ft.TextStyle(height=1.3, letter_spacing=0),
    )


def display(
    words: str, size: float = LARGE, colour: str | None = None, *, centred: bool = False, lines: int = 2
) -> ft.Text:
    """The slanted lettering of titles and big figures."""
    return ft.Text(
        words,
        size=size,
        color=colour,
        font_family="Display",
        font_family_fallback=["Roboto"],
        weight=ft.FontWeight.W_900,
        italic=True,
        text_align=ft.TextAlign.CENTER if centred else ft.TextAlign.START,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS,
        style=ft.TextStyle(height=1.15, letter_spacing=0),
    )


def heading(words: str, size: float = LARGE, colour: str | None = None) -> ft.Control:
    return ft.Semantics(content=display(words, size, colour), header=True, container=True)


def sentences(*parts: str) -> str:
    """For a screen reader, which pauses at a stop: each part gets one unless it has its own."""
    ended = (
        part if part.rstrip("”» \u00a0\u202f").endswith(_STOPS) else f"{part}." for part in parts if part
    )
    return " ".join(ended)


def read_as(label: str, content: ft.Control, identifier: str | None = None) -> ft.Control:
    """Screen readers get `label` in place of all that is inside."""
    return ft.Semantics(
        content=content, label=label, identifier=identifier, exclude_semantics=True, container=True
    )


def announced(content: ft.Control) -> ft.Control:
    """Screen readers speak it whenever it changes."""
    return ft.Semantics(content=content, live_region=True, container=True)
