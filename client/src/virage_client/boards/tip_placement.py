"""Finds where a tip's bubble hides the least of a board."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from virage_client.boards.rect import Rect
from virage_client.boards.text_size import lines_needed
from virage_client.ui.theme import BODY

_WIDEST = 420
NARROWEST = 220
_TYPE = BODY - 1
_AROUND_WORDS = (84, 28)
"""What the bubble adds to its words, across and down."""
_STEP = 8


class Sight(NamedTuple):
    """Something to keep in view, and what it costs to hide the whole of it."""

    rect: Rect
    worth: float


def bubble_height(words: str, width: float) -> float:
    across, down = _AROUND_WORDS
    return lines_needed(words, _TYPE, width - across) * _TYPE * 1.3 + down


@lru_cache(maxsize=4)
def clearest(texts: tuple[str, ...], rooms: tuple[Rect, ...], sights: tuple[Sight, ...]) -> Rect:
    """A place for any one of `texts`, across one of `rooms`. Of equal places, the first room's middle wins."""
    best, least = rooms[0], float("inf")
    for room in rooms:
        width = min(max(room.width, NARROWEST), _WIDEST)
        height = max(bubble_height(words, width) for words in texts)
        x = max(room.x + (room.width - width) / 2, 0)
        # What a sight costs for each pixel of its height that is hidden, in this column.
        column = [
            (rect.y, rect.y + rect.height, worth * across / (rect.width * rect.height))
            for rect, worth in sights
            if (across := min(x + width, rect.x + rect.width) - max(x, rect.x)) > 0
        ]
        for y in _tops(room, height):
            cost = sum(
                rate * (min(y + height, bottom) - max(y, top))
                for top, bottom, rate in column
                if top < y + height and y < bottom
            )
            if cost < least - 1e-9:
                best, least = Rect(x, y, width, height), cost
    return best


def _tops(room: Rect, height: float) -> Iterator[float]:
    """From the middle outwards, to both ends."""
    spare = max(room.height - height, 0) / 2
    steps = int(spare / _STEP) + 1
    for step in range(steps + 1):
        yield room.y + spare * (1 - step / steps)
        yield room.y + spare * (1 + step / steps)
