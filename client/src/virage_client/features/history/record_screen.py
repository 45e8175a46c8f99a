"""Opens a file of records: `/record` asks for one and lists its matches, and `/record/N` replays one of them."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import flet as ft

from virage_client.api.history_models import Record, Replay
from virage_client.app.context import App, use_app
from virage_client.app.kept import use_kept_state
from virage_client.app.navigation import same_screen
from virage_client.app.widgets.list_screen import ListScreen
from virage_client.app.widgets.screen import Screen
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids, game_title
from virage_client.features.history.records.file import (
    MOST_BYTES,
    MOST_MEGABYTES,
    FiledMatch,
    RecordFile,
    read_file,
)
from virage_client.features.history.records.replay import replay_match
from virage_client.features.history.records.wording import (
    file_problem,
    match_detail,
    match_problem,
    record_texts,
)
from virage_client.features.history.replay_screen import ReplayView
from virage_client.features.history.widgets import note
from virage_client.features.history.wording import moment_text, percent, texts
from virage_client.i18n.names import seat_names
from virage_client.i18n.results import winners_text
from virage_client.ui.hooks import use_task
from virage_client.ui.theme import BODY, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Button, edge_shadow, tappable
from virage_client.ui.widgets.fields import ErrorMessage
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.placeholders import EmptyState
from virage_client.ui.widgets.text import text
from virage_engine.verify import RecordError

_ROUTE = "/record"
_PAGE = 20
_opened: "WeakKeyDictionary[App, RecordFile]" = WeakKeyDictionary()
"""The last file that was picked. It outlasts a screen, since the list and each replay have their own."""


@ft.component
def RecordScreen(number: str | None = None) -> ft.Control:
    """After a reload, the address names a match of a file that is gone. Choosing it again leads back to that match."""
    app = use_app()
    file, set_file = ft.use_state(_opened.get(app))

    def keep(opened: RecordFile) -> None:
        _opened[app] = opened
        set_file(opened)
        is_lone = len(opened.matches) == 1 and not file_problem(opened, record_texts(app.t))
        if is_lone and same_screen(app.navigation.current, _ROUTE):
            app.go(f"{_ROUTE}/1")

    if number and file and 1 <= int(number) <= len(file.matches):
        return _MatchScreen(file.matches[int(number) - 1], f"{_ROUTE}/{number}")
    return _FileScreen(file, "record.again" if number else "record.how", keep)


@ft.component
def _FileScreen(
    opened: RecordFile | None, invitation: str, on_read: Callable[[RecordFile], None]
) -> ft.Control:
    """`invitation` is the key of what it says while there is no file."""
    app = use_app()
    t, host = record_texts(app.t), app.device.host
    refusal, set_refusal = ft.use_state("")
    is_reading, set_reading = ft.use_state(False)
    shown, set_shown = use_kept_state("shown", _PAGE)
    file = None if refusal else opened

    async def pick() -> None:
        try:
            picked = await host.pick_file_after_tap(MOST_BYTES)
        except OSError:
            set_refusal("record.unreadable")
            return
        if picked is None:
            return
        if picked.content is None:
            set_refusal("record.too_large")
            return
        set_reading(True)
        on_read(await read_file(picked.name, picked.content))
        set_refusal("")
        set_shown(_PAGE)
        set_reading(False)

    content: list[ft.Control | None]
    if is_reading:
        content = [EmptyState("clock", t("record.reading"))]
    elif file and file.matches:
        problem = file_problem(file, t)
        content = [
            column(
                text(file.name, bold=True),
                note(t("record.matches", count=len(file.matches)), app.palette),
                gap=0,
            ),
            ErrorMessage(problem) if problem else None,
            *(_tile(app, match, number) for number, match in enumerate(file.matches[:shown], start=1)),
            Button(t("record.more"), lambda: set_shown(shown + _PAGE), symbol="down")
            if shown < len(file.matches)
            else None,
        ]
    elif file or refusal:
        content = [EmptyState("warning", file_problem(file, t) if file else t(refusal, size=MOST_MEGABYTES))]
    else:
        words = f"{t(invitation)}\n\n{t('record.limit', size=MOST_MEGABYTES)}"
        content = [EmptyState("folder", words)]
    button = Button(
        t("record.pick.other" if file or refusal else "record.pick"),
        None if is_reading else pick,
        "plain" if file and file.matches else "primary",
        symbol="folder",
        action=host.pick_file_in_tap(),
    )
    return ListScreen(t("record.title"), *content, footer=button)


def _tile(app: App, match: FiledMatch, number: int) -> ft.Control:
    t, palette, record = texts(app), app.palette, match.heading
    if record and record.game in game_ids():
        names = seat_names(record.seats, t, short=True)
        title, outcome = game_title(record.game, t), winners_text(record.result, record.seats, names, t)
        notes = [
            t.join_list(names),
            f"{moment_text(record.ended_at, t)} · {t('row.moves', count=match.moves)}",
        ]
        leading = ft.Container(cover_picture(record.game, 56, 64), border_radius=10)
    else:
        t = record_texts(t)
        title, outcome, notes = t("record.unlisted", line=match.line), t("record.unlisted.note"), []
        leading = ft.Container(icon("warning", palette.bad, 28), width=56, alignment=ft.Alignment.CENTER)
    words = column(
        text(title, BODY + 1, bold=True, tight=True),
        text(outcome, BODY - 1),
        *(text(each, SMALL, palette.muted) for each in notes),
        gap=2,
    )
    face = ft.Container(
        row(leading, grow(words), gap=12),
        padding=10,
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
        ink=True,
    )
    label = ", ".join([title, outcome, *notes])
    return tappable(face, label, lambda: app.go(f"{_ROUTE}/{number}"), identifier=f"filed-{number}")


@ft.component
def _MatchScreen(match: FiledMatch, path: str) -> ft.Control:
    app = use_app()
    t = record_texts(app.t)
    pending: tuple[Record, Replay] | RecordError | None = None
    outcome, set_outcome = ft.use_state(pending)
    progress, set_progress = ft.use_state(0.0)

    async def replay() -> None:
        try:
            set_outcome(await replay_match(match, set_progress))
        except RecordError as error:
            set_outcome(error)

    use_task(replay, [])
    if outcome is None:
        working = t("record.replaying", share=percent(progress, texts(app)))
        return Screen(t("result.replay"), EmptyState("clock", working))
    if isinstance(outcome, RecordError):
        return Screen(
            t("result.replay"),
            EmptyState("warning", match_problem(outcome, t), Button(t("record.back"), app.back)),
            text(match_detail(outcome, t), SMALL, app.palette.muted, centred=True),
        )
    return ReplayView(*outcome, path, from_file=True)
