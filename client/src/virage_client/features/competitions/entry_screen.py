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
from virage_client.features.lobby.code_lookup import NO_SUCH_CODE
from virage_client.features.lobby.invitation_draft import InvitationDraft, use_draft
from virage_client.features.lobby.network import use_resume_count
from virage_client.features.lobby.rules import RulesSheet
from virage_client.ui.hooks import use_async_action, use_load, use_task
from virage_client.ui.text_input import name_error, parse_code
from virage_client.ui.theme import CHALK, COLUMN_WIDTH, MARGIN, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.line_form import LineForm
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import heading, text
from virage_engine.names import tidy_name


async def _enter(app: App, competition_id: str, code: str, on_closed: Action) -> None:
    try:
        await app.request_as_player(lambda api: api.competitions.join(competition_id, code))
    except ApiError as error:
        app.show_message(refusal_text(error, app.t))
        if error.code in ("wrong_status", "forbidden"):
            on_closed()
    else:
        app.go(competition_route(competition_id))


@ft.component
def _EntryForm(
    competition: Competition, code: str, draft: InvitationDraft | None, on_closed: Action
) -> ft.Control:
    """A player with no name yet types one here. A `draft` has asked to enter already."""
    app = use_app()
    t = app.t
    came_unnamed, _ = ft.use_state(app.name is None)
    action, enter = use_async_action(app.show_error), partial(_enter, app, competition.id, code, on_closed)

    async def enter_as(typed: str) -> str | None:
        if error := name_error(typed, t):
            return error
        await app.set_name(tidy_name(typed))
        await enter()
        return None

    async def enter_as_drafted(typed: str) -> None:
        if app.name:  # An invitation never renames a player.
            await enter()
        elif error := await enter_as(typed):
            app.show_message(error)

    async def act_on_draft() -> None:
        if draft:
            await action.run(partial(enter_as_drafted, draft.name))

    use_task(act_on_draft, [draft])
    verb = t("competition.enter")
    if (came_unnamed or app.name is None) and not action.busy:
        return LineForm(t("name.label"), verb, enter_as, app.name or (draft.name if draft else ""))
    return Button(verb, None if action.busy else partial(action.run, enter), "primary", height=52)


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
    return Screen(
        title,
        *_invitation(app, competition, _EntryForm(competition, code, draft, load.retry)),
        actions=[IconButton("book", t("rules"), partial(set_reading, True), CHALK)],
        overlay=RulesSheet(competition.game, partial(set_reading, False)) if reading else None,
    )
