"""The waiting room: who is here, and every way to bring the others."""

from urllib.parse import urlsplit

import flet as ft

from virage_client.api import Match
from virage_client.boards.registry import game_title, get_board
from virage_client.connection import Link
from virage_client.context import App, use_app
from virage_client.hooks import Errand, use_errand
from virage_client.screens.rules import RulesSheet
from virage_client.screens.seating import SeatList, SeatTaker, terms
from virage_client.screens.table.notes import banner
from virage_client.screens.table.playback import Playback
from virage_client.theme import CHALK, SMALL
from virage_client.trail import HOME
from virage_client.widgets.buttons import Action, Button, IconButton
from virage_client.widgets.code_card import CodeCard
from virage_client.widgets.layout import Panel, abreast, grow, row
from virage_client.widgets.screen import Screen
from virage_client.widgets.sheet import Confirm
from virage_client.widgets.text import text


def _on_loopback(app: App) -> bool:
    return urlsplit(app.device.server_url or "").hostname in ("127.0.0.1", "localhost", "::1")


def _invitation(app: App, match: Match, code: str) -> ft.Control:
    t, route = app.t, f"/join/{code}"
    pitch = t("waiting.pitch", game=game_title(match.game, t))
    return Panel(
        CodeCard(code, route, t("waiting.how")),
        abreast(
            Button(t("share"), lambda: app.share(route, pitch), "signal", symbol="share"),
            Button(t("share.copy"), lambda: app.copy_link(route), symbol="copy"),
        ),
        text(t("waiting.loopback") + "\nvirage serve --lan", SMALL, app.palette.muted)
        if _on_loopback(app)
        else None,
        title=t("waiting.invite"),
    )


def _footer(
    app: App, playback: Playback, match: Match, errand: Errand, on_leave: Action
) -> ft.Control | None:
    t = app.t
    if match.you is None:
        return None
    start = Button(
        t("waiting.start"), None if errand.busy else lambda: errand.run(playback.connection.start), "primary"
    )
    leave = Button(t("waiting.leave"), on_leave, "danger")
    return row(leave, grow(start)) if match.you == match.host else leave


@ft.component
def WaitingRoom(playback: Playback, match: Match) -> ft.Control:
    app = use_app()
    t = app.t
    errand = use_errand(app.complain)
    reading, set_reading = ft.use_state(False)
    leaving, set_leaving = ft.use_state(False)
    hosting = match.you == match.host

    async def leave() -> None:
        await playback.connection.leave()
        app.go(HOME)

    overlay = None
    if reading:
        overlay = RulesSheet(match.game, lambda: set_reading(False))
    elif leaving:
        consequence = t("waiting.leave.host" if hosting else "waiting.leave.guest")
        overlay = Confirm(
            t("waiting.leave.title"),
            consequence,
            t("waiting.leave"),
            lambda: errand.run(leave),
            lambda: set_leaving(False),
        )
    free = sum(seat.empty for seat in match.seats)
    return Screen(
        game_title(match.game, t),
        banner("offline", t("link.lost")) if playback.link is Link.LOST else None,
        SeatTaker(match.id, match.game, match.seats)
        if match.you is None and match.visibility == "public"
        else None,
        _invitation(app, match, match.invite_code) if match.invite_code else None,
        Panel(
            SeatList(match.game, match.seats, match.you, match.host),
            text(
                terms(get_board(match.game, app.look), match.options, match.turn_seconds, t),
                SMALL,
                app.palette.muted,
            ),
            title=t("waiting.title", count=free),
        ),
        text(t("waiting.starts"), SMALL, app.palette.muted, centred=True),
        actions=[IconButton("book", t("rules"), lambda: set_reading(True), CHALK)],
        footer=_footer(app, playback, match, errand, lambda: set_leaving(True)),
        overlay=overlay,
    )
