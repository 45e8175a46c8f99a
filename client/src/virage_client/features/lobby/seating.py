"""The list of seats and the piece picker, shared by invitations, waiting rooms and new matches."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

import flet as ft

from virage_client.api import Invite, Match, Seat
from virage_client.app.context import use_app
from virage_client.boards.protocol import AnyBoard
from virage_client.boards.registry import get_board
from virage_client.i18n.names import seat_names
from virage_client.i18n.results import has_teams
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import clock_text, rated_label
from virage_client.ui.theme import ASPHALT, BODY, SIGNAL, SMALL
from virage_client.ui.widgets.buttons import IconButton, tappable
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import column, grow, row, tag
from virage_client.ui.widgets.text import labelled, name_text, text
from virage_engine.game import AnyGame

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


@ft.component
def SeatList(
    game: str,
    seats: Sequence[Seat],
    you: int | None,
    host: int | None = None,
    reserved: Mapping[int, str] | None = None,
    *,
    tagged: Collection[str] = (),
    on_free: Callable[[Seat], None] | None = None,
) -> ft.Control:
    """`reserved` maps an empty seat to the name of a player who is invited. `on_free` is for the host."""
    app = use_app()
    t, palette, board = app.t, app.palette, get_board(game, app.look)

    def line(seat: Seat, name: str) -> ft.Control:
        symbol = icon(
            "bot" if seat.bot or seat.automated else "person", palette.line if seat.empty else palette.ink
        )
        pieces: list[ft.Control] = [picture(board.piece_picture(piece), 30) for piece in seat.picks]
        roles = [t(key) for key, index in (("seat.you", you), ("seat.host", host)) if index == seat.seat]
        if reserved and seat.seat in reserved:
            name, roles = reserved[seat.seat], [t("seat.invited")]
        if has_teams(seats):
            roles.append(t("seat.team", number=seat.side + 1))
        plate = ft.Container(
            row(
                *(pieces or [ft.Container(symbol, width=30, alignment=ft.Alignment.CENTER)]),
                name_text(
                    name,
                    BODY + 1,
                    palette.muted if seat.empty else None,
                    bold=not seat.empty,
                    expand=True,
                ),
                *(tag(role, palette.well if seat.empty else palette.panel, palette.ink) for role in roles),
            ),
            height=44,
            padding=ft.Padding.symmetric(horizontal=10),
            bgcolor=None if seat.empty else palette.well,
            border=ft.Border.all(1.5, palette.line) if seat.empty else None,
            border_radius=10,
        )
        named = labelled(", ".join([name, *roles]), plate)
        if on_free is None or seat.empty or seat.seat == you:
            return named
        free = IconButton("close", t("free.name", name=name), partial(on_free, seat), palette.muted)
        return row(grow(named), free, gap=0)

    return column(*map(line, seats, seat_names(seats, t, tagged=tagged)), gap=6)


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
