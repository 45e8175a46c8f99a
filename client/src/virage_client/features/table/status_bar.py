"""The table's top bar. It turns yellow on the player's turn."""

import asyncio
import time
from enum import Enum
from typing import NamedTuple

import flet as ft

from virage_client.app.context import use_app
from virage_client.boards.text_size import DISPLAY_WIDTH, lines_needed
from virage_client.features.table.commentary import format_clock
from virage_client.ui.hooks import use_accepts_taps, use_task
from virage_client.ui.theme import ASPHALT, BAR_HEIGHT, BODY, CHALK, KERB, SIGNAL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, IconButton, tappable
from virage_client.ui.widgets.frame import top_bar
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import display_text, labelled, sentences, text

HURRY_SECONDS = 10
_HEIGHT = BAR_HEIGHT - 5
_CLOCK_WIDTH = 54
_RETURN_WIDTH = 104
"""The width of the button that takes a seat back from a bot."""
_ALERT_WIDTH = 23


class Alert(Enum):
    """A condition that replaces the headline while it lasts. The value is the name of its icon."""

    LOST = "offline"
    AWAY = "bot"
    RESIGNED = "flag"


class Font(NamedTuple):
    size: int
    lines: int


_FONTS = (
    (Font(16, 1), Font(13, 1)),
    (Font(16, 1), Font(12, 2)),
    (Font(14, 1), Font(12, 2)),
    (Font(14, 2), Font(12, 1)),
    (Font(13, 1), Font(11, 2)),
    (Font(12, 2), Font(10, 2)),
    (Font(12, 1), Font(10, 3)),
)
"""The pairs that fit in the bar's height, for the headline and the text under it, with the best first."""


def fit_fonts(headline: str, detail: str, width: float, indent: float = 0) -> tuple[Font, Font]:
    """The largest fonts in which the bar holds both texts whole. `indent` is taken from the headline's width."""
    for above, below in _FONTS:
        headline_fits = lines_needed(headline, above.size * DISPLAY_WIDTH, width - indent) <= above.lines
        if headline_fits and lines_needed(detail, below.size, width) <= below.lines:
            break
    return above, below


@ft.component
def Clock(deadline: float) -> ft.Control:
    """The countdown. Only this component is redrawn, and only when its text changes."""
    t = use_app().t
    _, set_shown = ft.use_state("")

    async def tick() -> None:
        while (left := deadline - time.time()) > 0:
            await asyncio.sleep(left % 1 + 0.01)
            set_shown(format_clock(deadline - time.time(), t))

    use_task(tick, [deadline])
    left = deadline - time.time()
    shown = format_clock(left, t)
    dial = ft.Container(
        text(shown, BODY, CHALK, bold=True, centred=True, lines=1),
        width=_CLOCK_WIDTH,
        padding=ft.Padding.symmetric(vertical=5),
        bgcolor=KERB if left <= HURRY_SECONDS else "#3B465E",
        border_radius=8,
    )
    return labelled(t("clock.left", time=shown), dial)


def ink_on_bar(my_turn: bool) -> str:
    return ASPHALT if my_turn else CHALK


@ft.component
def HintButton(on_tap: Action | None) -> ft.Control:
    """It appears where Skip was, so it ignores taps at first."""
    return IconButton("bulb", use_app().t("hint"), on_tap if use_accepts_taps() else None, ink_on_bar(True))


@ft.component
def StatusBar(
    headline: str,
    detail: str,
    my_turn: bool,
    alert: Alert | None,
    on_menu: Action,
    on_log: Action,
    *extras: ft.Control | None,
) -> ft.Control:
    app = use_app()
    t, ink = app.t, ink_on_bar(my_turn)
    tools = sum(extra is not None for extra in extras)
    beside = _RETURN_WIDTH if alert is Alert.AWAY else _CLOCK_WIDTH + (tools - 1) * TOUCH_SIZE if tools else 0
    room = app.width - TOUCH_SIZE - beside - 16
    above, below = fit_fonts(headline, detail, room, _ALERT_WIDTH if alert else 0)
    title: ft.Control = display_text(headline, above.size, SIGNAL if alert else ink, lines=above.lines)
    if alert:
        title = row(icon(alert.value, SIGNAL, above.size), grow(title), gap=5)
    lines = column(
        title, text(detail, below.size, ink, lines=below.lines, tight=True) if detail else None, gap=0
    )
    words = ft.Container(
        lines, height=_HEIGHT, alignment=ft.Alignment.CENTER_LEFT, padding=ft.Padding(left=4, right=4)
    )
    status = tappable(
        words, sentences(headline, detail, t("log.open")), on_log, identifier="status", live=True
    )
    return top_bar(
        app.width,
        IconButton("menu", t("menu"), on_menu, ink),
        grow(status),
        *extras,
        fill=SIGNAL if my_turn else ASPHALT,
    )
