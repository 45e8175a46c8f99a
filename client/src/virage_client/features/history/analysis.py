"""Where a match was won and lost."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from virage_client.api.history_models import Analysis, AnalysisProgress, Mistake, TurningPoint
from virage_client.app.context import App, use_app
from virage_client.app.widgets.sheet import Sheet, sheet_width
from virage_client.features.history.plot import Plot
from virage_client.features.history.replay_cursor import Reel
from virage_client.features.history.replay_model import MISTAKE, TURNING_POINT, Curves, Story
from virage_client.features.history.timeline import plot_of, timeline
from virage_client.features.history.widgets import note, share_bar
from virage_client.features.history.wording import percent
from virage_client.ui.hooks import Load, use_load
from virage_client.ui.theme import BODY, MARGIN, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Action, edge, tappable
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.placeholders import Pending
from virage_client.ui.widgets.text import heading, read_as, text

_POLL_SECONDS = 1
_CHART = 130
_SCALE = 36


@dataclass(frozen=True, slots=True)
class Study:
    """A match's analysis as far as it has got, and which chart is shown, in its sheet and by the board."""

    load: Load[Analysis | None]
    progress: AnalysisProgress
    race: Curves
    chances: Curves | None
    by_chances: bool
    show_chances: Callable[[bool], None]
    begin: Callable[[], None]

    @property
    def chart(self) -> Curves:
        return self.chances if self.chances and self.by_chances else self.race


def use_study(story: Story) -> Study:
    """A hook. Nothing is asked of the server before `begin`."""
    app = use_app()
    begun, set_begun = ft.use_state(False)
    by_chances, show_chances = ft.use_state(True)
    progress, set_progress = ft.use_state(AnalysisProgress(0, 1))

    async def fetch() -> Analysis | None:
        while begun:
            answer = await app.api.history.analysis(story.record.id, _POLL_SECONDS)
            if isinstance(answer, Analysis):
                return answer
            set_progress(answer)
        return None

    load = use_load(fetch, [begun])
    analysis = load.value
    chances = ft.use_memo(lambda: story.chances(analysis) if analysis else None, [story, analysis is None])
    race = ft.use_memo(story.race, [story])
    return Study(load, progress, race, chances, by_chances, show_chances, partial(set_begun, True))


def analysis_sheet(app: App, story: Story, study: Study, reel: Reel, on_close: Action) -> ft.Control:
    t, analysis = story.t, study.load.value
    if analysis is None:
        waiting = Pending(study.load) if study.load.error else _under_way(app, story, study.progress)
        return Sheet(t("analysis.title"), on_close, waiting)
    return Sheet(
        t("analysis.title"), on_close, _findings(app, story, analysis, study, reel, on_close), tall=True
    )


def _under_way(app: App, story: Story, progress: AnalysisProgress) -> ft.Control:
    t, palette, total = story.t, app.palette, max(progress.total, 1)
    words = t("analysis.working", share=percent(progress.done / total, t))
    bar = share_bar([(progress.done, palette.info), (total - progress.done, palette.line)], 10)
    return column(read_as(words, column(text(words, bold=True), bar)), note(t("analysis.patience"), palette))


def _findings(
    app: App, story: Story, analysis: Analysis, study: Study, reel: Reel, on_jump: Action
) -> ft.Control:
    t, width = story.t, sheet_width(app.width) - 2 * MARGIN

    def jump(go: Callable[[], None]) -> None:
        go()
        on_jump()

    def turning_point(point: TurningPoint) -> ft.Control:
        after = analysis.items[point.index].chances[point.seat]
        before = percent(after - point.swing, t)
        swing = t("analysis.swing", name=story.names[point.seat], before=before, after=percent(after, t))
        go = partial(jump, partial(reel.go, point.index))
        return _finding(app, story, point, swing, story.caption(point.index), go, f"turning-{point.index}")

    def mistake(slip: Mistake) -> ft.Control:
        go = partial(jump, partial(reel.examine, slip))
        return _finding(
            app, story, slip, story.move_line(slip.index), story.advice(slip), go, f"mistake-{slip.index}"
        )

    def seek(index: int) -> None:
        jump(partial(reel.go, index))

    # Only chances have a scale: a share of the race would mean little.
    width -= _SCALE * study.by_chances
    chart = timeline(study.chart, reel, width, _CHART, app.look, seek, "study")
    charts = {True: t("chart.chances"), False: t("chart.race")}
    return column(
        Choice("", charts, study.by_chances, study.show_chances),
        _with_scale(app, story, chart, plot_of(study.chart, width, _CHART)) if study.by_chances else chart,
        _title(TURNING_POINT, t("analysis.turning_points")),
        *(
            map(turning_point, analysis.turning_points)
            if analysis.turning_points
            else [note(t("analysis.steady"), app.palette)]
        ),
        _title(MISTAKE, t("analysis.mistakes")),
        note(t("analysis.judged" if analysis.mistakes else "analysis.flawless"), app.palette),
        *map(mistake, analysis.mistakes),
    )


def _with_scale(app: App, story: Story, chart: ft.Control, plot: Plot) -> ft.Control:
    levels: list[ft.Control] = [
        ft.Container(
            text(percent(level, story.t), SMALL - 2, app.palette.muted), right=4, top=plot.y(level) - 8
        )
        for level in plot.levels
    ]
    scale = ft.Stack(levels, width=_SCALE, height=plot.height)
    return row(ft.Semantics(content=scale, exclude_semantics=True), chart, gap=0)


def _title(mark: str, words: str) -> ft.Control:
    return ft.Container(row(picture(mark, 18), heading(words, BODY + 1)), padding=ft.Padding(top=8))


def _finding(
    app: App,
    story: Story,
    found: TurningPoint | Mistake,
    title: str,
    detail: str,
    on_tap: Action,
    identifier: str,
) -> ft.Control:
    palette, number = app.palette, story.t("replay.move", number=found.index)
    face = ft.Container(
        row(
            picture(story.piece(found.seat), 32),
            grow(column(text(title, BODY - 1, bold=True), text(detail, SMALL, palette.muted), gap=0)),
            text(number, SMALL - 1, palette.muted),
            gap=10,
        ),
        padding=10,
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge(palette.line, 2),
        ink=True,
    )
    return tappable(face, f"{number}. {title}. {detail}", on_tap, identifier=identifier)
