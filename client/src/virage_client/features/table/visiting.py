"""What a waiting room offers to someone who has no seat in it."""

from collections.abc import Mapping
from functools import partial

import flet as ft

from virage_client.api import Match
from virage_client.app.context import use_app
from virage_client.app.navigation import HOME, match_route
from virage_client.boards.registry import game_title
from virage_client.features.lobby.join_form import JoinForm, code_form
from virage_client.ui.hooks import use_async_action
from virage_client.ui.theme import TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.text import heading, text
from virage_engine.registry import get_game


@ft.component
def WayToSit(match: Match, names: Mapping[str, str]) -> ft.Control:
    """A match's address is also the link for spectators, so it can't stand in for the code."""
    app = use_app()
    t, action = app.t, use_async_action(app.show_error)

    async def accept_rematch() -> None:
        if match.rematch_of:
            app.go(match_route((await app.api.rematch(match.rematch_of, anew=True)).id))

    async def decline() -> None:
        await app.api.decline(match.id)
        app.go(HOME)

    no = Button(t("rematch.decline"), partial(action.run, decline), "quiet", height=TOUCH_SIZE)
    form = partial(JoinForm, match.id, get_game(match.game, match.rules_version), match.seats)
    if match.rematch_of:  # The server sends it only to those who played before.
        yes = Button(t("join.sit"), partial(action.run, accept_rematch), "primary", height=52)
        return Panel(text(t("result.rematch.offered")), yes, no, title=t("rematch.title"))
    if match.invited_by:
        inviter = names.get(match.invited_by)
        title = (
            t("join.invites", name=inviter, game=game_title(match.game, t))
            if inviter
            else t("join.invitation")
        )
        return column(heading(title, 22), form(), no)
    if match.visibility == "public" and not match.needs_code:
        return form()
    host = names.get(match.seats[match.host].player_id or "") if match.host >= 0 else None
    how = t("waiting.ask_host", name=host) if host else t("join.how")
    return Panel(text(how), code_form(app), title=t("waiting.by_invitation"))
