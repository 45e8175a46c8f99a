"""The friends who can be invited to a waiting match."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from virage_client.api import ApiError, Match
from virage_client.api.friends import Friend
from virage_client.app.context import use_app
from virage_client.features.friends.person_row import invite_button, person_row
from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import use_async_action
from virage_client.ui.theme import TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import Panel, tag

SHOWN_AT_FIRST = 3


@ft.component
def InvitePanel(match: Match, friends: Sequence[Friend], names: Mapping[str, str]) -> ft.Control:
    app = use_app()
    t = app.t
    unfolded, set_unfolded = ft.use_state(False)

    def on_refusal(error: ApiError) -> None:
        app.show_message(t("invited.limit") if error.code == "limit_reached" else error_text(error, t))

    action = use_async_action(on_refusal)

    def button(friend: Friend) -> ft.Control:
        if friend.id in match.invited or friend.id in match.declined:
            answer = t("friends.invited" if friend.id in match.invited else "friends.declined")
            return tag(answer, app.palette.well, app.palette.ink)
        invite = partial(app.api.invite_players, match.id, [friend.id])
        return invite_button(app, names[friend.id], partial(action.run, invite))

    shown = friends if unfolded else friends[:SHOWN_AT_FIRST]
    hidden = len(friends) - len(shown)
    more = Button(t("home.more", count=hidden), lambda: set_unfolded(True), "quiet", height=TOUCH_SIZE)
    return Panel(
        *(person_row(app, names[friend.id], button(friend), online=friend.online) for friend in shown),
        more if hidden else None,
        title=t("friends.mine"),
        gap=8,
    )
