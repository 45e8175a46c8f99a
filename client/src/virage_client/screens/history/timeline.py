"""A chart of a match that is also its slider: tap to jump, drag to scrub."""

from collections.abc import Callable

import flet as ft

from virage_client.hooks import memoised
from virage_client.look import Look
from virage_client.screens.history.plot import Plot, spread
from virage_client.screens.history.reel import Reel, Side
from virage_client.screens.history.story import Curves
from virage_client.theme import Palette
from virage_client.widgets.icons import picture

_END = 18
_CROWD = 30
"""With more marks than this, each is drawn smaller."""


def _dot(svg: str, x: float, y: float, size: float) -> ft.Control:
    dot = picture(svg, size)
    dot.left, dot.top = x - size / 2, y - size / 2
    return dot


@memoised
def _Lines(curves: Curves, plot: Plot, side: Side, palette: Palette) -> ft.Control:
    """The line of the seat being watched is the thickest."""
    lines = [line._replace(width=3.2) if seat == side else line for seat, line in enumerate(curves.lines)]
    size = 10 if len(curves.marks) > _CROWD else 14
    heights = spread([plot.y(line.values[-1]) for line in curves.lines], _END - 2, plot.height)
    return ft.Stack(
        [
            picture(plot.picture(lines, palette), plot.width, plot.height),
            *(_dot(mark.picture, plot.x(mark.frame), plot.y(mark.value), size) for mark in curves.marks),
            *(
                _dot(end, plot.width - plot.right / 2, y, _END)
                for end, y in zip(curves.ends, heights, strict=True)
            ),
        ],
        width=plot.width,
        height=plot.height,
    )


def timeline(
    curves: Curves,
    reel: Reel,
    width: float,
    height: float,
    look: Look,
    on_seek: Callable[[int], None],
    identifier: str,
) -> ft.Control:
    index, plot = reel.index, Plot(width, height, reel.last + 1, high=curves.high, right=_END + 10)
    marked = [mark.frame for mark in curves.marks]

    def tap(event: ft.TapEvent[ft.GestureDetector]) -> None:
        if event.local_position:
            on_seek(plot.index_at(event.local_position.x, marked))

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
