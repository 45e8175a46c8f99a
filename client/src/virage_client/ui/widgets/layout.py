"""Columns, rows and panels with the app's spacing."""

import flet as ft

from virage_client.ui.look import use_look
from virage_client.ui.theme import BODY, GAP, MARGIN, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Action, edge_shadow, tappable
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.text import heading, text


def column(*controls: ft.Control | None, gap: float = GAP, centred: bool = False) -> ft.Column:
    """A column that stretches its controls to its width, unless `centred`. Any None is skipped."""
    return ft.Column(
        [control for control in controls if control is not None],
        spacing=gap,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER if centred else ft.CrossAxisAlignment.STRETCH,
    )


def row(*controls: ft.Control | None, gap: float = GAP) -> ft.Row:
    return ft.Row([control for control in controls if control is not None], spacing=gap)


def grow(control: ft.Control | None = None, share: int = 1) -> ft.Container:
    """Make a control fill the rest of its row or column."""
    return ft.Container(control, expand=share)


def equal_row(*controls: ft.Control | None) -> ft.Row:
    """A row whose controls have equal widths."""
    return row(*(grow(control) for control in controls if control is not None))


def responsive_columns(controls: list[ft.Control], *, wide: bool, gap: float) -> ft.Control:
    """Two columns if `wide`, else one."""
    if not wide:
        return column(*controls, gap=gap)
    places = [grow(control) for control in controls] + [grow()] * (len(controls) % 2)
    pairs = [places[at : at + 2] for at in range(0, len(places), 2)]
    top = ft.CrossAxisAlignment.START
    return column(*(ft.Row(list(pair), spacing=MARGIN, vertical_alignment=top) for pair in pairs), gap=gap)


def tag(words: str, fill: str, ink: str) -> ft.Control:
    return ft.Container(
        text(words, SMALL - 1, ink, bold=True, lines=1),
        bgcolor=fill,
        border_radius=6,
        padding=ft.Padding.symmetric(horizontal=7, vertical=3),
    )


@ft.component
def Panel(*controls: ft.Control | None, title: str | None = None, gap: float = 12) -> ft.Control:
    palette = use_look().palette
    return ft.Container(
        column(heading(title) if title else None, *controls, gap=gap),
        padding=14,
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
    )


@ft.component
def Tile(
    title: str,
    note: str,
    on_tap: Action | None,
    *,
    leading: ft.Control | None = None,
    badge: ft.Control | None = None,
    name: str | None = None,
) -> ft.Control:
    """A tappable row of a list, with a title, a note and an arrow."""
    palette = use_look().palette
    words = column(
        row(text(title, BODY + 1, bold=True, expand=True), badge),
        text(note, SMALL, palette.muted) if note else None,
        gap=2,
    )
    face = ft.Container(
        row(leading, grow(words), icon("next", palette.muted, 18), gap=10),
        padding=ft.Padding.symmetric(horizontal=12, vertical=12),
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
        ink=True,
    )
    return tappable(face, name or (f"{title}, {note}" if note else title), on_tap)
