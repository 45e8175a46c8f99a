"""Fits a track into a box of pixels. Points are complex numbers: x + yj, with y downwards."""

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
"""The margin that the outermost roads and their verges need, in cells, for both sides together."""
_MOST_STRETCH = 1.4


@dataclass(frozen=True, slots=True)
class TrackPlan:
    """The part of a track that never changes during a race."""

    segments: tuple[Segment, ...]
    fork: int | None = None
    pit_side: Heading = Heading.NORTH

    @classmethod
    def of(cls, track: TrackView) -> "TrackPlan":
        segments = tuple(track.segments)
        return cls(segments, track.pit.fork, track.pit.side) if track.pit else cls(segments)

    def built_cells(self) -> list[complex]:
        """The cells that the road takes, then the two that the pit takes."""
        road = [complex(segment.column, segment.row) for segment in self.segments]
        if self.fork is None:
            return road
        first = self.fork // SEGMENT_SPACES
        return road + [cell + _DIRECTIONS[self.pit_side] for cell in road[first : first + 2]]

    def grid_cell(self) -> complex:
        """The free cell where racers wait to start: by the line, and within the loop's bounds if possible."""
        built = self.built_cells()
        right, bottom = max(cell.real for cell in built), max(cell.imag for cell in built)
        behind_line = built[0] - 0.6 * _DIRECTIONS[self.segments[0].enters]
        around = (built[0] + complex(across, down) for across in range(-2, 3) for down in range(-2, 3))
        return min(
            (cell for cell in around if cell not in built),
            key=lambda cell: (
                abs(cell - behind_line) + 0.2 * (not (0 <= cell.real <= right and 0 <= cell.imag <= bottom))
            ),
        )


@dataclass(frozen=True, slots=True)
class Course:
    """A track plan fitted to a box. It is turned a quarter if that makes it larger."""

    plan: TrackPlan
    width: float
    height: float
    turn: complex
    cell: complex
    """A cell's width and height."""
    origin: complex
    grid: complex
    """The middle of the square where racers wait to start."""

    @classmethod
    def fit(cls, plan: TrackPlan, width: float, height: float) -> "Course":
        return max(
            (cls._turned(plan, width, height, turn) for turn in (1, 1j)), key=lambda course: course.unit
        )

    @classmethod
    def _turned(cls, plan: TrackPlan, width: float, height: float, turn: complex) -> "Course":
        grid = plan.grid_cell() * turn
        cells = [cell * turn for cell in plan.built_cells()]
        # The grid and the pit are wider than a road, so on the rim they need more of their cell.
        wide = [grid, *cells[len(plan.segments) :]]
        cells += [cell + corner for cell in wide for corner in (0.15 + 0.15j, -0.15 - 0.15j)]
        xs, ys = [cell.real for cell in cells], [cell.imag for cell in cells]
        across, down = width / (max(xs) - min(xs) + _RIM), height / (max(ys) - min(ys) + _RIM)
        across, down = min(across, down * _MOST_STRETCH), min(down, across * _MOST_STRETCH)
        origin = complex(width - (max(xs) + min(xs)) * across, height - (max(ys) + min(ys)) * down) / 2
        grid = origin + complex(grid.real * across, grid.imag * down)
        return cls(plan, width, height, turn, complex(across, down), origin, grid)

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
        return self.unit * 0.38

    @property
    def length(self) -> int:
        return len(self.plan.segments) * SEGMENT_SPACES

    def at(self, distance: float, aside: float = 0) -> complex:
        """The point `distance` spaces past the line, and `aside` pixels to the driver's right."""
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
        """A point `distance` spaces past the fork. `out` is 0 on the road, and 1 in the middle of the pit lane."""
        assert self.plan.fork is not None
        side = _DIRECTIONS[self.plan.pit_side] * self.turn
        return self.at(self.plan.fork + distance) + side * out * self.unit * 0.62

    def grid_slot(self, index: int) -> complex:
        """One of nine starting positions, in rows of three that face the same way as the first segment."""
        row, column = divmod(index, 3)
        return self.grid + self.pose(0)[1] * complex(1 - row, column - 1) * self.unit * 0.32

    def spot(self, place: Place) -> complex:
        if place.lane is Lane.GRID:
            return self.grid
        if place.lane is Lane.PIT:
            return self.beside_pit((0.85, 1.8, 3, 4.2, 5.15)[place.space - 1], 1)
        segment = self.plan.segments[(place.space - 1) % self.length // SEGMENT_SPACES]
        rightwards = (_DIRECTIONS[segment.leaves] / _DIRECTIONS[segment.enters]).imag
        # A curve's spaces are wedges, with more room towards the outside.
        return self.at(place.space - 0.5, -rightwards * self.road * 0.13)

    def _scaled(self, cells: complex) -> complex:
        return complex(cells.real * self.cell.real, cells.imag * self.cell.imag)
