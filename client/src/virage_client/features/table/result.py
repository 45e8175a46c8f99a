"""How a match ended, and what to do next."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

import flet as ft

from virage_client.api import Match
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME, match_route
from virage_client.app.widgets.sheet import Sheet
from virage_client.boards.protocol import AnyBoard
from virage_client.boards.registry import get_board
from virage_client.features.table import commentary
from virage_client.features.table.playback import Playback
from virage_client.i18n.wording import seat_names
from virage_client.ui.hooks import use_errand, use_lull
from virage_client.ui.theme import ASPHALT, BODY, SIGNAL, SMALL
from virage_client.ui.widgets.art import finish_flags
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import abreast, column, row
from virage_client.ui.widgets.text import announced, display, read_as, text


class Occasion(Enum):
    """Why the result is up."""

    ENDED = auto()
    """It came by itself, over the buttons that the player was tapping."""
    ASKED = auto()
    ARRIVED = auto()
    """The match was already over. Back leaves it: browsers punish an entry in the history that no tap made."""


def _standing(
    app: App, match: Match, board: AnyBoard, names: Sequence[str], seat: int, place: int
) -> ft.Control:
    t, won = app.t, place == 1
    ink = ASPHALT if won else app.palette.ink
    score = t("result.resigned") if match.seats[seat].resigned else board.score(match.view, seat)
    line = row(
        ft.Container(display(t.ordinal(place), 18, ink), width=38),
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
    return read_as(f"{t.ordinal(place)}, {names[seat]}, {score}", plate)


@ft.component
def ResultSheet(playback: Playback, match: Match, occasion: Occasion, on_close: Action) -> ft.Control:
    app = use_app()
    t, result, offline = app.t, match.result, playback.connection.offline
    board, names = get_board(match.game, app.look), seat_names(match.seats, t)
    errand, tapping = use_errand(app.complain), use_lull(occasion is Occasion.ENDED)
    sheet = partial(Sheet, on_stray_tap=tapping, takes_back=occasion is not Occasion.ARRIVED)

    def armed(action: Action) -> Action | None:
        return None if tapping else action

    shared = offline and commentary.people(match) > 1
    title = commentary.verdict(match, seat_names(match.seats, t, short=True), t, shared_device=shared)
    home = Button(t("home"), armed(lambda: app.go(HOME)), symbol="home")
    if result is None:
        return sheet(title, on_close, text(t("result.abandoned.note")), home)

    async def rematch() -> None:
        app.go(match_route(await playback.connection.rematch()))

    ranked = sorted(enumerate(result.places), key=lambda entry: entry[1])
    record = f"/history/{match.id}"
    again = Button(
        t("result.rematch"),
        None if errand.busy else armed(lambda: errand.run(rematch)),
        "primary",
        symbol="again",
    )
    offered = match.rematch_id is not None and match.you is not None
    actions = column(
        announced(text(t("result.rematch.offered"), bold=True, centred=True)) if offered else None,
        abreast(home, again if offline or match.you is not None else None),
        None
        if offline
        else abreast(
            Button(t("result.replay"), armed(lambda: app.go(record)), symbol="play"),
            Button(t("share"), armed(lambda: app.share(record, title)), symbol="share"),
        ),
        gap=10,
    )
    roomy = app.height > 420 + 48 * len(ranked)
    return sheet(
        title,
        on_close,
        finish_flags(86, cup=shared or match.you is None or match.you in result.winners) if roomy else None,
        text(commentary.ending(result.reason, board, t), SMALL + 1, app.palette.muted, centred=roomy),
        column(*(_standing(app, match, board, names, seat, place) for seat, place in ranked), gap=6),
        footer=actions,
        tall=app.height < 300 + 48 * len(ranked),
    )
