"""A chart of a match that is also its slider: tap to jump, drag to scrub."""

from collections.abc import Callable, Sequence

import flet as ft

from virage_client.features.history.plot import Plot, spread
from virage_client.features.history.replay_cursor import Reel, Side
from virage_client.features.history.replay_model import Curves, Mark
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import Palette
from virage_client.ui.widgets.icons import picture

_END = 18
_CROWD = 30
"""More marks than this would bury the lines."""


def mark_sizes(marks: Sequence[Mark], side: Side) -> list[float]:
    """In a crowd, only the watched seat's marks stay large."""
    if len(marks) <= _CROWD:
        return [14] * len(marks)
    return [8 if side == "all" else 13 if mark.seat == side else 6 for mark in marks]


def end_places(curves: Curves, plot: Plot) -> list[tuple[float, float]]:
    """Where each line's piece goes. They zigzag when one column can't hold them."""
    wanted = [plot.y(line.values[-1]) for line in curves.lines]
    columns = _columns(curves, plot.height)
    heights = spread(wanted, _END - 2, plot.height, curves.places)
    ranks = sorted(heights)
    left = plot.width - plot.right + 5 + _END / 2
    return [(left + ranks.index(y) % columns * (_END - 3), y) for y in heights]


def plot_of(curves: Curves, width: float, height: float) -> Plot:
    right = 13 + _columns(curves, height) * (_END - 3)
    return Plot(width, height, len(curves.lines[0].values), high=curves.high, right=right)


def _columns(curves: Curves, height: float) -> int:
    return 1 if len(curves.ends) * (_END - 5) <= height else 2


def _dot(svg: str, x: float, y: float, size: float) -> ft.Control:
    dot = picture(svg, size)
    dot.left, dot.top = x - size / 2, y - size / 2
    return dot


@memoised
def _Lines(curves: Curves, plot: Plot, side: Side, palette: Palette) -> ft.Control:
    """The seat being watched has the thickest line, and lies over the others."""
    lines = [line for seat, line in enumerate(curves.lines) if seat != side]
    if side != "all":
        lines.append(curves.lines[side]._replace(width=2.6, cased=True))
    marks = sorted(curves.marks, key=lambda mark: mark.seat == side)
    return ft.Stack(
        [
            picture(plot.picture(lines, palette), plot.width, plot.height),
            *(
                _dot(mark.picture, plot.x(mark.frame), plot.y(mark.value), size)
                for mark, size in zip(marks, mark_sizes(marks, side), strict=True)
            ),
            *(_dot(end, *at, _END) for end, at in zip(curves.ends, end_places(curves, plot), strict=True)),
        ],
        width=plot.width,
        height=plot.height,
    )


def aimed_at(marks: Sequence[Mark], side: Side) -> list[int]:
    """The frames that draw a nearby tap: those of the largest marks."""
    sizes = mark_sizes(marks, side)
    largest = max(sizes, default=0)
    return [mark.frame for mark, size in zip(marks, sizes, strict=True) if size == largest]


def timeline(
    curves: Curves,
    reel: Reel,
    width: float,
    height: float,
    look: Look,
    on_seek: Callable[[int], None],
    identifier: str,
) -> ft.Control:
    index, plot = reel.index, plot_of(curves, width, height)

    def tap(event: ft.TapEvent[ft.GestureDetector]) -> None:
        if event.local_position:
            on_seek(plot.index_at(event.local_position.x, aimed_at(curves.marks, reel.side)))

    def drag(event: ft.DragUpdateEvent[ft.GestureDetector] | ft.DragEndEvent[ft.GestureDetector]) -> None:
        if (under := plot.index_at(event.local_position.x)) != reel.index:
            on_seek(under)

    ink, x = look.palette.ink, plot.x(index)
    needle = ft.Container(bgcolor=ink, left=x - 1, top=0, width=2, height=height)
    knob = ft.Container(bgcolor=ink, border_radius=5, left=x - 6, top=height - 10, width=12, height=10)
    chart = ft.GestureDetector(
        ft.Stack([_Lines(curves, plot, reel.side, look.palette), needle, knob], width=width, height=height),
        on_tap_up=tap,
        on_horizontal_drag_update=drag,
        on_horizontal_drag_end=drag,  # the interval may swallow the last update
        drag_interval=80,
        mouse_cursor=ft.MouseCursor.CLICK,
    )
    # An image rather than a slider, whose element would take the taps. The buttons do a reader's stepping.
    return ft.Semantics(
        content=chart,
        label=curves.name,
        image=True,
        exclude_semantics=True,
        container=True,
        identifier=identifier,
    )
