"""The controls of a replay: what just happened, the chart, and the buttons that step and play."""

from collections.abc import Callable, Sequence

import flet as ft

from virage_client.api.history_models import Analysis
from virage_client.boards.text_size import lines_needed
from virage_client.features.history.replay_cursor import Reel
from virage_client.features.history.replay_model import Curves, Story
from virage_client.features.history.timeline import timeline
from virage_client.features.history.wording import percent
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import BODY, SMALL, TOUCH
from virage_client.ui.widgets.buttons import Action, IconButton, tappable
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import announced, read_as, text

PADDING = 10
AROUND_CHART = 116
"""The height of all but the chart, with a caption of two lines."""
LINE = 17
"""What each further line of the caption takes."""
BUTTONS = 7 * TOUCH
_ROOMY = 340
"""Narrower than this, the counter is figures alone, to leave the chart's key its room."""


@memoised
def Deck(
    story: Story,
    reel: Reel,
    state: Sequence[object],
    curves: Curves,
    analysis: Analysis | None,
    width: float,
    chart_height: float,
    caption_lines: int,
    look: Look,
    on_sides: Action,
    say: Callable[[str], None],
) -> ft.Control:
    """`state` is what it shows of `reel`, so that it sits still while a move is played out."""
    palette, t, mistake = look.palette, story.t, reel.mistake
    words = (
        f"{story.move_line(mistake.index)}\n{story.advice(mistake)}"
        if mistake
        else story.caption(reel.index, reel.side)
    )
    padding = min(PADDING, max(0, width - BUTTONS) / 2)
    inner = width - 2 * padding
    size, lines = caption_type(words, inner, caption_lines)
    caption = text(words, size, palette.bad if mistake else palette.ink, bold=True, lines=lines)
    caption.style = ft.TextStyle(height=1.2)
    # A tap shows what those lines leave out.
    told = ft.Container(
        caption, height=TOUCH + LINE * (caption_lines - 2), alignment=ft.Alignment.CENTER_LEFT
    )
    position = t("replay.counter", number=reel.index, last=reel.last)
    shown = position if inner >= _ROOMY else f"{reel.index}/{reel.last}"
    counter = read_as(position, text(shown, SMALL - 1, palette.muted), "counter")
    key = _chances(story, analysis, reel.index) if analysis else _legend(story)
    parts = column(
        announced(tappable(told, words, lambda: say(words), identifier="caption")),
        ft.Container(row(grow(key), counter), height=18),
        timeline(curves, reel, inner, chart_height, look, reel.go, "timeline"),
        ft.Container(_transport(story, reel, look, on_sides), height=54),
        gap=0,
    )
    return ft.Container(parts, padding=ft.Padding.symmetric(horizontal=padding), width=width)


def caption_type(words: str, width: float, lines: int) -> tuple[float, int]:
    """A size and a number of lines. A long caption is set smaller, to get one more line into its room."""
    size = SMALL + 0.5
    return (size, lines) if lines_needed(words, size, width) <= lines else (SMALL - 1, lines + 1)


def _keyed(entries: list[tuple[str, str]]) -> ft.Control:
    return row(*(row(picture(svg, 14), text(words, SMALL - 1.5), gap=2) for svg, words in entries))


def _legend(story: Story) -> ft.Control:
    board = story.board
    entries = [
        (board.highlight_picture(kind), board.highlight_name(kind)) for kind in story.highlight_kinds()
    ]
    return ft.Semantics(content=_keyed(entries), exclude_semantics=True)


def _chances(story: Story, analysis: Analysis, index: int) -> ft.Control:
    """The four likeliest winners, which is all that fits."""
    chances = analysis.items[index].chances
    likeliest = sorted(sorted(range(len(chances)), key=lambda seat: -chances[seat])[:4])
    entries = [(story.piece(seat), percent(chances[seat], story.t)) for seat in likeliest]
    return read_as(story.chances_text(analysis, index), _keyed(entries))


def _round(content: ft.Control, label: str, on_tap: Action, look: Look) -> ft.Control:
    face = ft.Container(
        content,
        width=TOUCH,
        height=TOUCH,
        alignment=ft.Alignment.CENTER,
        bgcolor=look.palette.well,
        border_radius=TOUCH / 2,
        ink=True,
    )
    return tappable(face, label, on_tap)


def _transport(story: Story, reel: Reel, look: Look, on_sides: Action) -> ft.Control:
    t, palette = story.t, look.palette
    begun, unfinished = reel.index > 0, reel.index < reel.last
    side = reel.side
    viewpoint = icon("eye", palette.ink) if side == "all" else picture(story.piece(side), 30)
    whose = t("sides.all") if side == "all" else story.names[side]
    play = "pause" if reel.playing else "play"
    return ft.Row(
        [
            _round(viewpoint, t("sides.button", side=whose), on_sides, look),
            IconButton("first", t("replay.first"), (lambda: reel.go(0)) if begun else None),
            IconButton("back", t("replay.previous"), (lambda: reel.go(reel.index - 1)) if begun else None),
            IconButton(play, t(f"replay.{play}"), reel.toggle, palette.on_primary, palette.primary),
            IconButton("next", t("replay.next"), reel.step if unfinished else None),
            IconButton("last", t("replay.last"), (lambda: reel.go(reel.last)) if unfinished else None),
            _round(
                text(f"×{reel.speed}", BODY, bold=True),
                t("replay.speed", speed=reel.speed),
                reel.next_speed,
                look,
            ),
        ],
        spacing=0,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
    )
