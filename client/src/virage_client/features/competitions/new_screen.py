"""The screen that sets up a competition."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import flet as ft

from virage_client.api import ApiError
from virage_client.app.context import App, use_app
from virage_client.app.navigation import competition_route
from virage_client.app.widgets.game_choice import game_choice
from virage_client.app.widgets.screen import Screen
from virage_client.boards.registry import game_ids, get_board
from virage_client.features.competitions.form import CLOCKS, DAYS_AHEAD, CompetitionForm, Typed
from virage_client.features.competitions.wording import day_text, refusal_text
from virage_client.features.lobby.seating import seat_count_field
from virage_client.ui.hooks import use_async_action
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Choice, Pager, TextEntry, Toggle
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.text import text


@dataclass(frozen=True, slots=True)
class _Editor:
    form: CompetitionForm
    edit: Callable[[Callable[[CompetitionForm], CompetitionForm]], None]
    typed: Typed
    errors: Mapping[str, str]
    clear_error: Callable[[str], None]

    def setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.edit(lambda form: replace(form, **{field: value}))

    def entry(self, label: str, field: str) -> ft.Control:
        def change(value: str) -> None:
            setattr(self.typed, field, value)
            self.clear_error(field)

        return TextEntry(label, getattr(self.typed, field), change, error=self.errors.get(field))


def _start(app: App, editor: _Editor) -> ft.Control:
    t, form, today = app.t, editor.form, datetime.now().astimezone().date()

    def move_to(days: int) -> Callable[[], None] | None:
        day = form.day + timedelta(days)
        return partial(editor.setter("day"), day) if (day - today).days in DAYS_AHEAD else None

    day = day_text(form.day, today, t)
    moment = column(
        Pager(
            day[0].upper() + day[1:],
            (t("competition.day.earlier"), move_to(-1)),
            (t("competition.day.later"), move_to(max(1, (today - form.day).days))),
        ),
        editor.entry(t("competition.time"), "time"),
        gap=12,
    )
    return Panel(
        Choice(
            "",
            {True: t("competition.scheduled"), False: t("competition.by_hand")},
            form.scheduled,
            editor.setter("scheduled"),
            note=t("competition.scheduled.note" if form.scheduled else "competition.by_hand.note"),
        ),
        moment if form.scheduled else None,
        title=t("competition.when"),
    )


def _format(app: App, editor: _Editor) -> ft.Control:
    t, form = app.t, editor.form
    return Panel(
        Choice(
            "",
            {each: t(f"competition.{each}") for each in ("swiss", "round_robin")},
            form.format,
            editor.setter("format"),
            note=t(f"competition.{form.format}.note"),
        ),
        column(
            editor.entry(t("competition.rounds.label"), "rounds"),
            text(t(f"competition.{form.format}.rounds"), SMALL, app.palette.muted),
            gap=6,
        ),
        title=t("competition.format"),
    )


def _tables(app: App, editor: _Editor) -> ft.Control:
    t, form = app.t, editor.form
    limits = {each: t.duration(each) if each else t("competition.limit.none") for each in form.round_limits}
    return Panel(
        seat_count_field(
            app, form.game, form.table_size, lambda size: editor.edit(lambda form: form.with_table_size(size))
        ),
        Choice(
            t("new.clock"),
            {seconds: t.duration(seconds) for seconds in CLOCKS},
            form.turn_seconds,
            lambda seconds: editor.edit(lambda form: form.with_clock(seconds)),
            note=t("competition.clock.live" if form.live else "competition.clock.slow"),
        ),
        Choice(
            t("competition.limit"),
            limits,
            form.round_seconds,
            editor.setter("round_seconds"),
            note=t("competition.limit.note", time=t.duration(6 * form.round_seconds))
            if form.round_seconds
            else t("competition.limit.none.note"),
        ),
        Toggle(
            t("competition.friendly"),
            form.friendly,
            editor.setter("friendly"),
            note=t("new.friendly.on" if form.friendly else "competition.friendly.off"),
        ),
        title=t("competition.each_table"),
    )


@ft.component
def NewCompetitionScreen() -> ft.Control:
    app = use_app()
    t = app.t
    form, edit = ft.use_state(CompetitionForm.of(game_ids()[0], datetime.now().astimezone().date()))
    errors, set_errors = ft.use_state(dict[str, str]())
    typed = ft.use_memo(Typed, [])
    action = use_async_action(lambda error: app.show_message(refusal_text(error, t)))

    def clear_error(field: str) -> None:
        set_errors(lambda errors: {each: words for each, words in errors.items() if each != field})

    async def create() -> None:
        set_errors(found := form.errors(typed, datetime.now().astimezone(), t))
        if found:
            app.show_message(next(iter(found.values())))  # Its field may be out of sight.
            return
        made = await app.request_as_player(lambda api: api.competitions.create(form.request(typed)))
        if form.organiser_plays and made.invite_code:
            try:
                await app.api.competitions.join(made.id, made.invite_code)
            except ApiError:  # Staying on the form would lead to a second competition.
                app.show_message(t("competition.not_entered"))
        app.go(competition_route(made.id))

    editor = _Editor(form, edit, typed, errors, clear_error)
    options = get_board(form.game, app.look).options_form(
        form.options, form.table_size, editor.setter("options")
    )
    return Screen(
        t("competition.new"),
        Panel(
            editor.entry(t("competition.name"), "name"),
            game_choice(t("new.game"), form.game, lambda game: edit(lambda form: form.with_game(game)), t),
            Toggle(t("competition.play_too"), form.organiser_plays, editor.setter("organiser_plays")),
        ),
        _start(app, editor),
        _format(app, editor),
        _tables(app, editor),
        Panel(options, title=t("new.options")) if options else None,
        footer=Button(
            t("new.invite"),
            None if action.busy else lambda: action.run(create),
            "primary",
            symbol="flag",
            height=52,
        ),
    )
