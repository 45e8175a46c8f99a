"""One seat's line in a result."""

from collections.abc import Sequence

import flet as ft

from virage_client.api import Match
from virage_client.app.context import App
from virage_client.app.widgets.sheet import sheet_width
from virage_client.boards.protocol import AnyBoard
from virage_client.boards.text_size import text_width
from virage_client.features.friends.contacts import ContactBook
from virage_client.features.friends.friendship import friend_button
from virage_client.features.table import commentary
from virage_client.ui.theme import ASPHALT, BODY, GAP, MARGIN, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import display_text, labelled, name_text, text

_PLACE_WIDTH = 38
_PIECE = 30
_PADDING = 12
_AROUND_WORDS = 2 * (MARGIN + _PADDING) + _PLACE_WIDTH + GAP


def standing(
    app: App,
    match: Match,
    board: AnyBoard,
    names: Sequence[str],
    seat: int,
    place: int,
    *,
    befriending: ContactBook | None,
    enabled: bool,
) -> ft.Control:
    """With `befriending`, another person's line ends in a button that adds them as a friend."""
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
        player_id = match.seats[seat].player_id if match.seats[seat].name and seat != match.you else None
        button = (
            friend_button(app, befriending, player_id, names[seat], ink, enabled=enabled)
            if player_id
            else None
        )
        named = row(grow(named), ft.Container(button, width=TOUCH_SIZE, height=TOUCH_SIZE), gap=0)
    return ft.Container(named, bgcolor=SIGNAL if won else app.palette.panel, border_radius=10)
