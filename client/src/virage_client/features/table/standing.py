"""One seat's line in a result."""

from collections.abc import Sequence

import flet as ft

from virage_client.api import Match
from virage_client.app.context import App
from virage_client.boards.protocol import AnyBoard
from virage_client.features.table import commentary
from virage_client.ui.theme import ASPHALT, BODY, SIGNAL
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import row
from virage_client.ui.widgets.text import display_text, labelled, text


def standing(
    app: App, match: Match, board: AnyBoard, names: Sequence[str], seat: int, place: int
) -> ft.Control:
    t, won = app.t, place == 1
    ink = ASPHALT if won else app.palette.ink
    score = commentary.score_text(board, match.view, match.result, match.seats[seat], t)
    line = row(
        ft.Container(display_text(t.ordinal(place), 18, ink), width=38),
        *(picture(board.piece_picture(piece), 30) for piece in match.seats[seat].picks),
        text(names[seat], BODY + 1, ink, bold=won or seat == match.you, lines=1, expand=True),
        text(score, BODY - 1, ink),
    )
    plate = ft.Container(
        line,
        padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        bgcolor=SIGNAL if won else app.palette.panel,
        border_radius=10,
    )
    return labelled(", ".join(filter(None, (t.ordinal(place), names[seat], score))), plate)
