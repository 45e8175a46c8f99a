"""The lines of a result: one for each seat, or for each team."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from virage_client.api import Match
from virage_client.app.context import App
from virage_client.app.widgets.sheet import sheet_width
from virage_client.boards.protocol import AnyBoard
from virage_client.boards.registry import get_board
from virage_client.boards.text_size import text_width
from virage_client.features.friends.contacts import ContactBook
from virage_client.features.friends.friendship import friend_button
from virage_client.features.table import commentary
from virage_client.i18n.names import seat_names
from virage_client.i18n.results import has_teams, places_by_side, ranked_seats
from virage_client.ui.theme import ASPHALT, BODY, GAP, MARGIN, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import display_text, labelled, name_text, text
from virage_engine.game import Result

_PLACE_WIDTH = 38
_PIECE = 30
_PADDING = 12
_TEAM_PLACE_WIDTH = 88
_AROUND_WORDS = 2 * (MARGIN + _PADDING) + _PLACE_WIDTH + GAP


def standings(
    app: App, match: Match, result: Result, *, befriending: ContactBook | None, enabled: bool
) -> list[ft.Control]:
    """The best placed first. With `befriending`, another person's name ends in a button that adds them as a friend."""
    board, names = get_board(match.game, app.look), seat_names(match.seats, app.t)
    places, ranked = places_by_side(result, match.seats), ranked_seats(result, match.seats)
    if not has_teams(match.seats):
        return [
            _seat_standing(app, match, board, names, seat.seat, places[seat.seat], befriending, enabled)
            for seat in ranked
        ]
    # A partner who resigned has a line of their own.
    teams = groupby(ranked, lambda seat: (seat.side, places[seat.seat], seat.resigned))
    return [
        _team_standing(app, match, board, names, [seat.seat for seat in members], place, befriending, enabled)
        for (_, place, _), members in teams
    ]


def _seat_standing(
    app: App,
    match: Match,
    board: AnyBoard,
    names: Sequence[str],
    seat: int,
    place: int,
    befriending: ContactBook | None,
    enabled: bool,
) -> ft.Control:
    t, won = app.t, place == 1
    ink = ASPHALT if won else app.palette.ink
    scores = [commentary.score_text(board, match.view, match.result, each, t) for each in match.seats]
    pieces = [picture(board.piece_picture(piece), _PIECE) for piece in match.seats[seat].picks]
    room = sheet_width(app.width) - _AROUND_WORDS - len(pieces) * (_PIECE + GAP)
    room -= TOUCH_SIZE - _PADDING if befriending else 0
    # Every line of a result is laid out alike.
    abreast = all(
        text_width(f"{name}  {score}", BODY + 1) <= room for name, score in zip(names, scores, strict=True)
    )
    bold, score = won or seat == match.you, scores[seat]
    words: list[ft.Control]
    if abreast:
        words = [
            name_text(names[seat], BODY + 1, ink, bold=bold, expand=True),
            text(score, BODY - 1, ink),
        ]
    else:
        name = name_text(names[seat], BODY, ink, bold=bold, lines=2, tight=True)
        words = [grow(column(name, text(score, SMALL - 1, ink, tight=True) if score else None, gap=0))]
    line = row(ft.Container(display_text(t.ordinal(place), 18, ink), width=_PLACE_WIDTH), *pieces, *words)
    label = ", ".join(filter(None, (t.ordinal(place), names[seat], score)))
    named = labelled(
        label, ft.Container(line, padding=ft.Padding(_PADDING, 6, 0 if befriending else _PADDING, 6))
    )
    if befriending:
        named = row(grow(named), _befriend(app, match, seat, names[seat], befriending, ink, enabled), gap=0)
    return ft.Container(named, bgcolor=SIGNAL if won else app.palette.panel, border_radius=10)


def _team_standing(
    app: App,
    match: Match,
    board: AnyBoard,
    names: Sequence[str],
    seats: Sequence[int],
    place: int,
    befriending: ContactBook | None,
    enabled: bool,
) -> ft.Control:
    """Partners who share a place. It and their score are shown once, and read out with each name."""
    t, won = app.t, place == 1
    ink = ASPHALT if won else app.palette.ink
    score = commentary.score_text(board, match.view, match.result, match.seats[seats[0]], t)

    def member(seat: int) -> ft.Control:
        pieces = [picture(board.piece_picture(piece), _PIECE) for piece in match.seats[seat].picks]
        name = name_text(
            names[seat], BODY, ink, bold=won or seat == match.you, lines=2, expand=True, tight=True
        )
        line = ft.Container(row(*pieces, name), padding=ft.Padding(0, 4, 0 if befriending else _PADDING, 4))
        named = labelled(", ".join(filter(None, (t.ordinal(place), names[seat], score))), line)
        if befriending is None:
            return named
        return row(grow(named), _befriend(app, match, seat, names[seat], befriending, ink, enabled), gap=0)

    shared = column(
        display_text(t.ordinal(place), 18, ink), text(score, SMALL, ink, tight=True) if score else None, gap=0
    )
    return ft.Container(
        row(
            ft.Container(
                ft.Semantics(content=shared, exclude_semantics=True),
                width=_TEAM_PLACE_WIDTH,
                padding=ft.Padding.symmetric(vertical=4),
            ),
            grow(column(*map(member, seats), gap=0)),
        ),
        padding=ft.Padding(_PADDING, 2, 0, 2),
        bgcolor=SIGNAL if won else app.palette.panel,
        border_radius=10,
    )


def _befriend(
    app: App, match: Match, seat: int, name: str, contacts: ContactBook, ink: str, enabled: bool
) -> ft.Control:
    """The button for another person's seat, or a gap of its size."""
    player_id = match.seats[seat].player_id if match.seats[seat].name and seat != match.you else None
    button = friend_button(app, contacts, player_id, name, ink, enabled=enabled) if player_id else None
    return ft.Container(button, width=TOUCH_SIZE, height=TOUCH_SIZE)
