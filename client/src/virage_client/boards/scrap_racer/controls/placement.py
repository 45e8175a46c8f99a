"""Where pawns stand on a course, and where the pins of possible stops fit without covering each other."""

from cmath import rect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import pi, tau

from virage_client.boards.scrap_racer.course import Course
from virage_client.ui.theme import TOUCH_SIZE
from virage_engine.scrap_racer.places import Lane, Place


@dataclass(frozen=True, slots=True)
class PawnPosition:
    point: complex
    scale: float = 1


def pawn_positions(course: Course, places: Sequence[Place]) -> list[PawnPosition]:
    """Each racer's position. Racers on the same space are shrunk and moved apart."""
    spaces = [Place(Lane.TRACK, p.space) if p.lane is Lane.FINISHED else p for p in places]
    return [
        PawnPosition(course.grid_slot(index), 0.8)
        if space.lane is Lane.GRID
        else _position(course, space, spaces[:index].count(space), spaces.count(space))
        for index, space in enumerate(spaces)
    ]


def _position(course: Course, place: Place, rank: int, crowd: int) -> PawnPosition:
    if crowd == 1:
        return PawnPosition(course.spot(place))
    across = 1j * course.pose(place.space - 0.5)[1] if place.lane is Lane.TRACK else 1
    reach = course.piece * (0.3 + 0.05 * crowd)
    return PawnPosition(
        course.spot(place) + across * rect(reach, tau * rank / crowd), 0.86 if crowd < 4 else 0.7
    )


@lru_cache(maxsize=4)
def pins(course: Course, targets: tuple[complex, ...], in_sight: tuple[complex, ...]) -> tuple[complex, ...]:
    """The centre of a pin for each target: nearby, and if possible covering neither the road nor what is
    `in_sight`.
    """
    half = TOUCH_SIZE / 2
    placed: list[complex] = []

    def cost(target: complex, road: Sequence[complex], point: complex) -> float:
        def covered(things: Sequence[complex], radius: float) -> float:
            return sum(max(0, half + radius - abs(point - thing)) for thing in things)

        return (
            abs(point - target)
            + 2 * covered(road, course.road / 2)
            + 3 * covered(in_sight, course.piece / 2)
            + 9 * covered(targets, course.piece / 2)
        )

    for target in targets:
        around = (
            target + rect(half + course.piece * 0.7 + ring * TOUCH_SIZE * 0.55, step * pi / 6)
            for ring in range(4)
            for step in range(12)
        )
        free = [
            point
            for point in around
            if half <= point.real <= course.width - half
            and half <= point.imag <= course.height - half
            and all(max(abs((point - pin).real), abs((point - pin).imag)) >= TOUCH_SIZE for pin in placed)
        ]
        road = [space for space in _spaces(course) if abs(space - target) < 2.5 * TOUCH_SIZE]
        placed.append(min(free[:20], key=partial(cost, target, road), default=target))
    return tuple(placed)


@lru_cache(maxsize=2)
def _spaces(course: Course) -> list[complex]:
    return [course.at(space + 0.5) for space in range(course.length)]
