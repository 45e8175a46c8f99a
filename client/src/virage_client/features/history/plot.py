"""Line charts: their coordinates, and their SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from virage_client.ui.theme import Palette

_PAD = 8
SNAP = 9
"""How near to a mark a tap must be to land on it."""


class Line(NamedTuple):
    values: Sequence[float]
    colour: str
    width: float = 1.8
    outlined: bool = False
    """Whether the line has a dark outline, to stand out whatever its colour."""


@dataclass(frozen=True, slots=True)
class Plot:
    """`count` evenly spaced points from left to right, and values from `low` up to `high`."""

    width: float
    height: float
    count: int
    low: float = 0
    high: float = 1
    left: float = _PAD
    right: float = _PAD

    def x(self, index: float) -> float:
        return self.left + (self.width - self.left - self.right) * index / max(self.count - 1, 1)

    def y(self, value: float) -> float:
        return self.height - _PAD - (self.height - 2 * _PAD) * (value - self.low) / (self.high - self.low)

    def index_at(self, x: float, marked: Sequence[int] = ()) -> int:
        """The index of the point at `x`. Points are narrower than a finger, so a nearby `marked` one is preferred."""
        nearest = min(marked, key=lambda index: abs(self.x(index) - x), default=None)
        if nearest is not None and abs(self.x(nearest) - x) <= SNAP:
            return nearest
        share = (x - self.left) / (self.width - self.left - self.right)
        return round(min(max(share, 0), 1) * (self.count - 1))

    def picture(
        self,
        lines: Sequence[Line],
        palette: Palette,
        *,
        filled: bool = False,
        bands: Sequence[tuple[int, int]] = (),
    ) -> str:
        """Each of `bands` is shaded from its first index to its second."""
        start, end = self.x(0), self.width - self.right
        rules = "".join(f"M{start} {self.y(value):.1f}H{end}" for value in self.levels)
        shade = "".join(
            f"M{self.x(a):.1f} 0H{self.x(b):.1f}V{self.height}H{self.x(a):.1f}z" for a, b in bands
        )
        parts = [
            f'<rect width="{self.width}" height="{self.height}" rx="10" fill="{palette.well}"/>',
            f'<path d="{shade}" fill="{palette.line}" fill-opacity=".45"/>' if shade else "",
            f'<path d="{rules}" stroke="{palette.line}" stroke-width="1"/>',
        ]
        for line in lines:
            path = "M" + "L".join(f"{self.x(i):.1f} {self.y(value):.1f}" for i, value in corners(line.values))
            if filled:
                parts.append(
                    f'<path d="{path}V{self.y(self.low)}H{start}z" fill="{line.colour}" fill-opacity=".16"/>'
                )
            strokes = [(palette.ink, line.width + 1.6)] * line.outlined + [(line.colour, line.width)]
            parts += [
                f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
                'stroke-linejoin="round" stroke-linecap="round"/>'
                for colour, width in strokes
            ]
        box = f"0 0 {self.width} {self.height}"
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{"".join(parts)}</svg>'

    @property
    def levels(self) -> tuple[float, float, float]:
        return self.low, (self.low + self.high) / 2, self.high


def corners(values: Sequence[float]) -> list[tuple[int, float]]:
    """Each index and value, less those in the middle of a level stretch, which are most of a long match's."""
    return [
        (index, value)
        for index, value in enumerate(values)
        if index in (0, len(values) - 1) or not values[index - 1] == value == values[index + 1]
    ]


def spread_labels(
    wanted: Sequence[float], size: float, height: float, places: Sequence[int] = ()
) -> list[float]:
    """Heights for the labels at the ends of lines, as near to `wanted` as they can be without overlapping.

    Where lines end level, the one with the better of `places` gets the higher label.
    """
    step = min(size, (height - size) / max(len(wanted) - 1, 1))
    order = sorted(range(len(wanted)), key=lambda index: (wanted[index], places[index] if places else 0))
    placed, above = list(wanted), size / 2 - step
    for rank, index in enumerate(order):
        lowest = height - size / 2 - step * (len(order) - 1 - rank)
        placed[index] = above = min(max(wanted[index], above + step), lowest)
    return placed
