"""A layout's geometry: from a string of straights and curves to cells on a grid."""

from collections.abc import Iterator
from functools import lru_cache

from virage_engine.scrap_racer.view import Heading, Segment

SEGMENTS = 14
STRAIGHT = "S"

_QUARTER_TURNS = {"L": -1, STRAIGHT: 0, "R": 1}
_CLOCKWISE = list(Heading)
_STEP = {Heading.NORTH: (0, -1), Heading.EAST: (1, 0), Heading.SOUTH: (0, 1), Heading.WEST: (-1, 0)}


class LayoutError(ValueError):
    """A layout that can't be built."""


@lru_cache(maxsize=32)
def segments_of(layout: str) -> tuple[Segment, ...]:
    """The segments in driving order, with no section laid yet."""
    if len(layout) != SEGMENTS or set(layout) - _QUARTER_TURNS.keys():
        raise LayoutError(f"expected {SEGMENTS} letters, each of them S, L or R")
    walked = list(_walk(layout))
    if walked[-1].leaves is not walked[0].enters or _beside(walked[-1], walked[-1].leaves) != (0, 0):
        raise LayoutError("the loop doesn't close")
    if len({(each.column, each.row) for each in walked}) < SEGMENTS:
        raise LayoutError("the loop crosses itself")
    left, top = min(each.column for each in walked), min(each.row for each in walked)
    return tuple(
        Segment(each.column - left, each.row - top, each.enters, each.leaves, None) for each in walked
    )


@lru_cache(maxsize=32)
def pit_side(layout: str, first: int) -> Heading:
    """Where the pit lies beside segment `first`, from 0, and the next: inside the loop if there is room."""
    if layout[first : first + 2] != STRAIGHT * 2:
        raise LayoutError("the pit stop needs two straights in a row")
    segments = segments_of(layout)
    taken = {(each.column, each.row) for each in segments}
    inwards = 1 if layout.count("R") > layout.count("L") else -1
    for quarters in (inwards, -inwards):
        side = _turned(segments[first].enters, quarters)
        if not any(_beside(each, side) in taken for each in segments[first : first + 2]):
            return side
    raise LayoutError("there is no room for the pit stop on either side")


def layout_of(segments: tuple[Segment, ...]) -> str:
    return "".join(
        letter
        for each in segments
        for letter, quarters in _QUARTER_TURNS.items()
        if _turned(each.enters, quarters) is each.leaves
    )


def _walk(layout: str) -> Iterator[Segment]:
    (column, row), heading = (0, 0), Heading.NORTH
    for letter in layout:
        segment = Segment(column, row, heading, _turned(heading, _QUARTER_TURNS[letter]), None)
        yield segment
        (column, row), heading = _beside(segment, segment.leaves), segment.leaves


def _turned(heading: Heading, quarters: int) -> Heading:
    return _CLOCKWISE[(_CLOCKWISE.index(heading) + quarters) % len(_CLOCKWISE)]


def _beside(segment: Segment, side: Heading) -> tuple[int, int]:
    across, down = _STEP[side]
    return segment.column + across, segment.row + down
