"""The waiting room: who is seated, and the ways to invite the others."""

from urllib.parse import urlsplit

import flet as ft

from virage_client.api import Match
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME, match_route
from virage_client.app.widgets.code_card import CodeCard
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sharing import CopyLinkButton, ShareButton
from virage_client.app.widgets.sheet import Confirm
from virage_client.boards.registry import game_title, get_board
from virage_client.connection import Link
from virage_client.features.lobby.join_form import JoinForm, code_form
from virage_client.features.lobby.presence import reserved_seats
from virage_client.features.lobby.rules import RulesSheet
from virage_client.features.lobby.seating import SeatList, settings_summary
from virage_client.features.table.banners import banner
from virage_client.features.table.playback import Playback
from virage_client.i18n.names import shortened
from virage_client.ui.hooks import use_async_action, use_load
from virage_client.ui.theme import CHALK, SMALL
from virage_client.ui.widgets.buttons import Action, Button, ButtonKind, IconButton
from virage_client.ui.widgets.layout import Panel, column, equal_row, grow, row
from virage_client.ui.widgets.text import text
from virage_engine.registry import get_game


def _on_loopback(app: App) -> bool:
    return urlsplit(app.device.server_url or "").hostname in ("127.0.0.1", "localhost", "::1")


def _lan_advice(app: App) -> ft.Control:
    command = text("virage serve --lan", SMALL, bold=True)
    command.style = ft.TextStyle(letter_spacing=1.2)  # Or the two hyphens read as one dash.
    return column(text(app.t("waiting.loopback"), SMALL, app.palette.muted), command, gap=2)


def _sharing(route: str, message: str, kind: ButtonKind) -> ft.Control:
    return equal_row(ShareButton(route, message, kind), CopyLinkButton(route))


def _invitation(app: App, match: Match, code: str) -> ft.Control:
    t, route, game = app.t, f"/join/{code}", game_title(match.game, app.t)
    if match.rematch_of:
        sharing = _sharing(route, t("rematch.pitch", game=game), "plain")
        return Panel(text(t("rematch.how")), sharing, title=t("rematch.title"))
    return Panel(
        CodeCard(code, route, t("waiting.how")),
        _sharing(route, t("waiting.pitch", game=game), "primary"),
        _lan_advice(app) if _on_loopback(app) else None,
        title=t("waiting.invite"),
    )


def _way_to_sit(app: App, match: Match, on_accept: Action) -> ft.Control:
    """For a visitor. A match's address is also the link for spectators, so it can't stand in for the code."""
    t = app.t
    if match.rematch_of:  # The server sends it only to those who played before.
        accept = Button(t("join.sit"), on_accept, "primary", height=52)
        return Panel(text(t("result.rematch.offered")), accept, title=t("rematch.title"))
    if match.visibility == "public" and not match.needs_code:
        return JoinForm(match.id, get_game(match.game, match.rules_version), match.seats)
    host = match.seats[match.host].name if match.host >= 0 else None
    how = t("waiting.ask_host", name=host) if host else t("join.how")
    return Panel(text(how), code_form(app), title=t("waiting.by_invitation"))


def _footer(app: App, match: Match, on_start: Action, on_leave: Action) -> ft.Control | None:
    t = app.t
    if match.you is None:
        return None
    start = Button(t("waiting.start"), on_start)
    leave = Button(t("waiting.leave"), on_leave, "danger")
    return row(leave, grow(start)) if match.you == match.host else leave


@ft.component
def WaitingRoom(playback: Playback, match: Match) -> ft.Control:
    app = use_app()
    t = app.t
    action = use_async_action(app.show_error)
    reading, set_reading = ft.use_state(False)
    leaving, set_leaving = ft.use_state(False)
    starting, set_starting = ft.use_state(False)
    hosting, free = match.you == match.host, sum(seat.empty for seat in match.seats)

    async def fetch_earlier() -> Match | None:
        return await app.api.match(match.rematch_of) if match.rematch_of else None

    earlier = use_load(fetch_earlier, [match.rematch_of]).value
    reserved = reserved_seats(match.seats, earlier.seats, match.declined) if earlier else {}
    declined = [
        text(t("rematch.declined.by", name=shortened(seat.name)), bold=True)
        for seat in (earlier.seats if earlier else ())
        if seat.name and seat.player_id in match.declined
    ]
    names = t.join_list([shortened(name) for name in reserved.values()])

    async def start() -> None:
        set_starting(False)
        await action.run(playback.connection.start)

    async def accept() -> None:
        if match.rematch_of:
            app.go(match_route((await app.api.rematch(match.rematch_of, anew=True)).id))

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
            lambda: action.run(leave),
            lambda: set_leaving(False),
        )
    elif starting:  # Its button lies where "Create and invite" was, so a double tap reaches it.
        consequence = t("waiting.start.consequence", count=free)
        consequence += f" {t('waiting.start.unrated')}" if match.rated else ""
        overlay = Confirm(
            t("waiting.start.title"), consequence, t("waiting.start.go"), start, lambda: set_starting(False)
        )
    invitation = _invitation(app, match, match.invite_code) if match.invite_code else None
    return Screen(
        game_title(match.game, t),
        banner("offline", t("link.lost")) if playback.link is Link.LOST else None,
        _way_to_sit(app, match, lambda: action.run(accept)) if match.you is None else None,
        invitation if hosting else None,
        Panel(
            SeatList(match.game, match.seats, match.you, match.host, reserved),
            *declined,
            text(
                settings_summary(get_board(match.game, app.look), match.options, match, t),
                SMALL,
                app.palette.muted,
            ),
            title=t("rematch.waiting", names=names)
            if len(reserved) == free
            else t("waiting.title", count=free),
        ),
        text(t("waiting.starts"), SMALL, app.palette.muted, centred=True),
        None if hosting else invitation,
        actions=[IconButton("book", t("rules"), lambda: set_reading(True), CHALK)],
        footer=_footer(app, match, lambda: set_starting(True), lambda: set_leaving(True)),
        overlay=overlay,
    )
