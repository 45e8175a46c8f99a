"""The address holds the place, in Chromium: through links, reloads and Back."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.history.played import race_with_bots, walkover
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, everyone_moves, ok
from tests.support.browser import PHONE
from virage_client.ui.theme import BAR_HEIGHT, TOUCH_SIZE

PAGE = 20


@pytest.fixture(scope="module")
def zoe(booted_phone, server):
    return Api(Api.at(server.url).http, booted_phone.player["token"], booted_phone.player["id"])


@pytest.fixture(scope="module")
def race(zoe):
    """The record of Zoé's only match against bots. She has also beaten Max a page of times, once at Scrap Racer."""
    record = ok(zoe.get(f"/history/{race_with_bots(zoe, MILLE_BORNES)['id']}"))
    rival = zoe.new_player("Max")
    dice = rival.join(zoe.create(SCRAP_RACER))
    everyone_moves([zoe, rival], dice)
    rival.act(dice, "resign")
    for _ in range(PAGE - 1):
        walkover(zoe, rival)
    return record


def at(phone, address):
    phone.until(lambda: phone.page.evaluate("location.pathname + location.search") == address)


def listed(phone, count):
    phone.until(lambda: len(phone.ids("past-")) == count)


def test_a_reload_and_a_link_keep_a_replays_step_and_seat(phone, race):
    replay, last = f"/history/{race['id']}", len(race["moves"])
    phone.go(replay)
    for step in (1, 2, 3):
        phone.tap("Next move")
        phone.see(f"Move {step} of {last}")
    phone.tap("Point of view: Zoé")
    phone.tap("Zigbot Rookie")
    at(phone, f"{replay}?step=3&seat=1")
    phone.tap("Result and proof of fair play")
    at(phone, f"{replay}?step=3&seat=1&sheet=1")

    phone.reload()
    phone.see(f"Move 3 of {last}")
    phone.see("Point of view: Zigbot Rookie")
    phone.tap("Previous move")
    at(phone, f"{replay}?step=2&seat=1")
    phone.back()
    at(phone, "/")

    phone.go(f"{replay}?step=99999&seat=7")
    phone.see(f"Move {last} of {last}")
    at(phone, f"{replay}?step={last}&seat=0")
    phone.go(f"{replay}?step=5&seat=all")
    phone.see(f"Move 5 of {last}")
    phone.see("Point of view: All hands")


def test_a_replay_on_a_small_phone_on_its_side_keeps_its_place_and_its_targets_a_finger_wide(phone, race):
    phone.go(f"/history/{race['id']}?step=9")
    phone.see("Move 9 of")
    phone.resize(640, 360)
    try:
        phone.until(lambda: phone.box(phone.button("Point of view: Zoé"))["y"] < BAR_HEIGHT)
        phone.see("Move 9 of")
        phone.settle()
        boxes = [phone.box(button) for button in phone.page.get_by_role("button").all()]
        assert min(round(box[side]) for box in boxes for side in ("width", "height")) >= TOUCH_SIZE
    finally:
        phone.resize(*PHONE)


def test_a_seat_in_the_address_shows_no_hand_of_a_match_under_way(phone, zoe):
    host = zoe.new_player("Ana")
    match = zoe.new_player("Ben").join(host.create())
    phone.go(f"/history/{match['id']}?step=0&seat=0")
    phone.see("It may still be under way.")
    phone.go(f"/match/{match['id']}")
    phone.see("Ben")
    phone.settle()
    as_spectator = phone.tree()
    phone.go("/")
    phone.see_no("Ben")
    phone.go(f"/match/{match['id']}?seat=0")
    phone.until(lambda: phone.tree() == as_spectator)


def test_back_finds_a_list_with_its_pages_and_scrolled_as_it_was(phone, race):
    oldest = phone.by_id(f"past-{race['id']}")
    phone.tap("History")
    listed(phone, PAGE)
    phone.button("Earlier matches").dispatch_event("click")
    listed(phone, PAGE + 1)
    phone.page.mouse.move(200, 400)
    phone.page.mouse.wheel(0, 9000)
    phone.until(lambda: phone.box(oldest)["y"] < 700)
    phone.settle()
    top = phone.box(oldest)["y"]

    for go_back in (phone.back, lambda: phone.tap("Back")):
        oldest.click()
        phone.tap("Next move")
        phone.see("Move 1 of")
        go_back()
        listed(phone, PAGE + 1)
        phone.until(lambda: abs(phone.box(oldest)["y"] - top) < 1)


def test_history_filters_by_bot_and_back_undoes_no_filter(phone, race):
    phone.tap("History")
    listed(phone, PAGE)
    phone.tap("Filters")
    phone.tap("Opponent: Rookie bot")
    phone.tap("Game: Mille Bornes")
    phone.tap("Show matches")
    phone.until(lambda: phone.ids("past-") == [f"past-{race['id']}"])
    phone.tap("Remove the filter: Mille Bornes")
    at(phone, "/history?opponent=rookie")
    phone.tap("Statistics")
    phone.button(re.compile("^Standard bot: ")).dispatch_event("click")
    phone.see("Remove the filter: Against Standard bot")
    listed(phone, 1)
    phone.back()
    phone.see("Head to head")
    phone.back()
    phone.see("Remove the filter: Against Rookie bot")
    phone.back()
    at(phone, "/")


def test_a_filter_that_names_nobody_says_so_and_can_be_cleared(phone, race):
    phone.go("/history?player=no%20one")
    phone.see("This player doesn’t exist")
    phone.tap("Clear filters")
    listed(phone, PAGE)


def test_a_ranking_opens_the_statistics_of_its_own_game(phone, zoe, race):
    phone.go(f"/leaderboards/{MILLE_BORNES}")
    phone.tap("Scrap Racer")
    phone.by_id(f"leader-{zoe.id}").dispatch_event("click")
    phone.see(re.compile(r"Matches, 1\b"))
    at(phone, f"/players/{zoe.id}?game={SCRAP_RACER}")
    phone.tap("Mille Bornes")
    phone.see(f"Matches, {PAGE}")
    phone.back()
    at(phone, f"/leaderboards/{SCRAP_RACER}")
    phone.back()
    at(phone, "/")


def test_the_pages_language_follows_the_apps(phone):
    page = phone.page.locator("html")
    phone.go("/settings")
    expect(page).to_have_attribute("lang", "en")
    phone.tap("Language: Français")
    expect(page).to_have_attribute("lang", "fr")
    phone.tap("Langue: English")
    expect(page).to_have_attribute("lang", "en")
