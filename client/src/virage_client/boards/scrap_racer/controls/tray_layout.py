"""Finds a tray's place, columns and row heights, so that all its words fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from virage_client.boards.scrap_racer.controls.layout import Area, Layout
from virage_client.boards.text_size import lines_needed
from virage_client.ui.theme import SMALL, TOUCH_SIZE

HEAD = TOUCH_SIZE + 2
BORDER, PADDING, GAP = 2, 8, 6
ENTRY_PADDING = 5
TITLE_SIZE, NOTE_SIZE, NOTE_LEADING = SMALL + 1, SMALL - 1, 1.1
_AROUND_WORDS = (2 * ENTRY_PADDING + 3 + GAP, 8)
"""The width, besides its picture's, and the height that an entry adds to its words."""
_WIDEST_ON_TRACK = 440


@dataclass(frozen=True, slots=True)
class EntryShape:
    picture: float
    least_width: float
    """Enough for the longest title on one line."""
    least_height: float


@dataclass(frozen=True, slots=True)
class TrayLayout:
    room: Area
    """The part of the board that the tray lies on."""
    area: Area
    columns: int
    row_heights: tuple[float, ...]

    @property
    def scrolls(self) -> bool:
        return _height(self.row_heights) > self.area.height


def lay_out_tray(layout: Layout, shape: EntryShape, notes: Sequence[str]) -> TrayLayout:
    """The tray in the first room that holds it whole, or else scrolling in the largest. Each entry has a note."""
    track = layout.track
    trays = [
        _in_room(room, min(room.width, _WIDEST_ON_TRACK) if room is track else room.width, shape, notes)
        for room in _rooms(layout)
    ]
    return next((tray for tray in trays if not tray.scrolls), trays[-1])


def _rooms(layout: Layout) -> list[Area]:
    """From best to worst. None covers the buttons, and only the last covers the dice."""
    track, standings, actions = layout.track, layout.standings, layout.actions
    gap = standings.top
    right = standings.left + standings.width
    above_buttons = Area(track.left, gap, right - track.left, actions.top - 2 * gap)
    if track.width >= standings.width:
        return [track, above_buttons]
    return [replace(standings, height=layout.dice.top - 2 * gap), track, above_buttons]


def _in_room(room: Area, width: float, shape: EntryShape, notes: Sequence[str]) -> TrayLayout:
    inside = width - 2 * (BORDER + PADDING) + GAP
    columns = max(1, min(int(inside // (shape.least_width + GAP)), len(notes)))
    across, down = _AROUND_WORDS
    for_words = inside / columns - GAP - across - shape.picture
    heights = [
        TITLE_SIZE * 1.3 + lines_needed(note, NOTE_SIZE, for_words) * NOTE_SIZE * NOTE_LEADING + down
        for note in notes
    ]
    rows = tuple(max(shape.least_height, *heights[at : at + columns]) for at in range(0, len(notes), columns))
    height = min(_height(rows), room.height)
    area = Area(room.left + (room.width - width) / 2, room.top + room.height - height, width, height)
    return TrayLayout(room, area, columns, rows)


def _height(rows: Sequence[float]) -> float:
    return 2 * BORDER + HEAD + sum(rows) + len(rows) * GAP + PADDING
