"""The fixed part of the circuit, as one picture."""

import math
from functools import lru_cache
from typing import NamedTuple

from virage_client.boards.mille_bornes.art.svg import INK, RED, line, number, placed, svg
from virage_client.boards.mille_bornes.circuit_geometry import SPACES, Loop, loop_in
from virage_engine.mille_bornes.cards import SPACE_KM


class _Light(NamedTuple):
    grass: str
    infield: str
    tree: str
    crown: str
    tarmac: str
    marked: str
    paint: str


_DAY = _Light("#8fcb72", "#aadb8a", "#2f8a55", "#4fac6a", "#4a5266", "#2f3648", "#ffffff")
_NIGHT = _Light("#1b4036", "#245243", "#12332b", "#2f6f54", "#4a5266", "#2b3142", "#dfe4ec")
_SPACES_PER_LABEL = 4


def _path(loop: Loop, start: float, end: float, steps: int) -> str:
    spots = (loop.at(start + (end - start) * step / steps) for step in range(steps + 1))
    return "M" + "L".join(f"{spot.x:.1f} {spot.y:.1f}" for spot in spots)


def _road(loop: Loop, light: _Light) -> str:
    lap, kerb = _path(loop, 0, SPACES, 4 * SPACES) + "z", loop.road * 1.26
    stripes = "".join(_path(loop, n / 2, n / 2 + 0.25, 1) for n in range(2 * SPACES))
    marked = "".join(_path(loop, n - 0.5, n + 0.5, 4) for n in range(0, SPACES, _SPACES_PER_LABEL))
    edges = (loop.at(n + 0.5) for n in range(SPACES))
    dividers = "".join(
        "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(
            *edge.shifted(0, loop.road / 2)[:2], *edge.shifted(0, -loop.road / 2)[:2]
        )
        for edge in edges
    )
    return f"""<path d="{lap}" fill="{light.infield}" stroke="{light.paint}" stroke-width="{kerb:.1f}"/>
<g stroke-linecap="butt">{line(stripes, RED, kerb)}{line(lap, light.tarmac, loop.road)}
{line(marked, light.marked, loop.road)}{line(dividers, "#9aa3b8", 1.1)}</g>"""


def _labels(loop: Loop, light: _Light) -> str:
    size = min(loop.road, loop.space_length) * 0.33
    return "".join(
        number(space * SPACE_KM, *loop.at(space)[:2], size, light.paint)
        for space in range(_SPACES_PER_LABEL, SPACES, _SPACES_PER_LABEL)
    )


def _finish_line(loop: Loop) -> str:
    squares = "".join(f"M{x} {y}h1v1h-1z" for x in range(-2, 2) for y in range(-2, 2) if (x + y) % 2)
    flag = f'<path d="M-2-2h4v4h-4z" fill="#fff"/><path d="{squares}" fill="{INK}"/>'
    start, arrow = loop.at(0), loop.at(1)
    chevron = line("M-2-4l4 4-4 4", "#c9d0de", 2)
    return placed(flag, start.x, start.y, loop.road / 4) + placed(
        chevron, arrow.x, arrow.y, loop.road / 24, math.degrees(arrow.heading)
    )


def _trees(loop: Loop, light: _Light) -> str:
    tree = f"""<circle cx="1" cy="2" r="8" fill="#000" fill-opacity=".14"/><circle r="8" fill="{light.tree}"/>
<circle cx="-1.8" cy="-2" r="4.8" fill="{light.crown}"/>"""
    unit = loop.road / 26
    spots = [
        (x, y, size)
        for near, far in ((9 * unit, 24 * unit), (loop.width - 9 * unit, loop.width - 24 * unit))
        for edge, inner in ((8 * unit, 12 * unit), (loop.height - 8 * unit, loop.height - 12 * unit))
        for x, y, size in ((far, edge, 0.62), (near + (far - near) * 0.2, inner, 1.0))
    ]
    if loop.dip > 16 * unit:
        spots += [
            (loop.width / 2 + dx * unit, loop.dip * 0.5, size) for dx, size in ((-14, 0.7), (14, 0.8), (0, 1))
        ]
    return "".join(placed(tree, x, y, size * unit) for x, y, size in spots)


@lru_cache(maxsize=4)
def circuit(width: float, height: float, night: bool) -> str:
    loop, light = loop_in(width, height), _NIGHT if night else _DAY
    grass = f'<rect width="{width:g}" height="{height:g}" rx="16" fill="{light.grass}"/>'
    parts = (grass, _trees(loop, light), _road(loop, light), _labels(loop, light), _finish_line(loop))
    return svg(width, height, "".join(parts))
