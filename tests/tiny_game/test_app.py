"""Tiny Race in the real app, in Chromium: on the real server, and on the device."""

import re

import pytest

from tests.support.api import ok
from tests.support.browser import Phones, chromium
from tests.support.servers import eventually
from tests.tiny_game.app import add_to_downloaded_app
from tests.tiny_game.registration import TINY_RACE
from tests.tiny_game.upgraded import NAMES, upgraded_server


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    with upgraded_server(tmp_path_factory.mktemp("tiny")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def partners(browser, upgraded):
    """The phones of seats 0 and 2."""
    with Phones(browser, upgraded.url, add_to_downloaded_app) as phones:
        seated = [(upgraded.players[seat], NAMES[seat]) for seat in (0, 2)]
        yield [
            phones.open(player={"id": api.id, "name": name, "token": api.token}, reduced_motion="reduce")
            for api, name in seated
        ]


@pytest.fixture
def phone(partners):
    """The first partner's, back on the home screen."""
    phone = partners[0]
    phone.go("/")
    phone.see("Quick game")
    yield phone
    phone.check()


def step_once(player, match):
    ok(player.send(player.my_turn(match), {"type": "play", "steps": 1}))


def test_both_partners_win_a_match_on_version_1_and_find_it_in_the_history(partners, upgraded):
    (zoe, lea), (api, max_, _, tom), match = partners, upgraded.players, upgraded.playing
    for phone in partners:
        phone.go(f"/match/{match['id']}")
    for phone, rival in ((zoe, max_), (lea, tom)):
        phone.tap("Step 3")  # Version 2 has no such move.
        step_once(rival, match)
    zoe.see("Max and Tom: 2 of 7")
    zoe.tap("Step 1")

    for phone in partners:
        phone.see("You win!")
        for line in ("1st, Zoé, 7 points", "1st, Léa, 7 points", "2nd, Max, 2 points"):
            phone.see(line)

    eventually(lambda: ok(api.get("/history"))["items"])
    zoe.go("/history")
    zoe.tap(re.compile(r"^Tiny Race, Won.*1st\sZoé and Léa \(7\spoints\) · 2nd\sMax and Tom"))
    zoe.tap("Next move")
    zoe.see("Zoé moves to 3.")
    assert zoe.button("Analysis").count() == 0
    zoe.tap("Result and proof of fair play")
    zoe.see("Zoé and Léa win")
    zoe.see("2nd, Tom, 2 points")
    zoe.tap("Check it here")
    zoe.see("all 5 moves replay to the same result")

    lea.go(f"/players/{lea.player['id']}")
    lea.see("1 win · 0 draws · 0 losses")


def test_an_invitation_to_a_match_on_version_1_is_taken_with_a_pawn(phone, upgraded):
    phone.go(f"/join/{upgraded.waiting['invite_code']}")
    phone.tap("Snail")
    phone.until(lambda: phone.button("Snail").get_attribute("aria-current") == "true")
    phone.tap("Take my seat")
    phone.see("Max is playing")

    assert upgraded.players[1].read(upgraded.waiting)["seats"][1]["picks"] == ["snail"]


def test_the_form_offers_the_games_own_table_sizes_and_bots_and_the_room_shows_teams(phone):
    phone.go(f"/new/{TINY_RACE}")
    phone.tap("Seats: more")
    phone.see("Player 4")  # From 2 straight to 4.
    phone.see("Player 3, your partner")
    assert phone.button(re.compile("^Player 2, with player 4: ")).count() == 2
    assert phone.text("Options").count() == 0

    phone.tap("Create and invite")
    phone.see("Zoé, You, Host, Team 1")
    phone.see("Waiting for 3 players")


def test_a_game_without_pieces_is_played_offline_to_its_end(phone):
    phone.set_offline(True)
    phone.go("/new/plain-race")
    phone.tap("Where: On this device")
    phone.tap("Player 2: Reckless")
    phone.see_no("Name of player 2")
    assert phone.text("Your piece").count() == 0
    phone.tap("Start the race")
    phone.see_id("status")
    assert phone.route.startswith("/match/local-")

    def step_until_over():
        steps = phone.button(re.compile("^Step"))
        if steps.count():
            steps.last.click()
            phone.pause(350)  # A second move within 0.3 s is taken for a double tap.
        return phone.text(re.compile("^1st, .*, 20 points")).count()

    phone.until(step_until_over, 120)
    phone.see("The winners reached the goal.")
    phone.set_offline(False)
