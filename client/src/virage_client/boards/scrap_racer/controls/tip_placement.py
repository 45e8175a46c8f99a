"""Where a tip goes: off the road if it can, and clear of pawns, pins and whatever is to be tapped."""

from collections.abc import Sequence

from virage_client.boards.protocol import Tip
from virage_client.boards.rect import Rect
from virage_client.boards.scrap_racer.controls.layout import Area, Layout
from virage_client.boards.scrap_racer.controls.placement import stands
from virage_client.boards.scrap_racer.controls.stop_markers import rings_and_pins
from virage_client.boards.scrap_racer.course import PIT_CENTRE, Course
from virage_client.boards.scrap_racer.queries import place_of
from virage_client.boards.tip_placement import NARROWEST, Sight, clearest
from virage_client.ui.theme import TOUCH
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import View

_CONTROL, _OWN, _PAWN, _PANEL, _SPACE = 10_000, 1000, 300, 30, 1
_ABOUT_THE_DASHBOARD = {"boost", "card", "scrap"}
_ARROW = 1.7
"""A pawn with the arrow over it, in pawns."""


def tip_spot(layout: Layout, course: Course, view: View, tips: Sequence[Tip], tray: Area | None) -> Rect:
    """One place that suits whichever of `tips` is shown. `tray` is what lies open over the track."""
    track, topics = layout.track, {tip.id for tip in tips}

    def on_track(point: complex, size: float, worth: float) -> Sight:
        return Sight(Rect.around(track.left + point.real, track.top + point.imag, size), worth)

    standing = stands(course, [place_of(racer) for racer in view.racers])
    spaces = [course.at(space + 0.5) for space in range(course.length)]
    sights = [on_track(point, course.road, _SPACE) for point in spaces]
    for racer, stand in zip(view.racers, standing, strict=True):
        own = racer.seat == view.seat
        sights.append(on_track(stand.point, course.piece * (_ARROW if own else 1), _OWN if own else _PAWN))
    for ring, pin in rings_and_pins(course, view, standing):
        sights += [on_track(ring, course.piece, _OWN), on_track(pin, TOUCH, _CONTROL)]
    if "pit" in topics:
        sights.append(on_track(course.spot(Place(Lane.PIT, PIT_CENTRE)), course.road, _PAWN))
    parts = [
        (layout.roster, _OWN if "look" in topics else _PANEL),
        (layout.dashboard, _CONTROL if topics & _ABOUT_THE_DASHBOARD else 2 * _PANEL),
        (layout.dice, _OWN),
        (layout.actions, _CONTROL),
        (tray, _CONTROL),
    ]
    sights += [Sight(_rect(area), worth) for area, worth in parts if area]

    # Inside the road on both sides, or on one, right across it, or as narrow as can be.
    road = course.road * 1.25 + (track.width - _span(course, spaces)) / 2
    lanes = [(road, road), (road, 4), (4, road), (4, 4)]
    if (spare := track.width - NARROWEST) > road:
        lanes += [(left, spare - left) for left in (road, spare - road, 0, spare)]
    rooms = [
        Rect(track.left + left, track.top, track.width - left - right, track.height) for left, right in lanes
    ]
    rooms.append(Rect(layout.roster.left, 2, layout.roster.width, layout.actions.top))
    return clearest(tuple(tip.text for tip in tips), tuple(rooms), tuple(sights))


def _span(course: Course, spaces: Sequence[complex]) -> float:
    """The width of the loop, from verge to verge."""
    across = [point.real for point in spaces]
    return max(across) - min(across) + course.road * 1.25


def _rect(area: Area) -> Rect:
    return Rect(area.left, area.top, area.width, area.height)
