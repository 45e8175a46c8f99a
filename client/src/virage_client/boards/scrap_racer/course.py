"""Where a layout's road lies in a box of pixels. A point is a complex number: x + yj, with y downwards."""

from cmath import phase, rect
from dataclasses import dataclass
from math import pi

from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import Heading, Segment, TrackView

SEGMENT_SPACES = 3
PIT_SPACES = 5
PIT_CENTRE = 3

_DIRECTIONS = {Heading.NORTH: -1j, Heading.EAST: 1 + 0j, Heading.SOUTH: 1j, Heading.WEST: -1 + 0j}
_RIM = 0.74
"""The cells' worth of room that the outermost roads and their verges need, both sides together."""
_MOST_STRETCH = 1.4


@dataclass(frozen=True, slots=True)
class Plan:
    """The part of a track that never changes during a race."""

    segments: tuple[Segment, ...]
    fork: int | None = None
    pit_side: Heading = Heading.NORTH

    @classmethod
    def of(cls, track: TrackView) -> "Plan":
        segments = tuple(track.segments)
        return cls(segments, track.pit.fork, track.pit.side) if track.pit else cls(segments)


@dataclass(frozen=True, slots=True)
class Course:
    """A plan fitted to a box, turned on its side if it is larger so."""

    plan: Plan
    width: float
    height: float
    turn: complex
    cell: complex
    """A cell's width and height."""
    origin: complex

    @classmethod
    def fit(cls, plan: Plan, width: float, height: float) -> "Course":
        return max(
            (cls._turned(plan, width, height, turn) for turn in (1, 1j)), key=lambda course: course.unit
        )

    @classmethod
    def _turned(cls, plan: Plan, width: float, height: float, turn: complex) -> "Course":
        cells = [complex(segment.column, segment.row) * turn for segment in plan.segments]
        xs, ys = [cell.real for cell in cells], [cell.imag for cell in cells]
        across, down = width / (max(xs) - min(xs) + _RIM), height / (max(ys) - min(ys) + _RIM)
        across, down = min(across, down * _MOST_STRETCH), min(down, across * _MOST_STRETCH)
        origin = complex(width - (max(xs) + min(xs)) * across, height - (max(ys) + min(ys)) * down) / 2
        return cls(plan, width, height, turn, complex(across, down), origin)

    @property
    def unit(self) -> float:
        return min(self.cell.real, self.cell.imag)

    @property
    def road(self) -> float:
        """The road's width."""
        return self.unit * 0.5

    @property
    def piece(self) -> float:
        """The size of a pawn."""
        return self.unit * 0.37

    @property
    def length(self) -> int:
        return len(self.plan.segments) * SEGMENT_SPACES

    def at(self, distance: float, aside: float = 0) -> complex:
        """The point so many spaces past the line, and so many pixels to the driver's right."""
        point, heading = self.pose(distance)
        return point + heading * 1j * aside

    def pose(self, distance: float) -> tuple[complex, complex]:
        """A point on the middle of the road, and the direction of travel there."""
        index, within = divmod(distance % self.length, SEGMENT_SPACES)
        segment = self.plan.segments[int(index)]
        middle = self.origin + self._scaled(complex(segment.column, segment.row) * self.turn)
        enters, leaves = _DIRECTIONS[segment.enters] * self.turn, _DIRECTIONS[segment.leaves] * self.turn
        before, after = abs(self._scaled(enters)) / 2, abs(self._scaled(leaves)) / 2
        radius = 0 if enters == leaves else self.unit * 0.44
        bend = radius * pi / 2
        run = within / SEGMENT_SPACES * (before + after - 2 * radius + bend) - (before - radius)
        if run <= 0:
            return middle + enters * (run - radius), enters
        if run >= bend:
            return middle + leaves * (run - bend + radius), leaves
        swing = rect(1, run / bend * phase(leaves / enters))
        return middle + (leaves - enters - leaves * swing) * radius, enters * swing

    def beside_pit(self, distance: float, out: float) -> complex:
        """A point so many spaces past the fork, where an `out` of 1 is the middle of the pit lane."""
        assert self.plan.fork is not None
        side = _DIRECTIONS[self.plan.pit_side] * self.turn
        return self.at(self.plan.fork + distance) + side * out * self.unit * 0.62

    def spot(self, place: Place) -> complex:
        if place.lane is Lane.PIT:
            return self.beside_pit((0.85, 1.8, 3, 4.2, 5.15)[place.space - 1], 1)
        return self.at(place.space - 0.5)

    def _scaled(self, cells: complex) -> complex:
        return complex(cells.real * self.cell.real, cells.imag * self.cell.imag)
