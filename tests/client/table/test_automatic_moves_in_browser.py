"""Scrap Racer's first die, rolled with no tap."""

import re

import pytest

from tests.support.api import SCRAP_RACER, Api
from tests.support.browser import Phones
from virage_client.app.preferences import KEY

SET_VISIBILITY = """state => {
    Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
    Object.defineProperty(document, "hidden", { value: state === "hidden", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def booted_phone(browser, server):
    seen = [f"{SCRAP_RACER}.{tip}" for tip in ("roll", "pair", "look")]
    with Phones(browser, server.url) as phones:
        yield phones.open(player="Zoé", storage={KEY: {"tips_seen": seen}}, reduced_motion="reduce")


@pytest.fixture
def zoe(phone, server):
    return Api(Api.at(server.url).http, phone.player["token"], phone.player["id"])


@pytest.fixture
def leo(zoe):
    return zoe.new_player("Léo")


def race(zoe, leo, first, **more):
    while zoe.join(match := leo.create(SCRAP_RACER, **more))["to_act"] != first.read(match)["you"]:
        zoe.act(match, "resign")
    return match


def play_until_zoes_turn(leo, match):
    """One die a turn, which can't crash."""
    while moves := (match := leo.read(match))["legal_moves"]:
        leo.send(match, next((move for move in moves if move["type"] in ("stop", "pass")), None))


def dice(player, match):
    return player.read(match)["view"]["dice"]


def toggle(phone):
    phone.page.get_by_role("switch", name=re.compile("^Automatic moves")).dispatch_event("click")


def test_the_first_die_waits_while_the_tab_is_hidden_and_is_then_rolled_and_shown(phone, zoe, leo):
    match = race(zoe, leo, first=leo)
    phone.go(f"/match/{match['id']}")
    phone.see("Léo is playing")
    phone.page.evaluate(SET_VISIBILITY, "hidden")
    play_until_zoes_turn(leo, match)
    assert zoe.read(match, after=zoe.read(match)["version"], wait=5)["view"]["dice"] == []

    phone.page.evaluate(SET_VISIBILITY, "visible")
    phone.see("Roll again, or stop?")
    [die] = dice(zoe, match)
    phone.see(re.compile(rf"Zoé \(.*\) rolls a {die}"))


def test_the_setting_is_turned_off_in_settings_and_on_again_at_the_table(phone, zoe, leo):
    phone.go("/settings")
    toggle(phone)
    phone.until(lambda: phone.stored(KEY).get("automatic_moves") is False)
    match = race(zoe, leo, first=zoe)
    phone.go(f"/match/{match['id']}")
    phone.see("Roll a die")
    phone.tap("Menu")
    toggle(phone)
    phone.until(lambda: phone.stored(KEY)["automatic_moves"])
    phone.settle()
    assert dice(zoe, match) == [], "nothing is rolled behind a sheet"
    phone.tap("Close")
    phone.see("Roll again, or stop?")
    assert len(dice(zoe, match)) == 1


def test_a_time_out_after_the_first_die_is_told_as_the_bots_move(phone, zoe, leo):
    match = race(zoe, leo, first=zoe, turn_seconds=5)
    phone.go(f"/match/{match['id']}")
    phone.see(re.compile(r"Zoé’s bot \("))
    assert "timed_out" in [event["type"] for event in zoe.read(match, after=0)["events"]]
    zoe.act(match, "resign")
