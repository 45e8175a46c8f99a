"""What a match's chart shows: its lines, its scale and its marks."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from virage_client.features.history.plot import Line
from virage_client.features.history.rounds import Round

_MOST_MARKS_OVER_ROUNDS = 16


class Mark(NamedTuple):
    frame: int
    value: float
    picture: str
    seat: int


@dataclass(frozen=True, eq=False)
class ChartData:
    """A line for each side, with a value for each frame: a share from 0 to 1, or points."""

    name: str
    lines: Sequence[Line]
    marks: Sequence[Mark]
    ends: Sequence[str]
    """The picture at the end of each line."""
    places: Sequence[int] = ()
    """Each side's place in the result, which orders lines that end level."""
    sides: Sequence[Sequence[int]] = ()
    """The seats that each line stands for."""
    rounds: Sequence[Round] = ()
    value_text: Callable[[float], str] | None = None
    """Without it the chart has no scale: a share of the race would mean little."""

    @cached_property
    def high(self) -> float:
        """The value at the top of the chart: the highest reached, so that the lines fill it. Points are rounded up."""
        highest = max(max(line.values) for line in self.lines)
        return 2 * round_up(highest / 2) if highest > 1 else highest or 1


def round_up(number: float) -> int:
    """To a whole number that suits a scale: 7 stays 7, 1,100 gives 1,500, and 2,600 gives 3,000."""
    step = max(1, 10 ** len(str(int(number))) // 20)
    return int(math.ceil(number / step) * step)


def rarest_marks(marks: Sequence[Mark]) -> list[Mark]:
    """A match of many rounds has too many marks to tell apart. The commonest kinds go, until the rest fit."""
    kinds = Counter(mark.picture for mark in marks)
    for picture, _ in kinds.most_common():
        if kinds.total() > _MOST_MARKS_OVER_ROUNDS:
            del kinds[picture]
    return [mark for mark in marks if mark.picture in kinds]
