"""Joining a friend's match, by its code or its link."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import flet as ft

from virage_client.api import ApiError, Invite, Status
from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route
from virage_client.app.widgets.screen import Screen
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import can_show, game_title, get_board
from virage_client.features.lobby.code_lookup import NO_SUCH_CODE
from virage_client.features.lobby.invitation_draft import InvitationDraft, use_draft
from virage_client.features.lobby.join_form import JoinForm, code_form
from virage_client.features.lobby.network import use_resume_count
from virage_client.features.lobby.rules import RulesSheet
from virage_client.features.lobby.seat_list import SeatList
from virage_client.features.lobby.seating import settings_summary
from virage_client.i18n.names import seat_names
from virage_client.ui.hooks import Load, use_load, use_task
from virage_client.ui.theme import CHALK, COLUMN_WIDTH, MARGIN, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Button, IconButton
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import heading, text
from virage_engine import codec
from virage_engine.registry import get_game


@ft.component
def CodeScreen() -> ft.Control:
    app = use_app()
    return Screen(app.t("join.title"), text(app.t("join.how")), code_form(app))


def _too_late(app: App, invite: Invite) -> ft.Control:
    t, open_match = app.t, partial(app.go, match_route(invite.match_id))
    if invite.status is Status.PLAYING:
        return EmptyState(
            "flag", t("join.started"), Button(t("list.watch"), open_match, "primary", symbol="eye")
        )
    if invite.status is Status.FINISHED:
        return EmptyState("flag", t("join.over"), Button(t("join.result"), open_match, "primary"))
    new_match = Button(t("new.title"), partial(app.go, f"/new/{invite.game}"), "primary", symbol="plus")
    return EmptyState("flag", t("join.closed"), new_match)


def _invitation(app: App, invite: Invite, code: str, draft: InvitationDraft | None) -> list[ft.Control]:
    t, game = app.t, invite.game
    if invite.status is not Status.WAITING:
        return [_too_late(app, invite)]
    names = seat_names(invite.seats, t, short=True)
    hosts_first = sorted(invite.seats, key=lambda seat: seat.seat != invite.host)
    host = next((names[seat.seat] for seat in hosts_first if seat.name), t("seat.deleted"))
    rules = get_game(game, invite.rules_version)
    options = codec.load(rules.types.options, invite.options)
    return [
        cover_picture(game, min(COLUMN_WIDTH, app.width - 2 * MARGIN), min(130, app.height / 7), RADIUS),
        column(
            heading(t("join.invites", name=host, game=game_title(game, t)), 22),
            text(
                settings_summary(get_board(game, app.look), options, invite, t),
                SMALL,
                app.palette.muted,
            ),
            gap=4,
        ),
        JoinForm(invite.match_id, rules, invite.seats, code, draft, seats_kept=invite.rematch),
        Panel(SeatList(game, invite.seats, None), title=t("join.at_table")),
    ]


def _use_invite(app: App, code: str) -> Load[Invite]:
    """The invitation, kept up to date. A player who has a seat is taken to the match instead."""
    load = use_load(lambda: app.api.invite(code, ended=True), [code])
    nothing: Invite | None = None
    latest, set_latest = ft.use_state(nothing)
    resumes = use_resume_count(app)

    def show(invite: Invite) -> None:
        if _is_seated(app, invite):
            app.go(match_route(invite.match_id))
        else:
            set_latest(invite)

    def keep_trying(error: ApiError, failures: int) -> None:
        if not error.passing and error.status < 500:
            raise error

    async def follow() -> None:
        if invite := latest or load.value:
            show(invite)
            # After a refusal the invitation stays as it was, and taking a seat reports what is wrong.
            with suppress(ApiError):
                await app.api.feed(
                    invite.match_id,
                    lambda match: show(
                        replace(
                            invite, status=match.status, seats=match.seats, host=match.host, rated=match.rated
                        )
                    ),
                    keep_trying,
                ).run()

    def retry_if_unanswered() -> None:
        if load.error and load.error.passing:
            load.retry()

    use_task(follow, [load.value, resumes])
    ft.use_effect(retry_if_unanswered, [resumes])
    return replace(load, value=latest)


def _is_seated(app: App, invite: Invite) -> bool:
    player = app.player
    return player is not None and any(seat.player_id == player.id for seat in invite.seats)


@ft.component
def InviteScreen(code: str) -> ft.Control:
    app = use_app()
    t = app.t
    load, draft = _use_invite(app, code), use_draft(app.device.storage, code)
    reading, set_reading = ft.use_state(False)
    if (invite := load.value) and not can_show(invite.game, invite.rules_version):
        return Screen(t("join.invitation"), EmptyState("warning", t("error.unknown_game")))
    if invite:
        return Screen(
            t("join.invitation"),
            *_invitation(app, invite, code, draft),
            actions=[IconButton("book", t("rules"), lambda: set_reading(True), CHALK)],
            overlay=RulesSheet(invite.game, lambda: set_reading(False)) if reading else None,
        )
    if load.error and load.error.code in NO_SUCH_CODE:
        retype = Button(t("join.retype"), lambda: app.go("/join"))
        return Screen(t("join.invitation"), EmptyState("ticket", t("error.bad_invite"), retype))
    return Screen(t("join.invitation"), LoadingState(load))
