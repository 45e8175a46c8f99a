"""The fixed part of the circuit, as one picture."""

import math
from functools import lru_cache
from typing import NamedTuple

from virage_client.boards.mille_bornes_common.art.svg import INK, RED, line, number, placed, svg
from virage_client.boards.mille_bornes_common.circuit_geometry import (
    SPACE_KM,
    SPACES,
    CircuitGeometry,
    fit_circuit,
)


class _Colours(NamedTuple):
    grass: str
    infield: str
    tree: str
    crown: str
    tarmac: str
    marked: str
    paint: str


_DAY = _Colours("#8fcb72", "#aadb8a", "#2f8a55", "#4fac6a", "#4a5266", "#2f3648", "#ffffff")
_NIGHT = _Colours("#1b4036", "#245243", "#12332b", "#2f6f54", "#4a5266", "#2b3142", "#dfe4ec")
_SPACES_PER_LABEL = 4


def _path(geometry: CircuitGeometry, start: float, end: float, steps: int) -> str:
    spots = (geometry.at(start + (end - start) * step / steps) for step in range(steps + 1))
    return "M" + "L".join(f"{spot.x:.1f} {spot.y:.1f}" for spot in spots)


def _road(geometry: CircuitGeometry, colours: _Colours) -> str:
    lap, kerb = _path(geometry, 0, SPACES, 4 * SPACES) + "z", geometry.road * 1.26
    stripes = "".join(_path(geometry, n / 2, n / 2 + 0.25, 1) for n in range(2 * SPACES))
    marked = "".join(_path(geometry, n - 0.5, n + 0.5, 4) for n in range(0, SPACES, _SPACES_PER_LABEL))
    edges = (geometry.at(n + 0.5) for n in range(SPACES))
    dividers = "".join(
        "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(
            *edge.shifted(0, geometry.road / 2)[:2], *edge.shifted(0, -geometry.road / 2)[:2]
        )
        for edge in edges
    )
    return f"""<path d="{lap}" fill="{colours.infield}" stroke="{colours.paint}" stroke-width="{kerb:.1f}"/>
<g stroke-linecap="butt">{line(stripes, RED, kerb)}{line(lap, colours.tarmac, geometry.road)}
{line(marked, colours.marked, geometry.road)}{line(dividers, "#9aa3b8", 1.1)}</g>"""


def _labels(geometry: CircuitGeometry, colours: _Colours, finish: int) -> str:
    size = min(geometry.road, geometry.space_length) * 0.33
    return "".join(
        number(space * SPACE_KM, *geometry.at(space)[:2], size, colours.paint)
        for space in range(_SPACES_PER_LABEL, finish, _SPACES_PER_LABEL)
    )


def _closed_stretch(geometry: CircuitGeometry, colours: _Colours, finish: int) -> str:
    """Fades the road beyond the finish of a trip that is shorter than the lap."""
    if finish == SPACES:
        return ""
    stretch = line(
        _path(geometry, finish + 0.5, SPACES - 0.5, 4 * SPACES), colours.grass, geometry.road * 1.3
    )
    return f'<g stroke-linecap="butt" stroke-opacity=".62">{stretch}</g>'


def _finish_line(geometry: CircuitGeometry, finish: int) -> str:
    squares = "".join(f"M{x} {y}h1v1h-1z" for x in range(-2, 2) for y in range(-2, 2) if (x + y) % 2)
    flag = f'<path d="M-2-2h4v4h-4z" fill="#fff"/><path d="{squares}" fill="{INK}"/>'
    end, arrow = geometry.at(finish), geometry.at(1)
    chevron = line("M-2-4l4 4-4 4", "#c9d0de", 2)
    return placed(flag, end.x, end.y, geometry.road / 4, math.degrees(end.heading)) + placed(
        chevron, arrow.x, arrow.y, geometry.road / 24, math.degrees(arrow.heading)
    )


def _trees(geometry: CircuitGeometry, colours: _Colours) -> str:
    tree = f"""<circle cx="1" cy="2" r="8" fill="#000" fill-opacity=".14"/><circle r="8" fill="{colours.tree}"/>
<circle cx="-1.8" cy="-2" r="4.8" fill="{colours.crown}"/>"""
    unit = geometry.road / 26
    spots = [
        (x, y, size)
        for near, far in ((9 * unit, 24 * unit), (geometry.width - 9 * unit, geometry.width - 24 * unit))
        for edge, inner in ((8 * unit, 12 * unit), (geometry.height - 8 * unit, geometry.height - 12 * unit))
        for x, y, size in ((far, edge, 0.62), (near + (far - near) * 0.2, inner, 1.0))
    ]
    if geometry.dip > 16 * unit:
        spots += [
            (geometry.width / 2 + dx * unit, geometry.dip * 0.5, size)
            for dx, size in ((-14, 0.7), (14, 0.8), (0, 1))
        ]
    return "".join(placed(tree, x, y, size * unit) for x, y, size in spots)


@lru_cache(maxsize=4)
def circuit(width: float, height: float, night: bool, goal: int) -> str:
    finish = goal // SPACE_KM
    geometry, colours = fit_circuit(width, height), _NIGHT if night else _DAY
    grass = f'<rect width="{width:g}" height="{height:g}" rx="16" fill="{colours.grass}"/>'
    parts = (
        grass,
        _trees(geometry, colours),
        _road(geometry, colours),
        _closed_stretch(geometry, colours, finish),
        _labels(geometry, colours, finish),
        _finish_line(geometry, finish),
    )
    return svg(width, height, "".join(parts))
