"""The sheets of the history list: its filters, and its export."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, Literal

import flet as ft

from virage_client.api.history_models import PlayerStats
from virage_client.app.context import use_app
from virage_client.app.widgets.sheet import Sheet
from virage_client.boards.registry import game_ids, game_title
from virage_client.features.history.filters import OUTCOMES, Filters, read_day
from virage_client.features.history.opponents import opponents_in
from virage_client.features.history.widgets import note
from virage_client.features.history.wording import texts, today
from virage_client.i18n.names import for_two_lines
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import use_async_action
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.fields import Choice, ErrorMessage, TextEntry
from virage_client.ui.widgets.layout import equal_row

_FILTERS_HEIGHT = 690
_PERIODS = {"today": 0, "week": 6, "month": 29}


def date_range_error(since: str, until: str, t: Texts) -> str | None:
    for typed in (since, until):
        if typed.strip() and read_day(typed) is None:
            return t("filters.bad_day", typed=typed.strip()[:20])
    first, last = read_day(since), read_day(until)
    return t("filters.backwards") if first and last and first > last else None


def _typed(day: date | None) -> str:
    return f"{day:%d/%m/%Y}" if day else ""


@ft.component
def FilterSheet(
    filters: Filters,
    subject: str | None,
    stats: PlayerStats | None,
    on_apply: Callable[[Filters], None],
    on_close: Action,
) -> ft.Control:
    app = use_app()
    t = texts(app)
    draft, set_draft = ft.use_state(filters)
    since, set_since = ft.use_state(_typed(filters.since))
    until, set_until = ft.use_state(_typed(filters.until))
    tried, set_tried = ft.use_state(False)
    error = date_range_error(since, until, t)

    def apply() -> None:
        set_tried(True)
        if error is None:
            on_apply(replace(draft, since=read_day(since), until=read_day(until)))

    def choice(field: str, choices: dict[str, str], per_row: int) -> ft.Control:
        def change(value: Any) -> None:
            set_draft(replace(draft, **{field: value}))

        options: dict[str | None, str] = {None: t(f"filters.any_{field}")}
        return Choice(
            t(f"filters.{field}"), options | choices, getattr(draft, field), change, per_row=per_row
        )

    def choose_period(days: tuple[str, str]) -> None:
        set_since(days[0])
        set_until(days[1])

    periods = {("", ""): t("filters.any_period")}
    periods |= {
        (_typed(today() - timedelta(days)), ""): t(f"filters.{name}") for name, days in _PERIODS.items()
    }
    opponents = {opponent: for_two_lines(name) for opponent, name in opponents_in(stats, t).items()}
    return Sheet(
        t("filters.title"),
        on_close,
        choice("game", {game: game_title(game, t) for game in game_ids()}, 2),
        choice("result", {outcome: t(f"outcome.{outcome}") for outcome in OUTCOMES}, 4) if subject else None,
        choice("opponent", opponents, 2) if subject and opponents else None,
        Choice(t("filters.period"), periods, (since, until), choose_period),
        equal_row(
            TextEntry(t("filters.since"), since, set_since, apply),
            TextEntry(t("filters.until"), until, set_until, apply),
        ),
        ErrorMessage(error) if tried and error else note(t("filters.day_form"), app.palette),
        tall=app.height < _FILTERS_HEIGHT or len(opponents) > 1,
        footer=equal_row(
            Button(t("filters.clear"), lambda: on_apply(Filters(filters.player))),
            Button(t("filters.apply"), apply, "primary"),
        ),
    )


def _is_anothers(filters: Filters, me: str | None) -> bool:
    return filters.subject(me) not in (me, None)


def export_title(filters: Filters, me: str | None, t: Texts) -> str:
    return t("export.title.theirs" if _is_anothers(filters, me) else "export.title")


@ft.component
def ExportSheet(filters: Filters, on_close: Action) -> ft.Control:
    """It saves the matches that are listed. From everyone's list, the file holds one's own."""
    app = use_app()
    t, action = texts(app), use_async_action(app.show_error)
    me = app.player.id if app.player else None
    holds = "export.all" if filters == Filters(filters.player) else "export.filtered"
    separator: Literal["comma", "semicolon"] = "semicolon" if t.language == "fr" else "comma"

    def button(form: Literal["ndjson", "csv"]) -> ft.Control:
        async def save() -> None:
            content = await app.api.history.export(
                form, filters.selection(me), separator=separator if form == "csv" else None
            )
            if content:
                await app.device.save_file(f"virage-history-{today()}.{form}", content)
            else:
                app.show_message(t("export.nothing"))
            on_close()

        return Button(
            t(f"export.{form}"), None if action.busy else lambda: action.run(save), symbol="download"
        )

    return Sheet(
        export_title(filters, me, t),
        on_close,
        note(t(f"{holds}.theirs" if _is_anothers(filters, me) else holds), app.palette),
        button("csv"),
        note(t("export.csv.note"), app.palette),
        button("ndjson"),
        note(t("export.ndjson.note"), app.palette),
    )
