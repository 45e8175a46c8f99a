"""The waiting room: who is seated, and the ways to invite the others."""

from enum import Enum, auto
from functools import partial

import flet as ft

from virage_client.api import Match, Seat
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME
from virage_client.app.widgets.code_card import CodeCard
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sharing import CopyLinkButton, ShareButton
from virage_client.app.widgets.sheet import Confirm
from virage_client.boards.registry import game_title, get_board
from virage_client.connection import Link
from virage_client.connection.series import score_after
from virage_client.features.account.offer_cards import OfferCard
from virage_client.features.friends.contacts import Relation, use_contacts
from virage_client.features.friends.invite_panel import InvitePanel
from virage_client.features.lobby.loopback import loopback_advice
from virage_client.features.lobby.presence import freed_players, reserved_seats
from virage_client.features.lobby.rules import RulesSheet
from virage_client.features.lobby.seat_list import SeatList
from virage_client.features.lobby.seating import settings_summary
from virage_client.features.table.expected import use_absent_people, use_earlier_match
from virage_client.features.table.playback import Playback
from virage_client.features.table.running_score import running_score
from virage_client.features.table.visiting import WayToSit
from virage_client.i18n.names import lookalikes, player_names, seat_names, seated
from virage_client.i18n.results import has_teams
from virage_client.ui.hooks import AsyncAction, use_async_action
from virage_client.ui.theme import CHALK, SMALL
from virage_client.ui.widgets.banner import banner
from virage_client.ui.widgets.buttons import Action, Button, ButtonKind, IconButton
from virage_client.ui.widgets.layout import Panel, equal_row, grow, row
from virage_client.ui.widgets.text import text

MOST_IN_TITLE = 2
"""With more players awaited, the title counts them."""


class Question(Enum):
    """A sheet over the room. The one that frees a seat is opened with that `Seat`."""

    RULES = auto()
    LEAVE = auto()
    START = auto()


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
        loopback_advice(app),
        title=t("waiting.invite"),
    )


def _footer(app: App, match: Match, on_start: Action, on_leave: Action) -> ft.Control | None:
    t = app.t
    if match.you is None:
        return None
    start = Button(t("waiting.start"), on_start)
    leave = Button(t("waiting.leave"), on_leave, "danger")
    return row(leave, grow(start)) if match.you == match.host else leave


def _score_so_far(app: App, match: Match, earlier: Match | None, tagged: frozenset[str]) -> ft.Control | None:
    """By the seats of the earlier match, since this one has no score for those who have yet to sit down."""
    if earlier is None or match.series is None or not match.series.played:
        return None
    series = earlier.series or score_after(None, earlier.result, len(earlier.seats))
    return running_score(
        app, series, earlier.seats, seat_names(earlier.seats, app.t, short=True, tagged=tagged)
    )


def _question(
    app: App, playback: Playback, match: Match, asking: Question | Seat, action: AsyncAction, close: Action
) -> ft.Control | None:
    t = app.t

    async def start() -> None:
        close()
        await action.run(playback.connection.start)

    async def leave() -> None:
        await playback.connection.leave()
        app.go(HOME)

    async def free(seat: Seat) -> None:
        close()
        await action.run(lambda: app.api.free_seat(match.id, seat.seat))

    if isinstance(asking, Seat):
        title = t("free.title", name=seat_names(match.seats, t, short=True)[asking.seat])
        consequence = t("free.bot" if asking.bot else "free.person")
        return Confirm(title, consequence, t("free.go"), partial(free, asking), close)
    if asking is Question.RULES:
        return RulesSheet(match.game, close)
    if asking is Question.LEAVE:
        consequence = t("waiting.leave.host" if match.you == match.host else "waiting.leave.guest")
        return Confirm(
            t("waiting.leave.title"), consequence, t("waiting.leave"), lambda: action.run(leave), close
        )
    # The button lies where "Create and invite" was, so a double tap reaches it.
    consequence = t("waiting.start.consequence", count=sum(seat.empty for seat in match.seats))
    consequence += f" {t('waiting.start.unrated')}" if match.rated else ""
    return Confirm(t("waiting.start.title"), consequence, t("waiting.start.go"), start, close)


@ft.component
def WaitingRoom(playback: Playback, match: Match) -> ft.Control:
    app = use_app()
    t, muted, action = app.t, app.palette.muted, use_async_action(app.show_error)
    nothing: Question | Seat | None = None
    asking, ask = ft.use_state(nothing)
    if isinstance(asking, Seat) and asking not in match.seats:  # Whoever was to lose it has left.
        asking = None
    hosting, free = match.you == match.host, sum(seat.empty for seat in match.seats)
    teams = has_teams(match.seats)

    earlier, contacts = use_earlier_match(app, match), use_contacts(app).load.value
    absent, present = use_absent_people(app, match, earlier), seated(match.seats)
    barred = freed_players(playback.log)
    friends = [
        friend
        for friend in (contacts.having(Relation.FRIEND) if contacts and match.you is not None else ())
        if friend.id not in present and friend.id not in barred
    ]
    people = {**absent, **{friend.id: friend for friend in friends}, **present}
    names, tagged = player_names(people, t, short=True), lookalikes(people, short=True)
    reserved = reserved_seats(
        match.seats, absent, {*match.declined, *barred, match.invited_by}, earlier.seats if earlier else ()
    )
    awaited = {seat: names[player_id] for seat, player_id in reserved.items()}
    declined = [
        text(
            t("rematch.declined.by" if match.rematch_of else "invited.declined.by", name=names[each]),
            bold=True,
        )
        for each in match.declined
        if each in absent and each not in present
    ]

    table = Panel(
        SeatList(
            match.game,
            match.seats,
            match.you,
            match.host,
            # At a table with teams, an invited guest chooses a seat, so none is shown as theirs.
            awaited if earlier or not teams else None,
            tagged=tagged,
            on_free=ask if hosting else None,
            on_sit=lambda seat: action.run(lambda: app.api.join(match.id, seat=seat)),
        ),
        *declined,
        _score_so_far(app, match, earlier, tagged),
        text(settings_summary(get_board(match.game, app.look), match.options, match, t), SMALL, muted),
        title=t("rematch.waiting", names=t.join_list(list(awaited.values())))
        if len(awaited) == free <= MOST_IN_TITLE
        else t("waiting.title", count=free),
    )
    inviting = [
        InvitePanel(match, friends, player_names(people, t)) if friends else None,
        _invitation(app, match, match.invite_code) if match.invite_code else None,
    ]
    # Without a key, the seats' buttons are replaced when friends load above them, and a tap is lost.
    waiting = [ft.Container(table, key="seats"), text(t("waiting.starts"), SMALL, muted, centred=True)]
    offer = None if match.you is None else OfferCard("waiting")
    # Settled when the room opens, so that a tap on Invite doesn't move the panels from under the finger.
    invites_first, _ = ft.use_state(hosting and len(match.invited) < free)
    return Screen(
        game_title(match.game, t),
        banner("offline", t("link.lost")) if playback.link is Link.LOST else None,
        WayToSit(match, names) if match.you is None else None,
        *([*inviting, *waiting, offer] if invites_first else [*waiting, offer, *inviting]),
        actions=[IconButton("book", t("rules"), lambda: ask(Question.RULES), CHALK)],
        footer=_footer(app, match, lambda: ask(Question.START), lambda: ask(Question.LEAVE)),
        overlay=_question(app, playback, match, asking, action, lambda: ask(None)) if asking else None,
    )
