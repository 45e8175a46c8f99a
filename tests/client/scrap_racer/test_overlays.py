"""Where trays and tips lie on the board, and what they leave in sight."""

from dataclasses import astuple

import pytest

from tests.client.scrap_racer.races import board, steps
from tests.engine.scrap_racer.position import Driver, Position, bonus
from virage_client.boards.rect import Rect
from virage_client.boards.scrap_racer import offers
from virage_client.boards.scrap_racer.controls.layout import lay_out
from virage_client.boards.scrap_racer.controls.placement import pawn_positions
from virage_client.boards.scrap_racer.controls.stop_markers import rings_and_pins
from virage_client.boards.scrap_racer.controls.tip_placement import tip_spot
from virage_client.boards.scrap_racer.controls.tray_layout import lay_out_tray
from virage_client.boards.scrap_racer.controls.trays import SHAPES
from virage_client.boards.scrap_racer.course import Course, TrackPlan
from virage_client.boards.scrap_racer.offers import Tray
from virage_client.boards.scrap_racer.queries import deciding_racer, place_of
from virage_client.i18n.texts import LANGUAGES
from virage_client.ui.theme import TOUCH_SIZE

BOARDS = [(360, 584), (640, 304), (390, 788), (844, 334), (1200, 744)]


def square(centre, side):
    return Rect.around(centre.real, centre.imag, side)


def hidden(over, left, top, width, height):
    """The share of a box that lies under another."""
    x, y, wide, high = over
    across = min(x + wide, left + width) - max(x, left)
    down = min(y + high, top + height) - max(y, top)
    return max(across, 0) * max(down, 0) / (width * height)


def placed(t, tray, view, layout):
    notes = [offer.note for offer in offers.tray_offers(t, tray, view, deciding_racer(view))]
    return lay_out_tray(layout, SHAPES[tray], notes)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", BOARDS)
def test_the_fullest_trays_need_no_scrolling_and_leave_the_buttons_in_sight(size, language):
    fullest = {
        Tray.BOOSTS: Position(Driver(boosts="nudge flip reroll")).roll(3, 3).view,
        Tray.CARDS: Position(Driver(hand="nitro turbo roll_cage harpoon toolbox")).view,
        Tray.TILES: Position("pit 2").drive(1).view,
    }
    layout = lay_out(*size, 8, replay=False)
    trays = {tray: placed(board(language).t, tray, view, layout) for tray, view in fullest.items()}
    assert not any(tray.scrolls for tray in trays.values())
    assert not any(hidden(astuple(tray.room), *astuple(layout.actions)) for tray in trays.values())
    assert not hidden(astuple(trays[Tray.BOOSTS].room), *astuple(layout.dice))


def test_in_a_roll_cage_a_double_opens_no_tray_over_the_pins_and_a_button_offers_it():
    view = Position(Driver(hand="roll_cage", boosts="flip")).play(bonus("roll_cage")).roll(3, 3).view
    assert view.stops
    assert offers.open_tray(view) is None
    assert offers.buttons(board().t, view)[-1].does is Tray.BOOSTS
    assert "double" not in [tip.id for tip in board().tips(view, ())]


@pytest.mark.parametrize("size", BOARDS)
def test_a_tip_hides_no_panel_tray_or_pin_and_unless_a_tray_is_open_no_pawn(size):
    drawer = board("fr")
    for step in steps()[::15]:
        view = step.view
        if not (tips := drawer.tips(view, step.moves)):
            continue
        layout = lay_out(*size, len(view.racers), replay=False)
        corner = complex(layout.track.left, layout.track.top)
        course = Course.fit(TrackPlan.of(view.track), layout.track.width, layout.track.height)
        tray = (asked := offers.open_tray(view)) and placed(drawer.t, asked, view, layout).area
        spot = tip_spot(layout, course, view, tips, tray)
        standing = pawn_positions(course, [place_of(racer) for racer in view.racers])
        panels = [layout.standings, layout.dashboard, layout.dice, layout.actions, tray]
        controls = [square(corner + pin, TOUCH_SIZE) for _, pin in rings_and_pins(course, view, standing)]
        assert not any(hidden(spot, *box) for box in [*controls, *map(astuple, filter(None, panels))])
        assert hidden(spot, 0, 0, *size) * size[0] * size[1] == pytest.approx(spot.width * spot.height)
        assert tray or all(hidden(spot, *square(corner + at.point, course.piece)) <= 0.25 for at in standing)
