"""The sheet that lists a match's rounds, with each side's points. Tapping one jumps to its start."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from virage_client.app.context import App
from virage_client.app.widgets.sheet import Sheet, sheet_width
from virage_client.features.history.chart_data import ChartData
from virage_client.features.history.chart_key import marks_key, sides_key
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_model import ReplayModel
from virage_client.features.history.rounds import Round
from virage_client.features.history.timeline import SHEET_CHART_HEIGHT, timeline
from virage_client.features.history.wording import signed
from virage_client.ui.theme import ASPHALT, BODY, MARGIN, SIGNAL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, tappable
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import labelled, text

_CELL_WIDTH = 54
_ARROW = 16


def rounds_sheet(
    app: App, model: ReplayModel, chart_data: ChartData, cursor: ReplayCursor, on_close: Action
) -> ft.Control:
    def seek(index: int) -> None:
        cursor.go(index)
        on_close()

    width = sheet_width(app.width) - 2 * MARGIN
    rows = [_round(app, model, each, cursor.index, partial(seek, each.first)) for each in model.rounds]
    return Sheet(
        model.t("rounds.title"),
        on_close,
        timeline(chart_data, cursor, width, SHEET_CHART_HEIGHT, app.look, seek, "rounds-chart"),
        column(sides_key(model), marks_key(model, chart_data), gap=2),
        column(_heading(model), *rows, _totals(model), gap=4) if model.scores else column(*rows, gap=4),
        tall=True,
    )


def _line(
    title: ft.Control | None, cells: Sequence[ft.Control], arrow: ft.Control | None = None
) -> ft.Container:
    columns = [ft.Container(cell, width=_CELL_WIDTH, alignment=ft.Alignment.CENTER_RIGHT) for cell in cells]
    return ft.Container(
        row(grow(title), *columns, ft.Container(arrow, width=_ARROW), gap=4),
        padding=ft.Padding.symmetric(horizontal=10),
    )


def _spoken(model: ReplayModel, title: str, points: Sequence[int]) -> str:
    by_side = (
        f"{model.side_name(side[0])} {model.t('result.points', count=count)}"
        for side, count in zip(model.sides, points, strict=False)
    )
    return ", ".join([title, *by_side])


def _heading(model: ReplayModel) -> ft.Control:
    return _line(None, [picture(model.piece(seat), 20) for seat, *_ in model.sides])


def _round(app: App, model: ReplayModel, played: Round, index: int, on_tap: Action) -> ft.Control:
    palette, shown = app.palette, played.first <= index <= played.last
    name, points = model.board.round_name(played.number), model.points_in(played)
    ink = ASPHALT if shown else palette.ink
    cells = [text(signed(count) if count else "0", BODY - 1, ink) for count in points]
    face = _line(text(name, BODY, ink, bold=True), cells, icon("next", ink, _ARROW))
    face.height, face.border_radius, face.ink = TOUCH_SIZE, 10, True
    face.bgcolor = SIGNAL if shown else palette.panel
    face.border = ft.Border.all(2, palette.ink if shown else palette.panel)
    label = _spoken(model, name, points)
    return tappable(face, label, on_tap, identifier=f"round-{played.number}", selected=shown)


def _totals(model: ReplayModel) -> ft.Control:
    title, totals = model.t("rounds.total"), [model.scores[-1][seat] for seat, *_ in model.sides]
    face = _line(text(title, BODY, bold=True), [text(str(total), BODY, bold=True) for total in totals])
    face.margin = ft.Margin(2, 4, 2, 0)
    return labelled(_spoken(model, title, totals), face)
