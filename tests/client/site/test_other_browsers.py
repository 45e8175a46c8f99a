"""A friend's first match in WebKit, which is Safari's engine, and in Firefox."""

import time

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from tests.support.api import Api, ok
from tests.support.other_browsers import firefox, webkit
from virage_client.features.table.playback import DOUBLE_TAP_SECONDS

PREFERRED = ["play", "discard", "attack"]


@pytest.fixture(params=[webkit, firefox])
def browser(request):
    with request.param() as tab:
        yield tab


def peaceful_move(match):
    return min(match["legal_moves"], key=lambda move: PREFERRED.index(move["type"]))


def tap_out(tab, move):
    tab.see("Tap a raised card", "Tap a card to discard")
    time.sleep(DOUBLE_TAP_SECONDS)
    tab.tap(f"card-{move['card']}-0")
    tab.tap(move["type"].capitalize())


def test_a_guest_takes_a_seat_and_plays_a_match_across_a_reload(browser, server):
    tab, host = browser, Api.at(server.url).new_player("Zoé")
    match = host.create(turn_seconds=None)
    tab.load(f"{server.url}/join/{match['invite_code']}")
    assert tab.driver.find_element(By.TAG_NAME, "h1").text == "Zoé invites you to play Mille Bornes"
    tab.driver.find_element(By.ID, "guest").send_keys("Max", Keys.ENTER)
    tab.wait_until_ready()
    tab.until(lambda: host.read(match)["status"] == "playing")
    token = tab.driver.execute_script("return JSON.parse(localStorage['virage.identity.v1']).token")
    guest = Api(host.http, token)

    tapped = []
    while (match := guest.read(match))["status"] == "playing":
        if not match["legal_moves"]:
            ok(host.send(turn := host.read(match), peaceful_move(turn)))
            continue
        tapped.append(peaceful_move(match))
        tap_out(tab, tapped[-1])
        assert guest.read(match, after=match["version"], wait=30)["version"] > match["version"]
        if len(tapped) == 3:
            assert tab.faults() == []
            tab.load(tab.driver.current_url)
            tab.wait_until_ready()

    tab.see("Rematch")
    record = tab.until(lambda: (answer := guest.get(f"/history/{match['id']}")).is_success and answer.json())
    assert [made["move"] for made in record["moves"] if made["seat"] == 1] == tapped
    assert tab.faults() == []
