"""The screen at `/enter/CODE`: a competition's invitation."""

from datetime import datetime
from functools import partial

import flet as ft

from virage_client.api import ApiError
from virage_client.api.competition_models import Competition
from virage_client.app.context import App, use_app
from virage_client.app.navigation import competition_route
from virage_client.app.widgets.screen import Screen
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids
from virage_client.features.competitions.sheets import organises
from virage_client.features.competitions.terms import terms
from virage_client.features.competitions.wording import names_in, progress_text, refusal_text
from virage_client.features.lobby.accept_form import AcceptForm
from virage_client.features.lobby.code_lookup import NO_SUCH_CODE
from virage_client.features.lobby.invitation_draft import use_draft
from virage_client.features.lobby.network import use_resume_count
from virage_client.features.lobby.rules import RulesSheet
from virage_client.ui.hooks import use_load
from virage_client.ui.text_input import parse_code
from virage_client.ui.theme import CHALK, COLUMN_WIDTH, MARGIN, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import heading, text


async def _enter(app: App, competition_id: str, code: str, on_closed: Action) -> None:
    try:
        await app.request_as_player(lambda api: api.competitions.join(competition_id, code))
    except ApiError as error:
        app.show_message(refusal_text(error, app.t))
        if error.code in ("wrong_status", "forbidden"):
            on_closed()
    else:
        app.go(competition_route(competition_id))


def _invitation(app: App, competition: Competition, form: ft.Control) -> list[ft.Control]:
    t, muted = app.t, app.palette.muted
    organiser = names_in(competition, t)[competition.organiser.player_id]
    facts = (
        progress_text(competition, datetime.now().astimezone(), t),
        t("competition.entrants.count", count=competition.entrants),
    )
    watch = Button(t("competition.watch"), partial(app.go, competition_route(competition.id)), symbol="eye")
    if competition.your_status == "removed":
        way_in = [text(t("competition.you.removed")), watch]
    elif not competition.open:
        way_in = [text(t("competition.closed")), watch]
    else:
        note = t("competition.enter.late" if competition.round else "competition.enter.note")
        way_in = [form, text(note, SMALL, muted)]
    return [
        cover_picture(
            competition.game, min(COLUMN_WIDTH, app.width - 2 * MARGIN), min(130, app.height / 7), RADIUS
        ),
        column(
            heading(competition.name, 22, lines=4),
            text(t("competition.by", name=organiser)),
            terms(app, competition),
            gap=4,
        ),
        Panel(text(" · ".join(facts), bold=True), *way_in),
    ]


@ft.component
def EntryScreen(typed_code: str) -> ft.Control:
    app = use_app()
    t, code = app.t, parse_code(typed_code) or typed_code
    load, draft = (
        use_load(lambda: app.api.competitions.invite(code), [code]),
        use_draft(app.device.storage, code),
    )
    reading, set_reading = ft.use_state(False)
    competition, title = load.value, t("join.invitation")
    inside = competition is not None and (competition.your_status == "active" or organises(app, competition))

    def go_inside() -> None:
        if competition and inside:
            app.go(competition_route(competition.id))

    def retry_if_unanswered() -> None:
        if load.error and load.error.passing:
            load.retry()

    ft.use_effect(go_inside, [inside])
    ft.use_effect(retry_if_unanswered, [use_resume_count(app)])
    if load.error and load.error.code in NO_SUCH_CODE:
        retype = Button(t("join.retype"), partial(app.go, "/join"))
        return Screen(title, EmptyState("ticket", t("competition.error.bad_invite"), retype))
    if competition is None or inside:
        return Screen(title, LoadingState(load))
    if competition.game not in game_ids():
        return Screen(title, EmptyState("warning", t("error.unknown_game")))
    form = AcceptForm(t("competition.enter"), partial(_enter, app, competition.id, code, load.retry), draft)
    return Screen(
        title,
        *_invitation(app, competition, form),
        actions=[IconButton("book", t("rules"), partial(set_reading, True), CHALK)],
        overlay=RulesSheet(competition.game, partial(set_reading, False)) if reading else None,
    )
