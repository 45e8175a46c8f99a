"""A match's chart, which is also the replay's slider: tap to jump, drag to scrub."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import flet as ft

from virage_client.features.history.chart_data import ChartData, Mark
from virage_client.features.history.plot import Plot, spread_labels
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_place import Viewpoint
from virage_client.features.history.rounds import Round
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import SMALL, Palette
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.text import text

SHEET_CHART_HEIGHT = 130
_END = 18
_MOST_LARGE_MARKS = 30
"""More full-size marks than this would hide the lines."""
_SCALE_WIDTH = 40
_LABEL_SIZE = SMALL - 3
_NUMBER_WIDTH = 14


def mark_sizes(marks: Sequence[Mark], viewpoint: Viewpoint) -> list[float]:
    """Each mark's size. When there are many, only those of the watched seat stay large."""
    if len(marks) <= _MOST_LARGE_MARKS:
        return [14] * len(marks)
    return [8 if viewpoint == "all" else 13 if mark.seat == viewpoint else 6 for mark in marks]


def end_places(chart_data: ChartData, plot: Plot) -> list[tuple[float, float]]:
    """Where to draw the piece at the end of each line. They zigzag if one column can't hold them."""
    wanted = [plot.y(line.values[-1]) for line in chart_data.lines]
    columns = _columns(chart_data, plot.height)
    heights = spread_labels(wanted, _END - 2, plot.height, chart_data.places)
    ranks = sorted(heights)
    left = plot.width - plot.right + 5 + _END / 2
    return [(left + ranks.index(y) % columns * (_END - 3), y) for y in heights]


def plot_of(chart_data: ChartData, width: float, height: float) -> Plot:
    right = 13 + _columns(chart_data, height) * (_END - 3)
    plot = Plot(width, height, len(chart_data.lines[0].values), high=chart_data.high, right=right)
    return replace(plot, left=_SCALE_WIDTH) if chart_data.value_text else plot


def _columns(chart_data: ChartData, height: float) -> int:
    return 1 if len(chart_data.ends) * (_END - 5) <= height else 2


def _dot(svg: str, x: float, y: float, size: float) -> ft.Control:
    dot = picture(svg, size)
    dot.left, dot.top = x - size / 2, y - size / 2
    return dot


def _span(played: Round) -> tuple[int, int]:
    """From the frame in which a round is dealt to its last."""
    return max(played.first - 1, 0), played.last


def _scale(chart_data: ChartData, plot: Plot, palette: Palette) -> list[ft.Control]:
    if chart_data.value_text is None:
        return []
    return [
        ft.Container(
            text(chart_data.value_text(level), _LABEL_SIZE, palette.muted),
            right=plot.width - plot.left + 7,
            top=plot.y(level) - 7,
        )
        for level in plot.levels
    ]


@memoised
def _RoundNumbers(chart_data: ChartData, plot: Plot, palette: Palette) -> ft.Control:
    """They have a ground of their own, and lie over the needle and the lines."""
    numbers: list[ft.Control] = []
    for each in chart_data.rounds if len(chart_data.rounds) > 1 else ():
        left, right = map(plot.x, _span(each))
        if right - left >= _NUMBER_WIDTH:
            number = text(str(each.number), _LABEL_SIZE, palette.ink, centred=True)
            ground = ft.Container(number, width=_NUMBER_WIDTH, bgcolor=palette.panel, border_radius=4)
            ground.left, ground.top = (left + right - _NUMBER_WIDTH) / 2, 1
            numbers.append(ground)
    return ft.Stack(numbers, width=plot.width, height=plot.height)


@memoised
def _Lines(chart_data: ChartData, plot: Plot, viewpoint: Viewpoint, palette: Palette) -> ft.Control:
    """The watched seat's side has the thickest line, drawn over the others."""
    by_side = list(zip(chart_data.sides, chart_data.lines, strict=True))
    lines = [line for side, line in by_side if viewpoint not in side]
    lines += [line._replace(width=2.6, outlined=True) for side, line in by_side if viewpoint in side]
    marks = sorted(chart_data.marks, key=lambda mark: mark.seat == viewpoint)
    bands = [_span(each) for each in chart_data.rounds[1::2]]
    return ft.Stack(
        [
            picture(plot.picture(lines, palette, bands=bands), plot.width, plot.height),
            *_scale(chart_data, plot, palette),
            *(
                _dot(mark.picture, plot.x(mark.frame), plot.y(mark.value), size)
                for mark, size in zip(marks, mark_sizes(marks, viewpoint), strict=True)
            ),
            *(
                _dot(end, *at, _END)
                for end, at in zip(chart_data.ends, end_places(chart_data, plot), strict=True)
            ),
        ],
        width=plot.width,
        height=plot.height,
    )


def snap_frames(marks: Sequence[Mark], viewpoint: Viewpoint) -> list[int]:
    """The frames that a nearby tap snaps to: those with the largest marks."""
    sizes = mark_sizes(marks, viewpoint)
    largest = max(sizes, default=0)
    return [mark.frame for mark, size in zip(marks, sizes, strict=True) if size == largest]


def timeline(
    chart_data: ChartData,
    cursor: ReplayCursor,
    width: float,
    height: float,
    look: Look,
    on_seek: Callable[[int], None],
    identifier: str,
) -> ft.Control:
    index, plot = cursor.index, plot_of(chart_data, width, height)

    def tap(event: ft.TapEvent[ft.GestureDetector]) -> None:
        if event.local_position:
            marked = snap_frames(chart_data.marks, cursor.viewpoint)
            round_ends = [each.last for each in chart_data.rounds]
            on_seek(plot.index_at(event.local_position.x, marked + round_ends))

    def drag(event: ft.DragUpdateEvent[ft.GestureDetector] | ft.DragEndEvent[ft.GestureDetector]) -> None:
        if (under := plot.index_at(event.local_position.x)) != cursor.index:
            on_seek(under)

    ink, x = look.palette.ink, plot.x(index)
    needle = ft.Container(bgcolor=ink, left=x - 1, top=0, width=2, height=height)
    knob = ft.Container(bgcolor=ink, border_radius=5, left=x - 6, top=height - 10, width=12, height=10)
    chart = ft.GestureDetector(
        ft.Stack(
            [
                _Lines(chart_data, plot, cursor.viewpoint, look.palette),
                needle,
                knob,
                _RoundNumbers(chart_data, plot, look.palette),
            ],
            width=width,
            height=height,
        ),
        on_tap_up=tap,
        on_horizontal_drag_update=drag,
        on_horizontal_drag_end=drag,  # the interval may swallow the last update
        drag_interval=80,
        mouse_cursor=ft.MouseCursor.CLICK,
    )
    # Marked as an image, since a slider's element would swallow the taps. Screen readers use the buttons.
    return ft.Semantics(
        content=chart,
        label=chart_data.name,
        image=True,
        exclude_semantics=True,
        container=True,
        identifier=identifier,
    )
