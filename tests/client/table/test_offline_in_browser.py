"""Play on the device, with the network cut."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.devices import BareHost
from virage_client.api import NewMatch
from virage_client.app import preferences
from virage_client.connection import OfflineMatches

STORE_AS_ANOTHER_TAB = """([key, newValue]) => {
    localStorage.setItem(key, newValue);
    dispatchEvent(new StorageEvent("storage", { key, newValue }));
}"""


@pytest.fixture
def cut_off(phone):
    """The app's own files still load, as they would from an installed app's cache."""
    phone.page.context.route("**/api/**", lambda route: route.abort())
    yield phone
    phone.page.context.unroute("**/api/**")


def hand(phone):
    """Once its turn's card is drawn."""
    return phone.until(lambda: len(cards := phone.ids("card-")) == 7 and sorted(cards))


def open_shared_match(phone, new, names):
    """The key under which it is stored."""
    disk = {}
    match_id = OfflineMatches(BareHost(disk=disk).storage).create(new, names)
    [(key, text)] = disk.items()
    phone.page.evaluate(STORE_AS_ANOTHER_TAB, [f"virage.{key}", text])
    phone.go(f"/match/{match_id}")
    return key


def test_a_quick_game_falls_back_on_the_device_gives_hints_and_survives_a_reload(cut_off):
    phone = cut_off
    phone.tap("Quick game: Mille Bornes")
    phone.see(re.compile("Tap a raised card|Tap a card to discard"))  # The bots may go first, and attack.
    assert phone.route.startswith("/match/local-")
    phone.tap_id("tip")
    phone.until(lambda: phone.stored("preferences.v1"))
    phone.tap("Hint")
    phone.see("Hint: ")
    cards = hand(phone)

    phone.reload()
    assert hand(phone) == cards
    assert len(phone.stored("preferences.v1")["tips_seen"]) == 1

    phone.tap("Menu")
    phone.tap("Home")
    phone.see("The server can’t be reached.")
    phone.tap(re.compile("^Mille Bornes, Your turn, On this device"))
    phone.see_id(cards[0])


def test_no_hand_shows_while_the_phone_is_passed(cut_off):
    phone = cut_off
    phone.resize(390, 1400)
    phone.tap("New match: Mille Bornes")
    phone.tap("Where: On this device")
    phone.fill("Name of player 2", "L" * 33)
    phone.tap("Start the race")
    phone.see("A name has at most 32 characters")
    phone.fill("Name of player 2", "Léo")
    phone.tap("Who starts: Seat 2")
    phone.tap("Start the race")
    phone.resize(390, 844)
    phone.tap("I am Léo")
    phone.by_id(hand(phone)[0]).click(position={"x": 20, "y": 40})  # The next card covers its right side.
    phone.tap("Discard")

    phone.see("Pass the device to Zoé")
    for name in ("I am Zoé", "Home"):
        button = phone.box(phone.button(name))
        assert button["y"] + button["height"] < 844 - 80, "the last player was tapping at the foot"
    assert "card-" not in phone.page.content()
    phone.tap("I am Zoé")
    phone.see(re.compile("Léo discards"))
    assert len(hand(phone)) == 7


def test_resign_tapped_as_a_move_plays_out_resigns_who_tapped_and_not_the_next_person(phone):
    key = open_shared_match(phone, NewMatch("mille-bornes", 3, {"first_seat": 0}), ["Zoé", "Léo", "Ana"])
    phone.tap("I am Zoé")
    phone.by_id(hand(phone)[0]).click(position={"x": 20, "y": 40})
    expect(phone.button("Discard")).to_be_enabled()
    # Both at once, since the hand-over covers the menu's button as soon as the move has played out.
    phone.button("Discard").or_(phone.button("Menu")).evaluate_all(
        "buttons => buttons.reverse().forEach(button => button.click())"
    )
    phone.until(lambda: phone.stored(key)["to_act"] == 1)
    phone.tap("Resign")
    phone.see("Resign as Zoé?")
    phone.tap("Resign")
    phone.see("Pass the device to Léo")
    assert [seat["resigned"] for seat in phone.stored(key)["seats"]] == [True, False, False]


def test_the_first_die_is_rolled_only_once_its_player_has_the_phone(phone):
    seen = {"tips_seen": [f"scrap-racer.{tip}" for tip in ("roll", "pair")]}
    phone.page.evaluate(STORE_AS_ANOTHER_TAB, [f"virage.{preferences.KEY}", json.dumps(seen)])
    key = open_shared_match(phone, NewMatch("scrap-racer", 2), ["Zoé", "Léo"])
    takes_the_phone = phone.button(re.compile("^I am "))
    expect(takes_the_phone).to_be_enabled()
    assert phone.stored(key)["steps"] == []
    takes_the_phone.click()
    phone.see("Roll again, or stop?")
    assert len(phone.stored(key)["steps"]) == 1
