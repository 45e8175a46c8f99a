"""Places a tip: clear of every panel and pin, and if possible of the pawns and the road."""

from collections.abc import Sequence

from virage_client.boards.protocol import Tip
from virage_client.boards.rect import Rect
from virage_client.boards.scrap_racer.controls.layout import Area, Layout
from virage_client.boards.scrap_racer.controls.placement import pawn_positions
from virage_client.boards.scrap_racer.controls.stop_markers import rings_and_pins
from virage_client.boards.scrap_racer.course import PIT_CENTRE, Course
from virage_client.boards.scrap_racer.queries import place_of
from virage_client.boards.tip_placement import NARROWEST, Obstacle, best_tip_position
from virage_client.ui.theme import TOUCH_SIZE
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import View

_PANEL, _PIN, _OWN, _PAWN, _SPACE = 1_000_000, 30_000, 1000, 300, 1
_ARROW = 1.7
"""The height of a pawn with the arrow over it, as a multiple of a pawn's size."""


def tip_spot(layout: Layout, course: Course, view: View, tips: Sequence[Tip], tray: Area | None) -> Rect:
    """One position that suits whichever of `tips` is shown. `tray` is the area of any open tray."""
    track, topics = layout.track, {tip.id for tip in tips}

    def on_track(point: complex, size: float, weight: float) -> Obstacle:
        return Obstacle(Rect.around(track.left + point.real, track.top + point.imag, size), weight)

    positions = pawn_positions(course, [place_of(racer) for racer in view.racers])
    spaces = [course.at(space + 0.5) for space in range(course.length)]
    obstacles = [on_track(point, course.road, _SPACE) for point in spaces]
    for racer, position in zip(view.racers, positions, strict=True):
        own = racer.seat == view.seat
        obstacles.append(
            on_track(position.point, course.piece * (_ARROW if own else 1), _OWN if own else _PAWN)
        )
    for ring, pin in rings_and_pins(course, view, positions):
        obstacles += [on_track(ring, course.piece, _OWN), on_track(pin, TOUCH_SIZE, _PIN)]
    if "pit" in topics:
        obstacles.append(on_track(course.spot(Place(Lane.PIT, PIT_CENTRE)), course.road, _PAWN))
    panels = (layout.standings, layout.dashboard, layout.dice, layout.actions, tray)
    obstacles += [Obstacle(_rect(area), _PANEL) for area in panels if area]

    # The columns to try: inside the road on both sides, on one side, right across it, or as narrow as possible.
    road = course.road * 1.25 + (track.width - _span(course, spaces)) / 2
    lanes = [(road, road), (road, 4), (4, road), (4, 4)]
    if (spare := track.width - NARROWEST) > road:
        lanes += [(left, spare - left) for left in (road, spare - road, 0, spare)]
    areas = [
        Rect(track.left + left, track.top, track.width - left - right, track.height) for left, right in lanes
    ]
    areas.append(Rect(layout.standings.left, 2, layout.standings.width, layout.actions.top))
    return best_tip_position(tuple(tip.text for tip in tips), tuple(areas), tuple(obstacles))


def _span(course: Course, spaces: Sequence[complex]) -> float:
    """The width of the loop, from verge to verge."""
    across = [point.real for point in spaces]
    return max(across) - min(across) + course.road * 1.25


def _rect(area: Area) -> Rect:
    return Rect(area.left, area.top, area.width, area.height)
