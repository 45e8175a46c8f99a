"""Joining a friend's match, by its code or its link."""

import flet as ft

from virage_client.api import ApiError, Invite, Status
from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route
from virage_client.app.widgets.screen import Screen
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import can_show, game_title, get_board
from virage_client.features.lobby.rules import RulesSheet
from virage_client.features.lobby.seating import JoinForm, SeatList, settings_summary
from virage_client.i18n.wording import shortened
from virage_client.ui.hooks import use_load
from virage_client.ui.text_input import parse_code
from virage_client.ui.theme import CHALK, COLUMN_WIDTH, MARGIN, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Button, IconButton
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.line_form import LineForm
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import heading, text
from virage_engine import codec
from virage_engine.registry import get_game

_NO_SUCH_CODE = ("not_found", "bad_invite", "invalid_request")


@ft.component
def CodeScreen() -> ft.Control:
    app = use_app()
    t = app.t

    async def look_up(typed: str) -> str | None:
        if (code := parse_code(typed)) is None:
            return t("code.malformed")
        try:
            await app.api.invite(code)
        except ApiError as error:
            if error.code not in _NO_SUCH_CODE:
                raise
            return t("error.bad_invite")
        app.go(f"/join/{code}")
        return None

    return Screen(t("join.title"), text(t("join.how")), LineForm(t("join.code"), t("join.find"), look_up))


def _invitation(app: App, invite: Invite, code: str) -> list[ft.Control]:
    t, game = app.t, invite.game
    if invite.status is not Status.WAITING:
        watch = Button(t("list.watch"), lambda: app.go(match_route(invite.match_id)), "primary", symbol="eye")
        return [
            EmptyState("flag", t("join.started" if invite.status is Status.PLAYING else "join.over"), watch)
        ]
    host = next((seat.name for seat in invite.seats if seat.name), t("seat.deleted"))
    rules = get_game(game, invite.rules_version)
    options = codec.load(rules.types.options, invite.options)
    return [
        cover_picture(game, min(COLUMN_WIDTH, app.width - 2 * MARGIN), min(130, app.height / 7), RADIUS),
        column(
            heading(t("join.invites", name=shortened(host), game=game_title(game, t)), 22),
            text(
                settings_summary(get_board(game, app.look), options, invite, t),
                SMALL,
                app.palette.muted,
            ),
            gap=4,
        ),
        JoinForm(invite.match_id, rules, invite.seats, code),
        Panel(SeatList(game, invite.seats, None), title=t("join.at_table")),
    ]


@ft.component
def InviteScreen(code: str) -> ft.Control:
    app = use_app()
    t = app.t

    async def fetch() -> Invite:
        invite = await app.api.invite(code)
        if app.player and any(seat.player_id == app.player.id for seat in invite.seats):
            app.go(match_route(invite.match_id))
        return invite

    load = use_load(fetch, [code])
    reading, set_reading = ft.use_state(False)
    if (invite := load.value) and not can_show(invite.game, invite.rules_version):
        return Screen(t("join.invitation"), EmptyState("warning", t("error.unknown_game")))
    if invite:
        return Screen(
            t("join.invitation"),
            *_invitation(app, invite, code),
            actions=[IconButton("book", t("rules"), lambda: set_reading(True), CHALK)],
            overlay=RulesSheet(invite.game, lambda: set_reading(False)) if reading else None,
        )
    if load.error and load.error.code in _NO_SUCH_CODE:
        retype = Button(t("join.retype"), lambda: app.go("/join"))
        return Screen(t("join.invitation"), EmptyState("ticket", t("error.bad_invite"), retype))
    return Screen(t("join.invitation"), LoadingState(load))
