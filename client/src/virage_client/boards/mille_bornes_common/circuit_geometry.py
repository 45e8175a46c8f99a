"""Fits the circuit and its spaces into a box of any size."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

LAP_KM = 1000
SPACE_KM = 25
SPACES = LAP_KM // SPACE_KM
_ASIDE = 0.4
"""How far from the middle of the road a pawn that shares its space stands, as a share of the road's width."""

_Point = tuple[float, float]


class Spot(NamedTuple):
    x: float
    y: float
    heading: float
    """In radians, clockwise from the right."""

    def shifted(self, ahead: float, inward: float) -> "Spot":
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return Spot(self.x + ahead * cos - inward * sin, self.y + ahead * sin + inward * cos, self.heading)


@dataclass(frozen=True, slots=True)
class CircuitGeometry:
    """A clockwise lap. Space 0, the start, is also space 40, the finish."""

    width: float
    height: float
    road: float
    dip: float
    """How far the chicane bends into the infield."""
    points: tuple[_Point, ...]
    lengths: tuple[float, ...]

    @property
    def space_length(self) -> float:
        return self.lengths[-1] / SPACES

    @property
    def verge(self) -> float:
        """The distance from the edge of the box to the edge of the infield."""
        return _margin(self.road) + self.road * 0.65

    @property
    def pawn(self) -> float:
        """A pawn's size."""
        return max(min(self.road, self.space_length) * 1.15, 27)

    @property
    def pawn_reach(self) -> float:
        """The distance from the edge of the box to the far side of two pawns that stand side by side."""
        aside = _ASIDE * self.road
        return max(_margin(self.road) - aside, self.pawn / 2) + 2 * aside + self.pawn / 2

    def at(self, space: float) -> Spot:
        along = space % SPACES * self.space_length
        index = bisect_right(self.lengths, along) - 1
        (x0, y0), (x1, y1) = self.points[index], self.points[index + 1]
        share = (along - self.lengths[index]) / (self.lengths[index + 1] - self.lengths[index])
        return Spot(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, math.atan2(y1 - y0, x1 - x0))


def _margin(road: float) -> float:
    return road * 0.65 + 5


def _rounded(corners: list[_Point]) -> list[_Point]:
    """One pass of Chaikin's corner cutting, which keeps the two ends."""
    cuts = [
        (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
        for (x0, y0), (x1, y1) in pairwise(corners)
        for share in (0.25, 0.75)
    ]
    return [corners[0], *cuts, corners[-1]]


@lru_cache(maxsize=8)
def fit_circuit(width: float, height: float) -> CircuitGeometry:
    road = min(max(min(width, height) * 0.115, 19), 46)
    left = top = _margin(road)
    right, bottom = width - left, height - top
    across, bend = right - left, min(right - left, bottom - top) * 0.6
    dip = min(max(height - 170, 0) * 0.3, across * 0.12)
    middle = width / 2
    corners = [
        (middle, bottom),
        (left + min(bend, across * 0.45), bottom),
        (left, bottom),
        (left, (top + bottom) / 2),
        (left, top),
        (left + across * 0.3, top),
        (left + across * 0.43, top + dip),
        (right - across * 0.43, top + dip),
        (right - across * 0.3, top),
        (right, top),
        (right, (top + bottom) / 2),
        (right, bottom),
        (right - min(bend, across * 0.45), bottom),
        (middle, bottom),
    ]
    points = _rounded(_rounded(_rounded(corners)))
    lengths = accumulate((math.dist(a, b) for a, b in pairwise(points)), initial=0.0)
    return CircuitGeometry(width, height, road, dip, tuple(points), tuple(lengths))


def pawn_spots(geometry: CircuitGeometry, distances: list[int]) -> list[Spot]:
    """Each car's position on the circuit. Pawns on the same space stand side by side."""
    spaces = [distance // SPACE_KM % SPACES for distance in distances]
    spots = []
    for seat, space in enumerate(spaces):
        crowd, rank = spaces.count(space), spaces[:seat].count(space)
        inward = 0.0 if crowd == 1 else (_ASIDE if rank % 2 else -_ASIDE)
        ahead = 0.0 if crowd <= 2 else (0.42 if rank < 2 else -0.42)
        spots.append(geometry.at(space).shifted(ahead * geometry.road, inward * geometry.road))
    return [
        _kept_in(geometry, spot, [other for other, at in zip(spots, spaces, strict=True) if at == space])
        for spot, space in zip(spots, spaces, strict=True)
    ]


def _kept_in(geometry: CircuitGeometry, spot: Spot, crowd: list[Spot]) -> Spot:
    """Shift a pawn, together with the others on its space, so that none sticks out of the box."""

    def push(along: list[float], length: float) -> float:
        return max(geometry.pawn / 2 - min(along), 0) - max(max(along) + geometry.pawn / 2 - length, 0)

    across, down = (
        push([each.x for each in crowd], geometry.width),
        push([each.y for each in crowd], geometry.height),
    )
    return spot._replace(x=spot.x + across, y=spot.y + down)
