"""The controls of a replay: the caption, the chart, and the buttons that step and play."""

from collections.abc import Callable, Sequence

import flet as ft

from virage_client.api.history_models import Analysis
from virage_client.boards.text_size import lines_needed
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_model import ChartData, ReplayModel
from virage_client.features.history.replay_place import Viewpoint
from virage_client.features.history.timeline import timeline
from virage_client.features.history.wording import percent
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import BODY, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, IconButton, tappable
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import labelled, live_region, text

PADDING = 10
AROUND_CHART = 116
"""The height of everything but the chart, with a caption of two lines."""
LINE = 17
"""The height of each further line of the caption."""
KEY_HEIGHT = 18
_ROOMY = 340
"""Below this width the move counter is only numbers, to leave room for the chart's legend."""


@memoised
def ReplayControls(
    model: ReplayModel,
    cursor: ReplayCursor,
    state: Sequence[object],
    chart_data: ChartData,
    analysis: Analysis | None,
    width: float,
    chart_height: float,
    caption_lines: int,
    beside: bool,
    look: Look,
    on_viewpoints: Action,
    show_message: Callable[[str], None],
) -> ft.Control:
    """`state` holds the parts of `cursor` that are shown, so that an animation's steps don't redraw the controls.

    `beside` the board they are narrow: the counter has a line of its own, and the viewpoint's button is left out.
    """
    palette, t, mistake = look.palette, model.t, cursor.mistake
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
    size, lines = caption_font(words, inner, caption_lines)
    caption = text(words, size, palette.bad if mistake else palette.ink, bold=True, lines=lines)
    caption.style = ft.TextStyle(height=1.2)
    # A tap shows what those lines leave out.
    told = ft.Container(
        caption, height=TOUCH_SIZE + LINE * (caption_lines - 2), alignment=ft.Alignment.CENTER_LEFT
    )
    position = t("replay.counter", number=cursor.index, last=cursor.last)
    shown = position if beside or inner >= _ROOMY else f"{cursor.index}/{cursor.last}"
    counter = labelled(position, text(shown, SMALL - 1, palette.muted), "counter")
    key = _chances(model, analysis, cursor.index) if analysis else _legend(model)
    parts = column(
        live_region(tappable(told, words, lambda: show_message(words), identifier="caption")),
        *(
            ft.Container(line, height=KEY_HEIGHT)
            for line in ([counter, key] if beside else [row(grow(key), counter)])
        ),
        timeline(chart_data, cursor, inner, chart_height, look, cursor.go, "timeline"),
        ft.Container(ft.Row(buttons, spacing=0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN), height=54),
        gap=0,
    )
    return ft.Container(parts, padding=ft.Padding.symmetric(horizontal=padding), width=width)


def caption_font(words: str, width: float, lines: int) -> tuple[float, int]:
    """The font size and number of lines for a caption. A long one gets a smaller font and one more line."""
    size = SMALL + 0.5
    return (size, lines) if lines_needed(words, size, width) <= lines else (SMALL - 1, lines + 1)


def _keyed(entries: list[tuple[str, str]]) -> ft.Control:
    return row(*(row(picture(svg, 14), text(words, SMALL - 1.5), gap=2) for svg, words in entries))


def _legend(model: ReplayModel) -> ft.Control:
    board = model.board
    entries = [
        (board.highlight_picture(kind), board.highlight_name(kind)) for kind in model.highlight_kinds()
    ]
    return ft.Semantics(content=_keyed(entries), exclude_semantics=True)


def _chances(model: ReplayModel, analysis: Analysis, index: int) -> ft.Control:
    """The chances of the four likeliest sides, which is all that fits."""
    chances = analysis.items[index].chances
    likeliest = sorted(sorted((side[0] for side in model.sides), key=lambda seat: -chances[seat])[:4])
    entries = [(model.piece(seat), percent(chances[seat], model.t)) for seat in likeliest]
    return labelled(model.chances_text(analysis, index), _keyed(entries))


def _round_button(content: ft.Control, label: str, on_tap: Action, look: Look) -> ft.Control:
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
    return _round_button(face, model.t("viewpoint.button", viewpoint=whose), on_tap, look)


def _playback_buttons(model: ReplayModel, cursor: ReplayCursor, look: Look) -> list[ft.Control]:
    t, palette = model.t, look.palette
    begun, unfinished = cursor.index > 0, cursor.index < cursor.last
    play = "pause" if cursor.playing else "play"
    return [
        IconButton("first", t("replay.first"), (lambda: cursor.go(0)) if begun else None),
        IconButton("back", t("replay.previous"), (lambda: cursor.go(cursor.index - 1)) if begun else None),
        IconButton(play, t(f"replay.{play}"), cursor.toggle, palette.on_primary, palette.primary),
        IconButton("next", t("replay.next"), cursor.step if unfinished else None),
        IconButton("last", t("replay.last"), (lambda: cursor.go(cursor.last)) if unfinished else None),
        _round_button(
            text(f"×{cursor.speed}", BODY, bold=True),
            t("replay.speed", speed=cursor.speed),
            cursor.next_speed,
            look,
        ),
    ]
