"""Opening and closing the trays, on the smallest phone. The legibility walk reads their words."""

import json

import pytest

from tests.client.legibility.matches import saved_match
from tests.client.legibility.stops import at_the_pit, can_mend, double_with_roll_cage
from tests.support.api import SCRAP_RACER
from tests.support.browser import Phones

DECISIONS = (double_with_roll_cage, can_mend, at_the_pit)
UPRIGHT, SIDEWAYS = (360, 640), (640, 360)


@pytest.fixture(scope="module")
def reach(browser, server):
    """Takes one phone to a race on the device that waits at one of `DECISIONS`."""
    saved = {}
    races = {suits: saved_match(SCRAP_RACER, 3, suits, saved.__setitem__, bots=2) for suits in DECISIONS}
    storage = {key: json.loads(text) for key, text in saved.items()}
    with Phones(browser, server.url) as phones:
        phone = phones.open(player="Zoé", storage=storage, locale="fr-FR", reduced_motion="reduce")

        def at(decision, size):
            phone.resize(*size)
            phone.go(f"/match/{races[decision]}")
            return phone

        yield at


def wait_until_closed(phone):
    phone.until(lambda: not phone.ids("tray"))


def test_in_a_roll_cage_the_pins_are_free_and_the_boosts_open_and_close(reach):
    phone = reach(double_with_roll_cage, UPRIGHT)
    phone.see_id("stop-track")
    assert not phone.ids("tray")
    route = phone.route
    for close in (lambda: phone.tap("Fermer"), phone.back):
        phone.tap_id("mend")
        phone.see_id("tray")
        close()
        wait_until_closed(phone)
        phone.settle()
    assert phone.route == route
    phone.tap_id("stop-track")
    phone.until(lambda: not phone.ids("mend"))


def test_the_boosts_that_a_double_opens_can_be_closed_and_opened_again(reach):
    phone = reach(can_mend, SIDEWAYS)
    phone.see_id("crash")
    phone.tap("Fermer")
    wait_until_closed(phone)
    phone.tap_id("boosts")
    phone.see_id("tray")


def test_the_pits_tiles_are_all_in_sight_and_make_way_for_the_standings(reach):
    phone = reach(at_the_pit, SIDEWAYS)
    phone.see_id("tiles")
    phone.tap("Fermer")
    wait_until_closed(phone)
    phone.tap_id("tiles")
    phone.see_id("tray")
    tray = phone.box(phone.by_id("tray"))
    boxes = [phone.box(phone.by_id(tile)) for tile in phone.ids("tile-")]
    assert len(boxes) >= 6
    assert all(box["height"] >= 52 and box["y"] + box["height"] < tray["y"] + tray["height"] for box in boxes)
    phone.tap_id("pass")
    wait_until_closed(phone)
