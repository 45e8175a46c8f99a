"""The analysis sheet: each player's chances, the turning points and the costly decisions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from virage_client.api.history_models import Analysis, AnalysisProgress, Mistake, TurningPoint
from virage_client.app.context import App, use_app
from virage_client.app.widgets.sheet import Sheet, sheet_width
from virage_client.features.history.chart_data import ChartData
from virage_client.features.history.chart_key import sides_key
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_model import MISTAKE, TURNING_POINT, ReplayModel
from virage_client.features.history.timeline import SHEET_CHART_HEIGHT, timeline
from virage_client.features.history.widgets import note, share_bar
from virage_client.features.history.wording import percent
from virage_client.i18n.results import has_teams
from virage_client.ui.hooks import Load, use_load
from virage_client.ui.theme import BODY, MARGIN, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Action, edge_shadow, tappable
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.placeholders import LoadingState
from virage_client.ui.widgets.text import heading, labelled, text

_POLL_SECONDS = 1


@dataclass(frozen=True, slots=True)
class AnalysisState:
    """The analysis as loaded so far, and which chart is chosen. The sheet and the replay's controls share it."""

    load: Load[Analysis | None]
    progress: AnalysisProgress
    race: ChartData
    chances: ChartData | None
    by_chances: bool
    show_chances: Callable[[bool], None]
    begin: Callable[[], None]

    @property
    def chart(self) -> ChartData:
        return self.chances if self.chances and self.by_chances else self.race


def use_analysis(model: ReplayModel) -> AnalysisState:
    """Load a match's analysis. Nothing is requested until the state's `begin` is called."""
    app = use_app()
    begun, set_begun = ft.use_state(False)
    by_chances, show_chances = ft.use_state(True)
    progress, set_progress = ft.use_state(AnalysisProgress(0, 1))

    async def fetch() -> Analysis | None:
        while begun:
            answer = await app.api.history.analysis(model.record.id, _POLL_SECONDS)
            if isinstance(answer, Analysis):
                return answer
            set_progress(answer)
        return None

    load = use_load(fetch, [begun])
    analysis = load.value
    chances = ft.use_memo(lambda: model.chances(analysis) if analysis else None, [model, analysis is None])
    race = ft.use_memo(model.race, [model])
    return AnalysisState(load, progress, race, chances, by_chances, show_chances, partial(set_begun, True))


def analysis_sheet(
    app: App, model: ReplayModel, state: AnalysisState, cursor: ReplayCursor, on_close: Action
) -> ft.Control:
    t, analysis = model.t, state.load.value
    if analysis is None:
        waiting = LoadingState(state.load) if state.load.error else _progress_bar(app, model, state.progress)
        return Sheet(t("analysis.title"), on_close, waiting)
    return Sheet(
        t("analysis.title"),
        on_close,
        _findings(app, model, analysis, state, cursor, on_close),
        tall=True,
    )


def _progress_bar(app: App, model: ReplayModel, progress: AnalysisProgress) -> ft.Control:
    t, palette, total = model.t, app.palette, max(progress.total, 1)
    words = t("analysis.working", share=percent(progress.done / total, t))
    bar = share_bar([(progress.done, palette.info), (total - progress.done, palette.line)], 10)
    return column(labelled(words, column(text(words, bold=True), bar)), note(t("analysis.patience"), palette))


def _findings(
    app: App,
    model: ReplayModel,
    analysis: Analysis,
    state: AnalysisState,
    cursor: ReplayCursor,
    on_jump: Action,
) -> ft.Control:
    t, width = model.t, sheet_width(app.width) - 2 * MARGIN

    def jump(go: Callable[[], None]) -> None:
        go()
        on_jump()

    def turning_point(point: TurningPoint) -> ft.Control:
        after = analysis.items[point.index].chances[point.seat]
        before = percent(after - point.swing, t)
        swing = t("analysis.swing", name=model.side_name(point.seat), before=before, after=percent(after, t))
        go = partial(jump, partial(cursor.go, point.index))
        return _finding(app, model, point, swing, model.caption(point.index), go, f"turning-{point.index}")

    def costly_decision(mistake: Mistake) -> ft.Control:
        go = partial(jump, partial(cursor.show_mistake, mistake))
        return _finding(
            app,
            model,
            mistake,
            model.move_line(mistake.index),
            model.advice(mistake),
            go,
            f"mistake-{mistake.index}",
        )

    def seek(index: int) -> None:
        jump(partial(cursor.go, index))

    charts = {True: t("chart.chances"), False: state.race.name}
    return column(
        Choice("", charts, state.by_chances, state.show_chances),
        timeline(state.chart, cursor, width, SHEET_CHART_HEIGHT, app.look, seek, "study"),
        sides_key(model) if model.scores or has_teams(model.record.seats) else None,
        _title(TURNING_POINT, t("analysis.turning_points")),
        *(
            map(turning_point, analysis.turning_points)
            if analysis.turning_points
            else [note(t("analysis.steady"), app.palette)]
        ),
        _title(MISTAKE, t("analysis.mistakes")),
        note(t("analysis.judged" if analysis.mistakes else "analysis.flawless"), app.palette),
        *map(costly_decision, analysis.mistakes),
    )


def _title(mark: str, words: str) -> ft.Control:
    return ft.Container(row(picture(mark, 18), heading(words, BODY + 1)), padding=ft.Padding(top=8))


def _finding(
    app: App,
    model: ReplayModel,
    found: TurningPoint | Mistake,
    title: str,
    detail: str,
    on_tap: Action,
    identifier: str,
) -> ft.Control:
    palette = app.palette
    when = [*filter(None, (model.round_name(found.index), model.t("replay.move", number=found.index)))]
    face = ft.Container(
        row(
            picture(model.piece(found.seat), 32),
            grow(column(text(title, BODY - 1, bold=True), text(detail, SMALL, palette.muted), gap=0)),
            text("\n".join(when), SMALL - 1, palette.muted),
            gap=10,
        ),
        padding=10,
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
        ink=True,
    )
    return tappable(face, ". ".join([*when, title, detail]), on_tap, identifier=identifier)
