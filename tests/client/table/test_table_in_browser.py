"""One phone at a table. Its rivals play through the API."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import SCRAP_RACER, Api, ok
from tests.support.browser import Phones
from tests.support.servers import eventually
from virage_client.app.preferences import KEY
from virage_client.ui.theme import BAR_HEIGHT

TOUCH = 44


@pytest.fixture(scope="module")
def booted_phone(browser, server):
    with Phones(browser, server.url) as phones:
        yield phones.open(player="Zoé", storage={KEY: {"automatic_moves": False}}, reduced_motion="reduce")


@pytest.fixture(scope="module")
def zoe(booted_phone, server):
    return Api(Api.at(server.url).http, booted_phone.player["token"], booted_phone.player["id"])


@pytest.fixture(scope="module")
def leo(zoe):
    return zoe.new_player("Léo")


@pytest.fixture(scope="module", autouse=True)
def neglected(zoe):
    """Its clock runs out three times while the other tests run."""
    return zoe.create(bots=["rookie"], turn_seconds=5, bot_delay_ms=0)


@pytest.fixture
def race(zoe, leo):
    """A race in which Zoé has the first roll, which can't crash."""
    while True:
        match = leo.create(SCRAP_RACER)
        if zoe.join(match)["legal_moves"]:
            break
        zoe.act(match, "resign")
    yield zoe.read(match)
    zoe.act(match, "resign")


def sit_down(phone, match):
    phone.go(f"/match/{match['id']}")
    phone.see_id("status")


def wait_for_sheets(phone, query):
    phone.until(lambda: phone.page.evaluate("location.search") == query)


def wait_until_away(player, match):
    eventually(lambda: player.read(match)["seats"][0]["away"], 90)


def dice(player, match):
    return player.read(match)["view"]["dice"]


def test_a_double_tap_on_a_lost_connection_makes_one_move_once_it_is_back(phone, race, zoe, leo):
    sit_down(phone, race)
    phone.see_id("roll")
    phone.set_offline(True)
    phone.by_id("roll").dblclick()
    phone.see("Connection lost")
    leo.act(race, "reactions", reaction="hurry")
    assert dice(zoe, race) == []

    phone.set_offline(False)
    phone.see_no("Connection lost")
    phone.tap_id("status")
    phone.see("Léo: “Step on it!”")
    eventually(lambda: dice(zoe, race))
    phone.pause(1000)
    assert len(dice(zoe, race)) == 1


def test_a_move_tapped_offline_is_sent_from_home_or_is_said_to_be_too_late(phone, race, zoe):
    def roll_offline_and_go_home():
        sit_down(phone, race)
        phone.see_id("roll")
        phone.set_offline(True)
        phone.tap_id("roll")
        phone.see("Connection lost. Your move is kept.")
        phone.tap("Menu")
        phone.tap("Home")
        phone.see("Your Scrap Racer move is kept.")

    roll_offline_and_go_home()
    phone.set_offline(False)
    phone.see("Your Scrap Racer move was sent.")
    assert len(dice(zoe, race)) == 1

    roll_offline_and_go_home()
    elsewhere = zoe.read(race)
    stopped = ok(
        zoe.send(elsewhere, next(move for move in elsewhere["legal_moves"] if move["type"] == "stop"))
    )
    phone.set_offline(False)
    phone.see("Your Scrap Racer move was not played: the match had moved on.")
    assert zoe.read(race)["version"] == stopped["version"]


def test_a_second_tab_a_reload_and_back_all_keep_the_seat(phone, race, zoe, leo, neglected):
    leo.act(race, "reactions", reaction="hello")
    sit_down(phone, race)
    other = phone.new_tab(phone.route)
    other.see("Léo: “Hello!”")
    other.tap_id("roll")
    [die] = eventually(lambda: dice(zoe, race))
    for tab in (other, phone):
        tab.page.bring_to_front()
        expect(tab.by_id("dice")).to_match_aria_snapshot(f"- text: /{die}/")
    other.check()
    other.page.close()

    phone.tap("Menu")
    phone.tap("Rules")
    phone.see("Rules: Scrap Racer")
    wait_for_sheets(phone, "?sheet=1")
    phone.back()
    phone.see_id("roll")
    phone.tap("Menu")
    phone.tap("Close")
    phone.see_id("roll")
    wait_for_sheets(phone, "")
    phone.tap("Menu")
    wait_for_sheets(phone, "?sheet=1")

    phone.reload()
    phone.see_id("roll")
    wait_until_away(zoe, neglected)  # Until then it moves about in the list that is tapped next.
    phone.back()
    phone.tap(re.compile("^Scrap Racer, Your turn, Léo"))
    phone.see_id("roll")
    assert zoe.read(race)["you"] == 1


def test_a_public_table_is_watched_with_no_hand_and_joined_with_no_code(phone, zoe, leo):
    ana = zoe.new_player("Anaïs")
    playing = ana.create(bots=["rookie"], visibility="public")
    waiting = leo.create(seats=3, visibility="public")
    phone.tap("Tables")
    phone.tap(re.compile("Watch, Anaïs and Zigbot Rookie"))
    phone.see("Watching")
    assert (phone.route, phone.ids("card-")) == (f"/match/{playing['id']}", [])

    phone.go("/tables")
    phone.tap(re.compile("2 free seats, Léo"))
    phone.tap("Take my seat")
    phone.see("Waiting for 1 player")
    phone.tap("Leave")
    phone.see("Your seat goes to whoever comes next.")
    phone.tap("Leave")
    phone.see("Quick game")
    assert zoe.read(waiting)["you"] is None


def test_bots_fill_the_table_only_once_the_host_confirms(phone, zoe):
    match = zoe.create()
    phone.go(f"/match/{match['id']}")
    phone.tap("Start with bots")
    phone.see("A bot takes the free seat")
    assert zoe.read(match)["status"] == "waiting"
    phone.tap("Start")
    phone.see_id("status")
    zoe.act(match, "resign")


def test_a_rematch_is_accepted_from_home_and_its_room_names_who_is_missing(phone, zoe, leo):
    match = leo.create(seats=3)
    ana = zoe.new_player("Anaïs")
    for player in (zoe, ana):
        player.join(match)
    for player in (zoe, ana):
        player.act(match, "resign")
    again = leo.act(match, "rematch")
    phone.tap(re.compile(r"^Mille Bornes, Rematch\?, Léo"))
    phone.see("Waiting for Anaïs")
    phone.see("Anaïs, Invited")
    assert (zoe.read(again)["you"], phone.text("Free seat").count()) == (1, 0)
    leo.act(again, "leave")
    phone.see("This table closed")


def test_a_rematch_is_declined_from_the_result_and_from_home_and_its_host_is_told(phone, zoe, leo):
    match = leo.create()
    zoe.join(match)
    zoe.act(match, "resign")
    again = leo.act(match, "rematch")
    phone.tap("Decline the rematch")
    phone.see_no("Rematch?")
    assert leo.read(again)["status"] == "abandoned"

    again = leo.act(match, "rematch")
    phone.go(f"/match/{match['id']}")
    phone.see("Unrated: not every player made a move.")
    phone.tap("Decline")
    phone.see_no("A rematch is waiting for you!")
    assert leo.read(again)["declined"] == [zoe.id]

    phone.tap("Rematch")
    phone.see("Waiting for Léo")
    leo.act(match, "decline")
    phone.see("The rematch was declined.")


def test_a_friendly_is_made_and_a_nudge_starts_the_other_players_countdown(phone, zoe, leo):
    phone.go("/new/mille-bornes")
    phone.page.get_by_role("switch", name="Friendly match").dispatch_event("click")
    phone.see("Nobody’s rating will change.")
    phone.tap("Create and invite")
    phone.see("Unrated · No clock")
    match = zoe.read({"id": phone.route.removeprefix("/match/")})
    if leo.join(match)["to_act"] == 0:
        mine = zoe.read(match)
        zoe.send(mine, next(move for move in mine["legal_moves"] if move["type"] == "discard"))
    phone.tap("Nudge")
    phone.see("Nudge Léo?")
    phone.button("Nudge").last.click()
    phone.see(re.compile(r"Time left: (2:00|1:\d\d)"))
    phone.see("Zoé nudges Léo.")
    assert leo.read(match)["seats"][1]["nudged"]
    zoe.act(match, "resign")


def test_a_wrong_code_is_explained_and_a_sloppy_one_is_taken(phone, leo):
    code = leo.create()["invite_code"]
    phone.tap("Join")
    phone.fill("Invite code", "ZZZZ ZZZZ")
    phone.tap("Find the table")
    phone.see("No table has this code.")
    phone.fill("Invite code", f" {code[:4]}-{code[4:]}".lower())
    phone.tap("Find the table")
    phone.see("Léo invites you to play Mille Bornes")


def test_a_player_who_was_away_takes_the_seat_back_from_the_bot(phone, zoe, neglected):
    wait_until_away(zoe, neglected)
    sit_down(phone, neglected)
    phone.see("A bot plays for you. Paused until you’re back.")
    phone.tap_id("status")
    phone.see(re.compile("Zoé’s bot (starts|drives|attacks|plays|lays|discards)"))
    assert phone.text(re.compile("Zoé (starts|drives|attacks|plays|lays|discards)")).count() == 0
    phone.tap("Close")
    button = phone.box(phone.button("I’m back"))
    assert button["y"] + button["height"] <= BAR_HEIGHT, "it must leave the board in sight"
    phone.tap("I’m back")
    phone.see_no("A bot plays for you")
    phone.see(re.compile(r"Time left: 0:0\d"))
    assert "came_back" in [event["type"] for event in zoe.read(neglected, after=0)["events"]]


def controls(phone):
    """Each one's name, width and height."""
    return phone.page.locator('flt-semantics[role="button"], flt-semantics[role="switch"]').evaluate_all(
        """nodes => nodes.map(node => {
            const box = node.getBoundingClientRect();
            return [node.getAttribute('aria-label') || node.textContent, box.width, box.height];
        })"""
    )


def test_every_control_has_a_name_and_room_for_a_finger(phone, zoe, leo):
    screens = {
        "/settings": "Reduced motion",
        "/new/scrap-racer": "Create and invite",
        "/join": "Find the table",
        f"/join/{leo.create()['invite_code']}": "Take my seat",
        "/tables": "Public tables",
        f"/match/{zoe.create(seats=4)['id']}": "Start with bots",
        "/": "My matches",
    }
    phone.resize(360, 2400)  # The narrowest phone, with nothing scrolled out of sight.
    for route, landmark in screens.items():
        phone.go(route)
        phone.see(landmark)
        phone.pause(300)
        found = controls(phone)
        assert len(found) > 1, route
        assert [control for control in found if not control[0] or min(control[1:]) < TOUCH - 0.5] == [], route
    phone.resize(390, 844)
