"""The controls of a replay: the caption, the chart, and the buttons that step and play."""

from collections.abc import Callable, Sequence

import flet as ft

from virage_client.boards.text_size import lines_needed
from virage_client.features.history.chart_data import ChartData
from virage_client.features.history.chart_key import KEY_HEIGHT, chart_key
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_model import ReplayModel
from virage_client.features.history.replay_place import Viewpoint
from virage_client.features.history.rounds import Round, round_after, round_before
from virage_client.features.history.timeline import timeline
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import BODY, GAP, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, IconButton, tappable
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import labelled, live_region, text

PADDING = 10
AROUND_CHART = 116
"""The height of everything but the chart, with a caption of two lines."""
LINE = 17
"""The height of each further line of the caption."""
_BUTTONS_HEIGHT = 50
_ROUNDS_WIDTH = 88
_COUNTER_WIDTH = 100
_INSET = 3
_ROOMY = 340
"""Below this width the move counter is only numbers, to leave room for the chart's legend."""


@memoised
def ReplayControls(
    model: ReplayModel,
    cursor: ReplayCursor,
    state: Sequence[object],
    chart_data: ChartData,
    width: float,
    chart_height: float,
    caption_lines: int,
    beside: bool,
    look: Look,
    on_viewpoints: Action,
    on_rounds: Action,
    show_message: Callable[[str], None],
) -> ft.Control:
    """`state` holds the parts of `cursor` that are shown, so that an animation's steps don't redraw the controls.

    `beside` the board they are narrow: the counter has a line of its own, and the viewpoint's button is left out.
    In a game of rounds the counter is on the button that lists them.
    """
    palette, mistake = look.palette, cursor.mistake
    words = (
        f"{model.move_line(mistake.index)}\n{model.advice(mistake)}"
        if mistake
        else model.caption(cursor.index, cursor.viewpoint)
    )
    buttons = _playback_buttons(model, cursor, look)
    if not beside:
        buttons.insert(0, viewpoint_button(model, cursor.viewpoint, look, on_viewpoints))
    padding = min(PADDING, max(0, width - len(buttons) * TOUCH_SIZE) / 2)
    inner = width - 2 * padding
    shares_line = bool(model.rounds) and not beside
    size, lines = caption_font(words, inner - (_ROUNDS_WIDTH + GAP) * shares_line, caption_lines)
    caption = text(words, size, palette.bad if mistake else palette.ink, bold=True, lines=lines)
    caption.style = ft.TextStyle(height=1.2)
    # A tap shows what those lines leave out.
    told = ft.Container(
        caption, height=TOUCH_SIZE + LINE * (caption_lines - 2), alignment=ft.Alignment.CENTER_LEFT
    )
    spoken = live_region(tappable(told, words, lambda: show_message(words), identifier="caption"))

    def key(room: float) -> ft.Control:
        return chart_key(model, chart_data, cursor.index, room)

    if model.rounds:
        rounds = _rounds_button(model, cursor, look, on_rounds)
        above = [spoken, rounds] if beside else [row(grow(spoken), ft.Container(rounds, width=_ROUNDS_WIDTH))]
        key_lines = [key(inner)]
        chart_height -= (TOUCH_SIZE - KEY_HEIGHT) * beside
    else:
        above, counter = [spoken], _counter(model, cursor, look, in_words=beside or inner >= _ROOMY)
        key_lines = [counter, key(inner)] if beside else [row(grow(key(inner - _COUNTER_WIDTH)), counter)]
    parts = column(
        *above,
        *(ft.Container(line, height=KEY_HEIGHT, alignment=ft.Alignment.CENTER_LEFT) for line in key_lines),
        timeline(chart_data, cursor, inner, chart_height, look, cursor.go, "timeline"),
        ft.Container(
            ft.Row(buttons, spacing=0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN), height=_BUTTONS_HEIGHT
        ),
        gap=0,
    )
    return ft.Container(parts, padding=ft.Padding.symmetric(horizontal=padding), width=width)


def caption_font(words: str, width: float, lines: int) -> tuple[float, int]:
    """The font size and number of lines for a caption. A long one gets a smaller font and one more line."""
    size = SMALL + 0.5
    return (size, lines) if lines_needed(words, size, width) <= lines else (SMALL - 1, lines + 1)


def _counter(model: ReplayModel, cursor: ReplayCursor, look: Look, *, in_words: bool) -> ft.Control:
    position = model.t("replay.counter", number=cursor.index, last=cursor.last)
    shown = position if in_words else f"{cursor.index}/{cursor.last}"
    return labelled(position, text(shown, SMALL - 1, look.palette.muted), "counter")


def _rounds_button(model: ReplayModel, cursor: ReplayCursor, look: Look, on_tap: Action) -> ft.Control:
    """It says which round and move are shown, and opens the list of rounds."""
    t, palette, name = model.t, look.palette, model.round_name(cursor.index)
    title = ft.Row(
        [text(name, SMALL - 1, bold=True, tight=True), icon("down", palette.ink, 12)], spacing=2, tight=True
    )
    counter = text(f"{cursor.index}/{cursor.last}", SMALL - 2, palette.muted, tight=True)
    face = ft.Container(
        column(title, counter, gap=0, centred=True),
        height=TOUCH_SIZE - 2 * _INSET,
        alignment=ft.Alignment.CENTER,
        bgcolor=palette.well,
        border_radius=10,
    )
    position = t("replay.counter", number=cursor.index, last=cursor.last)
    target = ft.Container(face, padding=ft.Padding.symmetric(vertical=_INSET), ink=True)
    return tappable(target, f"{name}. {position}", on_tap, identifier="rounds")


def _circle_button(content: ft.Control, label: str, on_tap: Action, look: Look) -> ft.Control:
    face = ft.Container(
        content,
        width=TOUCH_SIZE,
        height=TOUCH_SIZE,
        alignment=ft.Alignment.CENTER,
        bgcolor=look.palette.well,
        border_radius=TOUCH_SIZE / 2,
        ink=True,
    )
    return tappable(face, label, on_tap)


def viewpoint_button(model: ReplayModel, viewpoint: Viewpoint, look: Look, on_tap: Action) -> ft.Control:
    face = icon("eye", look.palette.ink) if viewpoint == "all" else picture(model.piece(viewpoint), 30)
    whose = model.t("viewpoint.all") if viewpoint == "all" else model.names[viewpoint]
    return _circle_button(face, model.t("viewpoint.button", viewpoint=whose), on_tap, look)


def _playback_buttons(model: ReplayModel, cursor: ReplayCursor, look: Look) -> list[ft.Control]:
    """The outer ones skip to the start of a round, where there is one that way, and otherwise to the end."""
    t, palette = model.t, look.palette
    begun, unfinished = cursor.index > 0, cursor.index < cursor.last
    play = "pause" if cursor.playing else "play"

    def skip(symbol: str, to: Round | None, end: int) -> ft.Control:
        index = to.first if to else end
        label = t("replay.to_round", round=model.board.round_name(to.number)) if to else t(f"replay.{symbol}")
        return IconButton(symbol, label, (lambda: cursor.go(index)) if index != cursor.index else None)

    return [
        skip("first", round_before(model.rounds, cursor.index), 0),
        IconButton("back", t("replay.previous"), (lambda: cursor.go(cursor.index - 1)) if begun else None),
        IconButton(play, t(f"replay.{play}"), cursor.toggle, palette.on_primary, palette.primary),
        IconButton("next", t("replay.next"), cursor.step if unfinished else None),
        skip("last", round_after(model.rounds, cursor.index), cursor.last),
        _circle_button(
            text(f"×{cursor.speed}", BODY, bold=True),
            t("replay.speed", speed=cursor.speed),
            cursor.next_speed,
            look,
        ),
    ]
