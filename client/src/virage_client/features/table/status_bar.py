"""The one strip that the table takes from the board. It turns yellow on the player's turn."""

import asyncio
import time
from enum import Enum

import flet as ft

from virage_client.app.context import use_app
from virage_client.features.table.commentary import clock_face
from virage_client.ui.hooks import use_armed, use_task
from virage_client.ui.theme import ASPHALT, BAR, BODY, CHALK, KERB, SIGNAL, SMALL
from virage_client.ui.widgets.buttons import Action, IconButton, tappable
from virage_client.ui.widgets.frame import bar
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import display, read_as, sentences, text

HURRY_SECONDS = 10


class Alert(Enum):
    """What takes the headline's place for as long as it lasts. Its value is its icon."""

    LOST = "offline"
    AWAY = "bot"
    RESIGNED = "flag"


@ft.component
def Clock(deadline: float) -> ft.Control:
    """It redraws itself alone, and only when its face changes."""
    t = use_app().t
    _, set_shown = ft.use_state("")

    async def tick() -> None:
        while (left := deadline - time.time()) > 0:
            await asyncio.sleep(left % 1 + 0.01)
            set_shown(clock_face(deadline - time.time(), t))

    use_task(tick, [deadline])
    left = deadline - time.time()
    shown = clock_face(left, t)
    dial = ft.Container(
        text(shown, BODY, CHALK, bold=True, centred=True, lines=1),
        width=54,
        padding=ft.Padding.symmetric(vertical=5),
        bgcolor=KERB if left <= HURRY_SECONDS else "#3B465E",
        border_radius=8,
    )
    return read_as(t("clock.left", time=shown), dial)


def ink_on_bar(my_turn: bool) -> str:
    return ASPHALT if my_turn else CHALK


@ft.component
def HintButton(on_tap: Action | None) -> ft.Control:
    """It takes the place of Skip, and a late tap on that must not ask for a hint."""
    return IconButton("bulb", use_app().t("hint"), on_tap if use_armed() else None, ink_on_bar(True))


@ft.component
def StatusBar(
    headline: str,
    news: str,
    my_turn: bool,
    alert: Alert | None,
    on_menu: Action,
    on_log: Action,
    *extras: ft.Control | None,
) -> ft.Control:
    app = use_app()
    t, ink = app.t, ink_on_bar(my_turn)
    title: ft.Control = display(headline, BODY + 1, SIGNAL if alert else ink, lines=1)
    if alert:
        title = row(icon(alert.value, SIGNAL, 18), grow(title), gap=5)
    lines = column(title, text(news, SMALL, ink, lines=1) if news else None, gap=0)
    words = ft.Container(
        lines, height=BAR - 5, alignment=ft.Alignment.CENTER_LEFT, padding=ft.Padding(left=4, right=4)
    )
    status = tappable(words, sentences(headline, news, t("log.open")), on_log, identifier="status", live=True)
    return bar(
        app.width,
        IconButton("menu", t("menu"), on_menu, ink),
        grow(status),
        *extras,
        fill=SIGNAL if my_turn else ASPHALT,
    )
