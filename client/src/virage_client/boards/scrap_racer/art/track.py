"""The fixed picture of a course: the ground, the road, its sections and the pit. It is as large as the course."""

from cmath import phase
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import degrees
from random import Random

from virage_client.boards.scrap_racer.art.emblems import CONE, FLAG
from virage_client.boards.scrap_racer.art.pieces import PUMP, SCRAP, STOP_SIGN, mud_sign
from virage_client.boards.scrap_racer.art.scenery import BARRIER, GARAGE, HEAP, PROPS, PUDDLE
from virage_client.boards.scrap_racer.art.svg import (
    INK,
    MUD,
    NONE,
    PAPER,
    RED,
    YELLOW,
    band,
    box,
    circle,
    document,
    faded,
    lettering,
    line,
    oval,
    path,
    place,
)
from virage_client.boards.scrap_racer.course import PIT_CENTRE, SEGMENT_SPACES, Course
from virage_engine.scrap_racer.components import Section
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import Segment


@dataclass(frozen=True, slots=True)
class _Paint:
    ground: str
    patch: str
    verge: str
    straight: str
    curve: str
    number: str


_DAY = _Paint("#e6c98f", "#dcbb7b", "#c7a365", "#5a5f6b", "#4a4e5a", "#a9aeb9")
_NIGHT = _Paint("#4a423c", "#544b43", "#332d2a", "#666c7a", "#555a68", "#b4b9c4")
_SURFACES = {Section.CONSTRUCTION: "#d9a441", Section.MUD: MUD, Section.SCRAPYARD: "#5f8a86"}
_PIT_LANE = "#4778ad"
_LANDMARKS = {Section.CONSTRUCTION: BARRIER, Section.MUD: PUDDLE, Section.SCRAPYARD: HEAP}


@lru_cache(maxsize=8)
def track_picture(course: Course, *, dark: bool, detailed: bool = True) -> str:
    paint = _NIGHT if dark else _DAY
    loop = _stretch(course, 0, course.length) + "Z"
    layers = [
        box(0, 0, course.width, course.height, paint.ground, 14, 0),
        *(_scenery(course, paint) if detailed else ()),
        line(loop, paint.verge, course.road * 1.36),
        _grid(course, paint),
        line(loop, INK, course.road * 1.2),
        line(loop, PAPER, course.road * 1.12),
        _kerbs(course),
        _pit(course) if course.plan.fork is not None else "",
        *(
            band(
                _stretch(course, start - 0.03, start + SEGMENT_SPACES), _surface(segment, paint), course.road
            )
            for start, segment in _segments(course)
        ),
        _dividers(course),
        *(_markings(course, paint) if detailed else ()),
        _finish_line(course),
    ]
    return document("".join(layers), course.width, course.height)


def _segments(course: Course) -> Iterator[tuple[int, Segment]]:
    return zip(range(0, course.length, SEGMENT_SPACES), course.plan.segments, strict=True)


def _polyline(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)


def _stretch(course: Course, start: float, end: float, aside: float = 0) -> str:
    """A path along the road, with points only where it bends."""
    count = max(1, round((end - start) * 6))
    poses = [course.pose(start + (end - start) * step / count) for step in range(count + 1)]
    return _polyline(
        point + heading * 1j * aside
        for step, (point, heading) in enumerate(poses)
        if step in (0, count) or poses[step - 1][1] != poses[step + 1][1]
    )


def _put(picture: str, point: complex, size: float, turn: float = 0) -> str:
    return place(picture, point.real, point.imag, size, turn)


def _surface(segment: Segment, paint: _Paint) -> str:
    if segment.section:
        return _SURFACES[segment.section]
    return paint.straight if segment.enters == segment.leaves else paint.curve


def _kerbs(course: Course) -> str:
    """Stripes mark the curves, which some abilities tell from straights."""
    stripes = (
        _stretch(course, start + step / 3, start + (step + 1) / 3, side * course.road * 0.53)
        for start, segment in _segments(course)
        if segment.enters != segment.leaves
        for step in range(0, 9, 2)
        for side in (-1, 1)
    )
    return band("".join(stripes), RED, course.road * 0.1)


def _dividers(course: Course) -> str:
    half = course.road / 2
    cuts = (_polyline((course.at(space, -half), course.at(space, half))) for space in range(course.length))
    return faded(band("".join(cuts), PAPER, course.unit * 0.014), 0.55)


def _markings(course: Course, paint: _Paint) -> Iterator[str]:
    signs = {
        Section.CONSTRUCTION: ("", STOP_SIGN, _put(CONE, 32 + 32j, 44)),
        Section.MUD: (mud_sign(-1), mud_sign(2), mud_sign(1)),
        Section.SCRAPYARD: (faded(_put(SCRAP, 32 + 32j, 40), 0.35),) * SEGMENT_SPACES,
    }
    for start, segment in _segments(course):
        for step in range(SEGMENT_SPACES):
            point, heading = (
                course.spot(Place(Lane.TRACK, start + step + 1)),
                course.pose(start + step + 0.5)[1],
            )
            if segment.section:
                yield _put(
                    signs[segment.section][step],
                    point,
                    course.unit * (0.29 if segment.section is Section.MUD else 0.35),
                )
            elif start + step == 0:
                arrow = line("M22 14L40 32 22 50M38 14L56 32 38 50", YELLOW, 8)
                yield _put(arrow, point, course.piece * 0.7, degrees(phase(heading)))
            else:
                yield lettering(
                    str(start + step + 1), point.real, point.imag, course.unit * 0.075, paint.number
                )


def _finish_line(course: Course) -> str:
    point, heading = course.pose(0)
    squares = "".join(
        f"M{24 + column * 8} {row * 8}h8v8h-8z" for column in (0, 1) for row in range(column, 8, 2)
    )
    chequers = box(24, 0, 16, 64, "#fff", outline=0) + path(squares, INK, 0)
    return _put(chequers, point, course.road, degrees(phase(heading)))


def _grid(course: Course, paint: _Paint) -> str:
    """The starting grid, and its slip road to the first space."""
    heading, entry = course.pose(0)[1], course.at(0.5)
    corner = course.grid + heading * ((entry - course.grid) / heading).real
    slip = f"{_polyline([course.grid])}Q{corner.real:.1f} {corner.imag:.1f} {entry.real:.1f} {entry.imag:.1f}"
    turn = degrees(phase(heading))
    bays = (
        _put(line("M38 8H56V56H38", paint.ground, 5), course.grid_slot(n), course.unit * 0.3, turn)
        for n in range(8)
    )
    return (
        band(slip, paint.verge, course.road * 0.7)
        + _put(box(0, 0, 64, 64, paint.verge, 9, 0), course.grid, course.unit * 1.06)
        + "".join(bays)
        + _put(FLAG, course.grid_slot(8), course.unit * 0.24)
    )


def _pit(course: Course) -> str:
    a, b, c, d, e, f = (
        f"{point.real:.1f} {point.imag:.1f}"
        for point in (
            course.beside_pit(*at)
            for at in ((0.35, 0.3), (0.35, 1), (1.3, 1), (4.7, 1), (5.65, 1), (5.65, 0.3))
        )
    )
    lane = f"M{a}Q{b} {c}L{d}Q{e} {f}"
    width = course.road * 0.74
    cuts = "".join(
        _polyline((course.beside_pit(at, 0.72), course.beside_pit(at, 1.28))) for at in (1.35, 4.65)
    )
    centre = course.spot(Place(Lane.PIT, PIT_CENTRE))
    return (
        _put(GARAGE, course.beside_pit(3, 1.85), course.unit * 0.52)
        + band(lane, INK, width + course.road * 0.1)
        + band(lane, _PIT_LANE, width)
        + faded(band(cuts, PAPER, course.unit * 0.014), 0.7)
        + circle(centre.real, centre.imag, course.road * 0.48, PAPER, course.road * 0.05)
        + circle(centre.real, centre.imag, course.road * 0.4, NONE, course.road * 0.05, _PIT_LANE)
        + _put(PUMP, centre, course.piece * 0.72)
    )


def _scenery(course: Course, paint: _Paint) -> Iterator[str]:
    """Patches of ground, a landmark by each section, then props wherever there is room."""
    random, size = Random(7), course.unit * 0.36
    points = [complex(random.uniform(0, course.width), random.uniform(0, course.height)) for _ in range(160)]
    points = [point for point in points if _inside(course, point, size * 0.6)]
    for point in points[:26]:
        yield oval(point.real, point.imag, size * random.uniform(0.25, 0.6), size * 0.16, paint.patch, 0)
    taken = [(course.at(step / 2), course.road * 0.68) for step in range(course.length * 2)]
    taken += [(course.grid, course.unit * 0.68), ((course.grid + course.at(0.5)) / 2, course.unit * 0.45)]
    if course.plan.fork is not None:
        taken += [(course.beside_pit(at, 1), course.road * 0.5) for at in (0.6, 1.8, 3, 4.2, 5.4)]
        taken.append((course.beside_pit(3, 1.85), course.road * 0.7))

    def claim(candidates: Iterable[complex], elbow: float) -> complex | None:
        for point in candidates:
            if _inside(course, point, size / 2) and all(
                abs(point - at) > room + size / 2 for at, room in taken
            ):
                taken.append((point, size * elbow))
                return point
        return None

    for start, segment in _segments(course):
        verges = (course.at(start + 1.5, side * course.road * out) for out in (1.1, 1.35) for side in (1, -1))
        if segment.section and (spot := claim(verges, 0.9)):
            yield _put(_LANDMARKS[segment.section], spot, size)
    remaining = iter(points)
    props = [(spot, prop) for prop in PROPS * 2 if (spot := claim(remaining, 1.2))]
    yield faded("".join(_put(prop, spot, size) for spot, prop in props), 0.8)


def _inside(course: Course, point: complex, margin: float) -> bool:
    return margin < point.real < course.width - margin and margin < point.imag < course.height - margin
