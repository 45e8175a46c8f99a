"""The screen at `/competitions/ID`: the entrants before the start, then the standings and rounds, then the podium."""

from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime
from functools import partial

import flet as ft

from virage_client.api.competition_models import Competition
from virage_client.app.context import App, use_app
from virage_client.app.kept import use_kept_state
from virage_client.app.navigation import competition_route, entry_route, match_route
from virage_client.app.widgets.list_screen import ListScreen
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sharing import ShareIcon
from virage_client.features.account.offer_cards import OfferCard
from virage_client.features.competitions.live import use_competition
from virage_client.features.competitions.podium import podium, steps
from virage_client.features.competitions.rounds import Rounds
from virage_client.features.competitions.sheets import (
    CompetitionSheet,
    Entrant,
    Opened,
    Removal,
    Send,
    Topic,
    download,
    invitation,
    organises,
)
from virage_client.features.competitions.standings import Standings
from virage_client.features.competitions.terms import game_picture, terms
from virage_client.features.competitions.wording import (
    names_in,
    progress_text,
    refusal_text,
    round_end_text,
    situation_text,
)
from virage_client.ui.hooks import Load, use_async_action
from virage_client.ui.theme import CHALK, SMALL
from virage_client.ui.widgets.banner import banner
from virage_client.ui.widgets.buttons import Button, ButtonKind, IconButton
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Panel, column, grow, row
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import heading, live_region, text


def _title(app: App, competition: Competition, names: Mapping[str, str]) -> ft.Control:
    by = app.t("competition.by", name=names[competition.organiser.player_id])
    words = column(heading(competition.name, 20, lines=4), text(by, SMALL, app.palette.muted), gap=2)
    return row(game_picture(app, competition.game), grow(words), gap=12)


def _headline(app: App, competition: Competition, names: Mapping[str, str]) -> str:
    t = app.t
    if competition.ended_early:
        return t("competition.ended_early" if competition.round else "competition.called_off")
    winners = steps(competition.standings).get(1, []) if competition.status == "finished" else []
    if len(winners) == 1:
        return t("result.wins", count=1, names=names[winners[0].player_id])
    return progress_text(competition, datetime.now().astimezone(), t)


def _progress(app: App, competition: Competition, names: Mapping[str, str]) -> ft.Control:
    t, over = app.t, competition.status == "finished"
    situation = situation_text(competition, app.player.id if app.player else None, t)
    round_end = round_end_text(competition, datetime.now().astimezone(), t)
    has_podium = over and steps(competition.standings)
    return Panel(
        podium(app, competition.standings, names_in(competition, t, short=True)) if has_podium else None,
        live_region(text(situation, bold=over or bool(competition.your_match), centred=over))
        if situation
        else None,
        row(icon("clock", app.palette.muted, 18), text(round_end, SMALL, app.palette.muted, expand=True))
        if round_end
        else None,
        title=_headline(app, competition, names),
        gap=8,
    )


def _offer(app: App, competition: Competition) -> ft.Control | None:
    """An entrant needs notifications. An organiser needs to be the same player a month later."""
    if competition.status == "finished":
        return None
    if competition.your_status == "active":
        return OfferCard("waiting")
    return OfferCard("result") if organises(app, competition) else None


def _before_the_start(
    app: App, competition: Competition, entrants: ft.Control, send: Send
) -> list[ft.Control | None]:
    t, code, offer = app.t, competition.invite_code, _offer(app, competition)
    inviting = Panel(invitation(app, competition, code), title=t("competition.invite")) if code else None
    enter = partial(app.api.competitions.join, competition.id, code or "")
    return [
        *((inviting, offer) if organises(app, competition) else (offer, inviting)),
        terms(app, competition),
        heading(t("competition.entrants.count", count=competition.entrants)),
        Button(t("competition.play_too"), partial(send, enter), symbol="add_person")
        if code and competition.your_status is None
        else None,
        entrants if competition.standings else None,
        text(t("competition.too_few"), SMALL, app.palette.muted) if competition.entrants < 2 else None,
    ]


def _footer(
    app: App, competition: Competition, show: Callable[[Opened], None], send: Send
) -> ft.Control | None:
    """The one thing to do next, which stays in sight however long the standings are."""
    t, button = app.t, partial(Button, height=52)
    if competition.your_match:
        play = partial(app.go, match_route(competition.your_match))
        return button(t("competition.play"), play, "primary", symbol="play")
    if competition.status == "waiting" and organises(app, competition) and competition.entrants > 1:
        kind: ButtonKind = "plain" if competition.starts_at else "primary"
        return button(t("competition.start"), partial(show, Topic.START), kind, symbol="flag")
    if competition.status == "finished" and competition.round:
        save = partial(send, partial(download, app, competition))
        return button(t("competition.download"), save, "primary", symbol="download")
    return None


def _share(app: App, competition: Competition) -> ft.Control:
    """The invitation while it can be used, so that there is one link to share. Else the link to watch."""
    if competition.open and competition.invite_code:
        return ShareIcon(
            entry_route(competition.invite_code), app.t("competition.pitch", name=competition.name)
        )
    return ShareIcon(competition_route(competition.id), competition.name)


@ft.component
def _Loaded(competition: Competition, load: Load[Competition]) -> ft.Control:
    app = use_app()
    t, names = app.t, ft.use_memo(lambda: names_in(competition, app.t), [competition, app.t])
    nothing: Opened | None = None
    opened, show = ft.use_state(nothing)
    by_round, set_by_round = use_kept_state("by round", False)
    action = use_async_action(lambda error: app.show_message(refusal_text(error, t)))
    show_entrant = ft.use_callback(lambda player_id: show(Entrant(player_id)), [])
    if isinstance(opened, Entrant | Removal) and all(
        each.player_id != opened.player_id for each in competition.standings
    ):
        opened = None  # They left before the start.

    async def send(request: Callable[[], Awaitable[object]]) -> None:
        show(None)
        await action.run(request)
        load.retry()

    standings, organiser = Standings(competition, names, show_entrant), organises(app, competition)
    content: list[ft.Control | None] = []
    if competition.status != "finished" and not competition.round:
        content = _before_the_start(app, competition, standings, send)
    elif competition.round:
        tabs = {False: t("competition.standings"), True: t("competition.by_round")}
        content = [
            Choice("", tabs, by_round, set_by_round),
            Rounds(competition, show if organiser else None) if by_round else standings,
            Button(t("competition.scoring.how"), partial(show, Topic.SCORING), "quiet", symbol="info"),
            _offer(app, competition),
        ]
    error = load.error
    return ListScreen(
        t("competition.title"),
        banner("offline", t("link.lost") if error.passing else refusal_text(error, t)) if error else None,
        _title(app, competition, names),
        _progress(app, competition, names),
        *content,
        actions=[_share(app, competition), IconButton("menu", t("menu"), partial(show, Topic.MENU), CHALK)],
        footer=_footer(app, competition, show, send),
        overlay=CompetitionSheet(competition, opened, names, show, send) if opened else None,
    )


@ft.component
def CompetitionScreen(competition_id: str) -> ft.Control:
    app = use_app()
    load = use_competition(app, competition_id)
    if load.value:
        return _Loaded(load.value, load)
    if load.error and load.error.code in ("not_found", "invalid_request"):
        return Screen(app.t("competition.title"), EmptyState("warning", app.t("competition.error.not_found")))
    return Screen(app.t("competition.title"), LoadingState(load))
