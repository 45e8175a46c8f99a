"""How the board's room is shared out, upright or on its side."""

from dataclasses import dataclass

from virage_client.theme import TOUCH

LIST_ROW = 52
_SIDE_WIDTH = 352
_WIDEST_UPRIGHT = 620


@dataclass(frozen=True, slots=True)
class Area:
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Layout:
    roster: Area
    track: Area
    dashboard: Area
    dice: Area
    actions: Area
    listed: bool
    """Whether the roster has the room to be a list, with each racer's belongings, rather than a strip."""


def lay_out(width: float, height: float, racers: int, *, replay: bool) -> Layout:
    sideways = width > height * 1.15 and width >= _SIDE_WIDTH + 240
    roomy = height >= 700
    gap = 8 if roomy else 5
    edge = 8 if width >= 380 else 4
    strip = 56 if roomy or sideways else 52
    heights = (56 if roomy else 50, 48 if roomy else 40, TOUCH if replay else 66 if roomy else 56)
    console = sum(heights) + 2 * gap
    if sideways:
        wide: float = _SIDE_WIDTH + (28 if width > 1000 else 0)
        left = width - wide - edge
        track = Area(edge, gap, left - 2 * edge, height - 2 * gap)
        spare = height - console - 3 * gap - 3
        listed = spare >= racers * TOUCH
        roster = Area(left, gap, wide, min(spare, racers * LIST_ROW) if listed else strip)
    else:
        wide = min(width - 2 * edge, _WIDEST_UPRIGHT)
        left, listed = (width - wide) / 2, False
        roster = Area(left, gap, wide, strip)
        track = Area(left, strip + 2 * gap, wide, height - strip - console - 4 * gap - 3)
    top = height - console - gap - 3
    dashboard, dice, actions = (
        Area(left, top + sum(heights[:row]) + row * gap, wide, high) for row, high in enumerate(heights)
    )
    return Layout(roster, track, dashboard, dice, actions, listed)
