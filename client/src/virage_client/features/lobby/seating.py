"""A table's size, settings and pieces, as invitations, waiting rooms and new matches all show them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import flet as ft

from virage_client.api import Invite, Match
from virage_client.app.context import App, use_app
from virage_client.boards.protocol import AnyBoard
from virage_client.boards.registry import game_texts, get_board
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import clock_text, rated_label
from virage_client.ui.theme import ASPHALT, SIGNAL, SMALL
from virage_client.ui.widgets.buttons import tappable
from virage_client.ui.widgets.fields import Stepper
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, row
from virage_client.ui.widgets.text import text
from virage_engine.game import AnyGame
from virage_engine.registry import get_game

PIECES_IN_A_ROW = 4


def settings_summary(board: AnyBoard, options: Any, table: Match | Invite, t: Texts) -> str:
    """Whether it counts, the clock and the options, in one line."""
    parts = rated_label(table.rated, t), clock_text(table.turn_seconds, t), *board.options_summary(options)
    return " · ".join(filter(None, parts))


def toggled(picks: Sequence[str], piece: str, most: int) -> tuple[str, ...]:
    """Add or remove a piece. With more than `most`, the earliest pick is dropped."""
    if piece in picks:
        return tuple(pick for pick in picks if pick != piece)
    return (*picks, piece)[-most:]


def seat_count_field(app: App, game: str, seats: int, on_change: Callable[[int], object]) -> ft.Control:
    """The table's size, over the game's own note on the sizes that it has."""
    note = game_texts(game, app.t).get("seats.note")
    return column(
        Stepper(app.t("new.seats"), seats, get_game(game).seat_counts, on_change),
        text(note, SMALL, app.palette.muted) if note else None,
        gap=4,
    )


@ft.component
def PiecePicker(
    rules: AnyGame,
    seats: int,
    picks: Sequence[str],
    on_change: Callable[[tuple[str, ...]], None],
    taken: Collection[str] = (),
) -> ft.Control:
    app = use_app()
    t, palette, board = app.t, app.palette, get_board(rules.id, app.look)
    most = rules.pieces_per_seat(seats)

    def option(piece: str) -> ft.Control:
        chosen, name = piece in picks, board.piece_name(piece)
        size = SMALL - (1 if len(name) <= 10 or app.width > 420 else 3)
        label = text(name, size, ASPHALT if chosen else palette.ink, bold=chosen, lines=1)
        face = ft.Container(
            column(picture(board.piece_picture(piece), 42), label, gap=2, centred=True),
            height=74,
            expand=True,
            alignment=ft.Alignment.CENTER,
            bgcolor=SIGNAL if chosen else palette.well,
            border=ft.Border.all(2, palette.ink) if chosen else None,
            border_radius=10,
            opacity=0.3 if piece in taken else 1,
            ink=True,
        )
        choose = None if piece in taken else partial(on_change, toggled(picks, piece, most))
        return tappable(face, name, choose, selected=chosen)

    options = [option(piece) for piece in rules.pieces.names]
    notes = [
        t("piece.note", name=board.piece_name(piece), note=note)
        for piece in picks
        if (note := board.piece_note(piece))
    ]
    if len(picks) < most:
        notes.append(t("piece.dealt", count=most))
    return column(
        *(row(*options[at : at + PIECES_IN_A_ROW], gap=6) for at in range(0, len(options), PIECES_IN_A_ROW)),
        *(text(note, SMALL, palette.muted) for note in notes),
        gap=6,
    )
