"""Buttons. Each has a name for screen readers, and is at least `TOUCH_SIZE` wide and high."""

from collections.abc import Callable
from inspect import isawaitable
from typing import Literal, TypeAlias

import flet as ft

from virage_client.ui.look import use_look
from virage_client.ui.theme import ASPHALT, BODY, GAP, RADIUS, SIGNAL, TOUCH_SIZE, Palette
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.text import text

Action: TypeAlias = Callable[[], object]
"""A tap's handler, which may be async. Passing None in its place disables the button."""
ButtonKind: TypeAlias = Literal["primary", "signal", "plain", "danger", "quiet"]


def tappable(
    face: ft.Container,
    label: str,
    on_tap: Action | None,
    *,
    identifier: str | None = None,
    selected: bool | None = None,
    toggled: bool | None = None,
    live: bool = False,
    action: ft.ClientAction | None = None,
) -> ft.Control:
    """Make the container `face` a button. Screen readers read only `label`, and with `live` announce its changes.

    Flutter performs `action` during the tap itself, before `on_tap` is called.
    """

    async def tap() -> None:
        if on_tap and isawaitable(outcome := on_tap()):
            await outcome

    face.on_click, face.action = (tap, action) if on_tap else (None, None)
    face.content = ft.Semantics(content=face.content, exclude_semantics=True) if face.content else None
    named = ft.Semantics(
        content=face,
        label=label,
        button=toggled is None,
        identifier=identifier,
        selected=selected,
        toggled=toggled,
        live_region=live or None,
        disabled=on_tap is None,
    )
    # Unmerged, the container would be a second button, with no name, inside the first.
    merged = ft.MergeSemantics(content=named, expand=face.expand)
    face.expand = None
    return merged


def _colours(kind: ButtonKind, palette: Palette) -> tuple[str | None, str | None, str]:
    """The fill, border and text colours."""
    return {
        "primary": (palette.primary, palette.primary_edge, palette.on_primary),
        "signal": (SIGNAL, "#B9860B", ASPHALT),
        "plain": (palette.panel, palette.line, palette.ink),
        "danger": (palette.panel, palette.line, palette.bad),
        "quiet": (None, None, palette.info),
    }[kind]


def edge_shadow(colour: str, depth: float = 3) -> ft.BoxShadow:
    """A hard shadow below a control, which makes it look like a cardboard tile."""
    return ft.BoxShadow(color=colour, offset=ft.Offset(0, depth))


@ft.component
def Button(
    label: str,
    on_tap: Action | None,
    kind: ButtonKind = "plain",
    *,
    symbol: str | None = None,
    name: str | None = None,
    height: float = 48,
    size: float = BODY + 1,
    action: ft.ClientAction | None = None,
) -> ft.Control:
    """A button as wide as its label, unless its column stretches it. `name` replaces the label for screen readers."""
    palette = use_look().palette
    fill, rim, ink = _colours(kind, palette)
    if on_tap is None:
        fill, rim, ink = fill and palette.well, None, palette.muted
    words = text(label, size, ink, bold=True, centred=True, lines=2)
    words.expand, words.expand_loose = True, True
    face = ft.Container(
        ft.Row(
            [icon(symbol, ink, 20), words] if symbol else [words],
            spacing=GAP,
            tight=True,
            alignment=ft.MainAxisAlignment.CENTER,
        ),
        height=height,
        padding=ft.Padding.symmetric(horizontal=12),
        bgcolor=fill,
        border=ft.Border.all(1.5, rim) if rim and fill == palette.panel else None,
        border_radius=RADIUS,
        shadow=edge_shadow(rim) if rim else None,
        ink=True,
    )
    return tappable(face, name or label, on_tap, action=action)


@ft.component
def IconButton(
    symbol: str,
    label: str,
    on_tap: Action | None,
    colour: str | None = None,
    fill: str | None = None,
    *,
    action: ft.ClientAction | None = None,
) -> ft.Control:
    palette = use_look().palette
    face = ft.Container(
        icon(symbol, colour or palette.ink),
        width=TOUCH_SIZE,
        height=TOUCH_SIZE,
        alignment=ft.Alignment.CENTER,
        bgcolor=fill,
        border_radius=TOUCH_SIZE / 2,
        opacity=1 if on_tap else 0.35,
        ink=True,
    )
    return tappable(face, label, on_tap, action=action)
