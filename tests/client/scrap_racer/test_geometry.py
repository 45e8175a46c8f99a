from contextlib import suppress
from dataclasses import astuple
from functools import cache
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from tests.client.scrap_racer.races import board, steps
from virage_client.boards.scrap_racer.art import pieces
from virage_client.boards.scrap_racer.art.racers import HEADS
from virage_client.boards.scrap_racer.art.track import track_picture
from virage_client.boards.scrap_racer.controls.circuit import badge_of, dropped_scrap
from virage_client.boards.scrap_racer.controls.layout import lay_out
from virage_client.boards.scrap_racer.controls.placement import pawn_positions, pins
from virage_client.boards.scrap_racer.course import Course, TrackPlan
from virage_client.boards.scrap_racer.queries import place_of, racer_named
from virage_client.boards.scrap_racer.race_options import plan_of
from virage_client.ui.theme import TOUCH_SIZE
from virage_engine.scrap_racer.components import Ability, TrackId
from virage_engine.scrap_racer.events import ScrapDropped
from virage_engine.scrap_racer.layout import SEGMENTS, LayoutError, pit_side, segments_of
from virage_engine.scrap_racer.places import Lane, Place

BOARDS = [(390, 788), (360, 584), (844, 334), (640, 304), (568, 264), (768, 968), (1200, 744)]
REPLAYS = [(390, 620), (360, 410), (540, 334), (514, 334)]


def closed_layouts(letters="", at=0j, heading=-1j, seen=(0j,)):
    """Every loop of 14 segments that doesn't cross itself."""
    for letter, turn in (("S", 1), ("L", -1j), ("R", 1j)):
        onward, left = at + heading * turn, SEGMENTS - len(letters) - 1
        if left == 0:
            if onward == 0 and heading * turn == -1j:
                yield letters + letter
        elif onward not in seen and abs(onward.real) + abs(onward.imag) <= left:
            yield from closed_layouts(letters + letter, onward, heading * turn, (*seen, onward))


@cache
def plans():
    """One in seven of all the layouts, with a pit stop where one fits."""
    found = []
    for layout in list(closed_layouts())[::7]:
        plan = TrackPlan(segments_of(layout))
        with suppress(LayoutError):
            plan = TrackPlan(plan.segments, 18, pit_side(layout, 6))
        found.append(plan)
    return found


def course_for(view, width, height):
    track = lay_out(width, height, len(view.racers), replay=False).track
    return Course.fit(TrackPlan.of(view.track), track.width, track.height)


def inside(course, point, margin):
    return margin <= point.real <= course.width - margin and margin <= point.imag <= course.height - margin


def test_any_closed_layout_is_an_unbroken_loop_inside_its_box():
    assert len(plans()) > 500
    for plan in plans():
        course = Course.fit(plan, 374, 510)
        points = [course.at(space + 0.5) for space in range(43)]
        assert all(0.24 < abs(b - a) / course.unit < 0.48 for a, b in pairwise(points))
        assert all(inside(course, point, course.road * 0.6) for point in points)


def test_in_any_layout_the_grid_and_the_pit_are_in_the_box_and_off_the_road():
    for plan in plans():
        course = Course.fit(plan, 374, 510)
        pit = [course.spot(Place(Lane.PIT, space)) for space in range(1, 6)] if plan.fork else []
        road = [course.at(space + 0.5) for space in range(42)]
        for point in [*pit, *map(course.grid_slot, range(8))]:
            assert inside(course, point, course.piece * 0.4)
            assert min(abs(point - space) for space in road) > course.unit * 0.45


@pytest.mark.parametrize("track", TrackId)
def test_a_track_turns_on_its_side_in_a_wide_box(track):
    plan = plan_of(track, pit_stop=True)
    assert Course.fit(plan, 500, 374).unit == pytest.approx(Course.fit(plan, 374, 500).unit)


@pytest.mark.parametrize("track", TrackId)
@pytest.mark.parametrize(("size", "least"), [((390, 788), 36), ((360, 584), 28), ((844, 334), 32)])
def test_pawns_are_large_enough_to_recognise(track, size, least):
    area = lay_out(*size, 8, replay=False).track
    assert Course.fit(plan_of(track, pit_stop=True), area.width, area.height).piece >= least


@pytest.mark.parametrize(
    ("size", "replay"), [(size, False) for size in BOARDS] + [(size, True) for size in REPLAYS]
)
def test_the_parts_fit_the_screen_without_overlapping_and_can_be_tapped(size, replay):
    for racers in range(3, 9):
        layout = lay_out(*size, racers, replay=replay)
        areas = [area for area in astuple(layout)[:-1] if area]
        assert all(x >= 0 and y >= 0 and x + w <= size[0] and y + h <= size[1] for x, y, w, h in areas)
        for (x, y, w, h), (x2, y2, w2, h2) in combinations(areas, 2):
            assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y
        assert (layout.standings.height if layout.listed else layout.standings.width) / racers >= TOUCH_SIZE
        assert min(layout.actions.height, layout.standings.height) >= TOUCH_SIZE
        assert min(layout.track.width, layout.track.height) >= 190


@pytest.mark.parametrize("size", BOARDS[:3])
def test_the_pins_of_a_decision_are_on_the_board_and_never_overlap(size):
    for view in [step.view for step in steps() if len(step.view.stops) > 1][::4]:
        course = course_for(view, *size)
        targets = tuple(course.spot(stop.end) for stop in view.stops)
        placed = pins(course, targets, tuple(course.spot(place_of(racer)) for racer in view.racers))
        assert all(inside(course, pin, TOUCH_SIZE / 2) for pin in placed)
        assert all(
            max(abs((a - b).real), abs((a - b).imag)) >= TOUCH_SIZE for a, b in combinations(placed, 2)
        )
        assert all(abs(pin - target) > TOUCH_SIZE / 2 for pin in placed for target in targets)


@pytest.mark.parametrize("place", [Place(Lane.GRID, 0), Place(Lane.PIT, 3), Place(Lane.FINISHED, 2)])
def test_racers_that_share_a_place_all_show_their_faces(place):
    course = Course.fit(plan_of(TrackId.OVAL, pit_stop=True), 374, 510)
    for crowd in range(2, 9):
        for a, b in combinations(pawn_positions(course, [place] * crowd), 2):
            assert abs(a.point - b.point) > course.piece * a.scale * 0.6


def test_a_racer_that_stands_on_scrap_wears_the_token_that_it_hides():
    step = next(step for step in steps() if any(isinstance(e, ScrapDropped) for e in step.events))
    drop = next(event for event in step.events if isinstance(event, ScrapDropped))
    racer = racer_named(step.after, drop.racer)
    assert pieces.scrap(drop.value) in badge_of(racer, None, dropped_scrap(step.after.track)[place_of(racer)])


def test_each_racer_has_its_own_face():
    assert len({HEADS[racer] for racer in Ability}) == 8


def test_the_pictures_are_well_formed_and_need_no_font():
    view = steps()[0].view
    pictures = [track_picture(course_for(view, *BOARDS[0]), dark=dark) for dark in (False, True)]
    pictures += [board().piece_picture(racer) for racer in Ability]
    pictures += [board().highlight_picture(kind) for kind in ("crash", "duel", "pit")]
    for picture in pictures:
        tags = {node.tag.rpartition("}")[2] for node in ElementTree.fromstring(picture).iter()}
        assert tags <= {"svg", "g", "path", "rect", "circle", "ellipse"}
