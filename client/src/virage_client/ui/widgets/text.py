"""Text controls, and their screen-reader wrappers. The colour defaults to the theme's `ink`."""

import flet as ft

from virage_client.i18n.names import split_tag
from virage_client.ui.theme import BODY, LARGE

TIGHT_LINE = 1.15
"""The height of a line of display text or of tight text, as a share of the font's size."""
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
    tight: bool = False,
) -> ft.Text:
    """Body text. With `lines`, what doesn't fit ends in an ellipsis. `tight` sets the lines closer."""
    return ft.Text(
        words,
        size=size,
        color=colour,
        weight=ft.FontWeight.BOLD if bold else None,
        text_align=ft.TextAlign.CENTER if centred else ft.TextAlign.START,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        expand=expand or None,
        style=ft.TextStyle(height=TIGHT_LINE if tight else 1.3, letter_spacing=0),
    )


def name_text(
    label: str,
    size: float = BODY,
    colour: str | None = None,
    *,
    bold: bool = False,
    lines: int = 1,
    expand: bool = False,
    tight: bool = False,
) -> ft.Control:
    """A player's name. What doesn't fit ends in an ellipsis, before the tag if there is one."""
    name, tag = split_tag(label)
    words = text(name, size, colour, bold=bold, lines=lines, expand=expand or bool(tag), tight=tight)
    if not tag:
        return words
    words.expand_loose = True
    return ft.Row([words, text(tag, size * 0.85, colour, tight=tight)], spacing=4, expand=expand or None)


def display_text(
    words: str, size: float = LARGE, colour: str | None = None, *, centred: bool = False, lines: int = 2
) -> ft.Text:
    """Heavy italic text, for titles and big numbers."""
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
        style=ft.TextStyle(height=TIGHT_LINE, letter_spacing=0),
    )


def heading(words: str, size: float = LARGE, colour: str | None = None, *, lines: int = 2) -> ft.Control:
    return ft.Semantics(content=display_text(words, size, colour, lines=lines), header=True, container=True)


def sentences(*parts: str) -> str:
    """Join parts with full stops where they have none, so that a screen reader pauses between them."""
    ended = (
        part if part.rstrip("”» \u00a0\u202f").endswith(_STOPS) else f"{part}." for part in parts if part
    )
    return " ".join(ended)


def labelled(label: str, content: ft.Control, identifier: str | None = None) -> ft.Control:
    """Make screen readers read `label` instead of `content`."""
    return ft.Semantics(
        content=content, label=label, identifier=identifier, exclude_semantics=True, container=True
    )


def live_region(content: ft.Control) -> ft.Control:
    """Make screen readers announce `content` whenever it changes."""
    return ft.Semantics(content=content, live_region=True, container=True)
