"""Where a match was won and lost."""

from collections.abc import Callable
from functools import partial

import flet as ft

from virage_client.api.history_models import Analysis, AnalysisProgress, Mistake, TurningPoint
from virage_client.context import App, use_app
from virage_client.hooks import Load, use_load
from virage_client.screens.history.parts import note, share_bar
from virage_client.screens.history.reel import Reel
from virage_client.screens.history.story import MISTAKE, TURNING_POINT, Curves, Story
from virage_client.screens.history.timeline import timeline
from virage_client.screens.history.wording import percent
from virage_client.theme import BODY, RADIUS, SMALL
from virage_client.widgets.buttons import Action, edge, tappable
from virage_client.widgets.icons import picture
from virage_client.widgets.layout import column, grow, row
from virage_client.widgets.states import Pending
from virage_client.widgets.text import heading, read_as, text

_POLL_SECONDS = 1


def use_analysis(match_id: str, wanted: bool) -> tuple[Load[Analysis | None], AnalysisProgress]:
    """A hook. Nothing is asked of the server until it is wanted."""
    app = use_app()
    progress, set_progress = ft.use_state(AnalysisProgress(0, 1))

    async def fetch() -> Analysis | None:
        while wanted:
            answer = await app.api.history.analysis(match_id, _POLL_SECONDS)
            if isinstance(answer, Analysis):
                return answer
            set_progress(answer)
        return None

    return use_load(fetch, [match_id, wanted]), progress


def under_way(app: App, story: Story, load: Load[Analysis | None], progress: AnalysisProgress) -> ft.Control:
    if load.error:
        return Pending(load)
    words = story.t("analysis.working", share=percent(progress.done / max(progress.total, 1), story.t))
    bar = share_bar(
        [(progress.done, app.palette.info), (max(progress.total, 1) - progress.done, app.palette.line)], 10
    )
    return column(
        read_as(words, column(text(words, bold=True), bar)), note(story.t("analysis.patience"), app.palette)
    )


@ft.component
def Findings(
    story: Story, analysis: Analysis, curves: Curves, reel: Reel, width: float, on_jump: Action
) -> ft.Control:
    app = use_app()
    t = story.t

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

    return column(
        heading(t("chart.chances"), BODY + 1),
        timeline(curves, reel, width, 130, app.look, lambda index: jump(partial(reel.go, index)), "chances"),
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
            grow(
                column(text(title, BODY - 1, bold=True), text(detail, SMALL, palette.muted, lines=3), gap=0)
            ),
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
