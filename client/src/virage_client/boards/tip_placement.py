"""Finds the place where a tip's bubble hides the least of a board."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from virage_client.boards.rect import Rect
from virage_client.boards.text_size import lines_needed
from virage_client.ui.theme import SMALL, TOUCH_SIZE
from virage_client.ui.widgets.text import TIGHT_LINE

_WIDEST = 420
NARROWEST = 220
_AROUND_WORDS = (72, 17)
"""The width and height that the bubble adds around its text."""
_STEP = 8


class Obstacle(NamedTuple):
    """Something that a tip should not cover. `weight` is the cost of covering all of it."""

    rect: Rect
    weight: float


def bubble_height(words: str, width: float) -> float:
    across, down = _AROUND_WORDS
    return max(lines_needed(words, SMALL, width - across) * SMALL * TIGHT_LINE + down, TOUCH_SIZE)


@lru_cache(maxsize=4)
def best_tip_position(
    texts: tuple[str, ...], areas: tuple[Rect, ...], obstacles: tuple[Obstacle, ...]
) -> Rect:
    """The cheapest place in `areas` that fits any one of `texts`. Ties go to the first area, near its middle."""
    best, least = areas[0], float("inf")
    for area in areas:
        width = min(max(area.width, NARROWEST), _WIDEST)
        height = max(bubble_height(words, width) for words in texts)
        x = max(area.x + (area.width - width) / 2, 0)
        # For each obstacle in this column: its top, its bottom, and the cost of each pixel of height hidden.
        column = [
            (rect.y, rect.y + rect.height, weight * across / (rect.width * rect.height))
            for rect, weight in obstacles
            if (across := min(x + width, rect.x + rect.width) - max(x, rect.x)) > 0
        ]
        for y in _tops(area, height):
            cost = sum(
                rate * (min(y + height, bottom) - max(y, top))
                for top, bottom, rate in column
                if top < y + height and y < bottom
            )
            if cost < least - 1e-9:
                best, least = Rect(x, y, width, height), cost
    return best


def _tops(area: Rect, height: float) -> Iterator[float]:
    """The positions to try for the bubble's top, from the area's middle outwards."""
    spare = max(area.height - height, 0) / 2
    steps = int(spare / _STEP) + 1
    for step in range(steps + 1):
        yield area.y + spare * (1 - step / steps)
        yield area.y + spare * (1 + step / steps)
