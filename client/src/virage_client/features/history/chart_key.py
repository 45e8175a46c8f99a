"""The key to a chart: whose line is whose and where it stands, or what the marks mean."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from virage_client.features.history.chart_data import ChartData
from virage_client.features.history.replay_model import ReplayModel
from virage_client.ui.theme import GAP, SMALL
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import labelled, name_text, text

KEY_HEIGHT = 22
_MOST_SIDES = 4
_SIZE = SMALL - 1.5
_PARTNERS_SIZE = 9.5
"""Two names, one above the other, then fit in the key's height."""
_NARROWEST_NAMED_ENTRY = 100


class KeyEntry(NamedTuple):
    seats: Sequence[int]
    value: float
    words: str


def key_entries(chart_data: ChartData, index: int) -> list[KeyEntry]:
    """Where each side's line is at a frame. There are none for a chart without a scale."""
    if chart_data.value_text is None:
        return []
    return [
        KeyEntry(seats, line.values[index], chart_data.value_text(line.values[index]))
        for seats, line in zip(chart_data.sides, chart_data.lines, strict=True)
    ]


def spoken_key(model: ReplayModel, entries: Sequence[KeyEntry]) -> str:
    return ", ".join(f"{model.side_name(entry.seats[0])} {entry.words}" for entry in entries)


def chart_key(model: ReplayModel, chart_data: ChartData, index: int, width: float) -> ft.Control:
    """One line. It has the four leading sides, which is all that fits, and names them if there is room."""
    entries = key_entries(chart_data, index)
    if not entries:
        return marks_key(model, chart_data)
    leaders = sorted(entries, key=lambda entry: -entry.value)[:_MOST_SIDES]
    shown = [entry for entry in entries if entry in leaders]
    key: ft.Control
    if (width + GAP) / len(shown) - GAP >= _NARROWEST_NAMED_ENTRY:
        key = row(*(grow(_named(model, entry)) for entry in shown))
    else:
        key = _pictured([(model.piece(entry.seats[0]), entry.words) for entry in shown])
    return labelled(spoken_key(model, entries), key, "key")


def marks_key(model: ReplayModel, chart_data: ChartData) -> ft.Control:
    board = model.board
    entries = [
        (board.highlight_picture(kind), board.highlight_name(kind)) for kind in model.marked_kinds(chart_data)
    ]
    return ft.Semantics(content=_pictured(entries), exclude_semantics=True)


def sides_key(model: ReplayModel) -> ft.Control:
    """For a sheet, where there is room to name every side."""
    return column(
        *(
            row(picture(model.piece(seat), 16), text(model.side_name(seat), SMALL, expand=True), gap=6)
            for seat, *_ in model.sides
        ),
        gap=2,
    )


def _pictured(entries: Sequence[tuple[str, str]]) -> ft.Control:
    return row(*(row(picture(svg, 14), text(words, _SIZE), gap=2) for svg, words in entries))


def _named(model: ReplayModel, entry: KeyEntry) -> ft.Control:
    size = _SIZE if len(entry.seats) == 1 else _PARTNERS_SIZE
    names = column(*(name_text(model.names[seat], size, tight=True) for seat in entry.seats), gap=0)
    return row(
        picture(model.piece(entry.seats[0]), 14), text(entry.words, _SIZE, bold=True), grow(names), gap=3
    )
