"""One phone on the screens before and after a match. Its friends act through the API."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.api import Api, ok
from virage_client.features.lobby import invitation_draft

CLASSIC = "mille-bornes-classic"
STORE_AS_THE_PLAIN_PAGE = """([key, newValue]) => {
    localStorage.setItem(key, newValue);
    dispatchEvent(new StorageEvent("storage", { key, newValue }));
}"""


@pytest.fixture
def zoe(booted_phone, server):
    """The phone's player, whose matches end with the test."""
    player = Api(Api.at(server.url).http, booted_phone.player["token"], booted_phone.player["id"])
    yield player
    for match in my_matches(player):
        player.act(match, "leave" if match["status"] == "waiting" else "resign")


@pytest.fixture(scope="module")
def leo(server):
    return Api.at(server.url).new_player("Léo")


def my_matches(player):
    matches = ok(player.get("/matches"))["items"]
    return [match for match in matches if not match["seats"][match["you"]]["resigned"]]


@contextmanager
def routed(phone, pattern, handler):
    phone.page.context.route(pattern, handler)
    try:
        yield
    finally:
        phone.page.context.unroute(pattern)


def lose_answers(count):
    answers = []

    def handler(route):
        answers.append(route.fetch())
        route.abort() if len(answers) <= count else route.fulfill(response=answers[-1])

    return handler


def draft(table, name):
    return {"code": table["invite_code"], "name": name}


def store_draft(phone, value):
    phone.page.evaluate(STORE_AS_THE_PLAIN_PAGE, [f"virage.{invitation_draft.KEY}", json.dumps(value)])


def test_a_form_whose_answer_is_lost_makes_one_match_with_the_seats_that_it_shows(phone, zoe, leo):
    phone.go("/new/mille-bornes")
    phone.tap("Seats: more")
    for name in ("Player 2: Expert bot", "Who starts: Seat 3"):
        phone.button(name).dispatch_event("click")
    with routed(phone, "**/api/v1/matches", lose_answers(2)):
        phone.tap("Create and invite")
        phone.see("The server can’t be reached. Check your connection.")
        phone.tap("Create and invite")
        phone.see("Waiting for 1 player")
    [table] = my_matches(zoe)
    match = leo.join(zoe.read(table))
    assert [seat["name"] or seat["bot"] for seat in match["seats"]] == ["Zoé", "expert", "Léo"]
    assert match["to_act"] == 2


def test_a_quick_game_whose_answer_is_lost_is_one_online_match(phone, zoe):
    with routed(phone, "**/api/v1/matches", lose_answers(1)):
        phone.tap("Quick game: Mille Bornes")
        phone.see_id("status")
    assert [f"/match/{match['id']}" for match in my_matches(zoe)] == [phone.route]


def test_the_result_follows_each_rematch_and_can_always_offer_another(phone, zoe, leo):
    match = leo.create()
    zoe.act(zoe.join(match), "resign")
    phone.go(f"/match/{match['id']}")
    offer = leo.act(match, "rematch")
    phone.see("A rematch is waiting for you!")
    leo.act(offer, "leave")
    phone.see("The rematch was called off.")
    offer = leo.act(match, "rematch")
    phone.see("A rematch is waiting for you!")
    leo.act(offer, "start")
    phone.see("The rematch started without you.")
    leo.act(offer, "resign")
    phone.see("The rematch is over.")
    assert phone.button("Decline").count() == 0
    phone.tap("Rematch")
    phone.see("Waiting for Léo")


def test_an_invitation_follows_its_table_to_the_end(phone, leo):
    table = leo.create(seats=3)
    route = f"/join/{table['invite_code']}"
    phone.go(route)
    phone.see("Léo invites you")
    anais = leo.new_player("Anaïs")
    anais.join(table)
    phone.see("Anaïs")
    leo.act(table, "start")
    phone.see("This race has started without you")
    for player in (leo, anais):
        player.act(table, "resign")
    phone.see("This match is over.")

    phone.go("/join")
    phone.fill("Invite code", table["invite_code"])
    phone.tap("Find the table")
    phone.tap("See the result")
    phone.see("Replay")

    closed = leo.act(leo.create(), "leave")
    phone.tap("Home")
    phone.see("Quick game")
    phone.go(f"/join/{closed['invite_code']}")
    phone.see("This table has closed.")


def test_a_waiting_rooms_address_leads_to_a_seat(phone, zoe, leo):
    match = leo.create()
    phone.go(f"/match/{match['id']}")
    phone.see("ask Léo for the invite code")
    phone.fill("Invite code", match["invite_code"])
    phone.tap("Find the table")
    phone.tap("Take my seat")
    phone.see_id("status")

    for table in (leo.act(zoe.act(match, "resign"), "rematch"), leo.create(visibility="public")):
        phone.go(f"/match/{table['id']}")
        phone.tap("Take my seat")
        phone.see("Send a reaction")
        assert zoe.read(table)["you"] == 1


def test_my_matches_names_the_turn_runs_its_clock_and_stays_with_no_network(phone, zoe, leo):
    zoe.join(leo.create(turn_seconds=59, options={"first_seat": 0}))
    row = re.compile(r"Mille Bornes, Léo’s turn · Time left: (\d+)")

    def seconds_left():
        return int(phone.until(lambda: row.search(phone.tree()))[1])

    seconds_left()
    with routed(phone, "**/api/**", lambda route: route.abort()):
        phone.page.evaluate("dispatchEvent(new Event('offline'))")
        phone.see("Online matches are shown as they last stood.")
        at_first = seconds_left()
        phone.until(lambda: seconds_left() < at_first)
        phone.tap("New match: Mille Bornes")
        phone.see("No network needed.")
        phone.tap("Where: Online")
        phone.see("Each on their own device.")


def test_a_player_who_joined_on_the_plain_page_is_seated_under_their_own_name(phone, zoe, leo):
    table = leo.create()
    store_draft(phone, draft(table, "Someone else"))
    phone.go(f"/join/{table['invite_code']}")
    phone.see_id("status")
    assert (zoe.read(table)["seats"][1]["name"], phone.stored(invitation_draft.KEY)) == ("Zoé", None)


def test_a_name_from_the_plain_page_is_offered_again_if_refused_and_else_seated(phones, leo):
    table, too_long = leo.create(), "A" * 33
    storage = {invitation_draft.KEY: draft(table, too_long)}
    guest = phones.open(f"/join/{table['invite_code']}", storage=storage, reduced_motion="reduce")
    guest.see("A name has at most 32 characters")
    field = guest.page.get_by_role("textbox", name="Your name")
    field.click()  # Flutter tells the page a field's text only while it has the focus.
    expect(field).to_have_value(too_long)

    store_draft(guest, draft(table, "Anaïs"))
    guest.see_id("status")
    assert [seat["name"] for seat in leo.read(table)["seats"]] == ["Léo", "Anaïs"]
    assert guest.stored(invitation_draft.KEY) is None


def test_a_guest_chooses_a_partner_before_sitting_and_then_changes_teams(phone, zoe, leo):
    table = leo.create(CLASSIC, 6)
    store_draft(phone, draft(table, "Zoé"))
    phone.go(f"/join/{table['invite_code']}")
    phone.tap("Choose your partner: Léo")
    phone.until(lambda: phone.button("Choose your partner: Léo").get_attribute("aria-current") == "true")
    assert my_matches(zoe) == []
    phone.tap("Take my seat")
    phone.see("Léo, Partner, Host, Team 1")
    assert zoe.read(table)["you"] == 3

    phone.tap_id("sit-2")
    phone.see("Zoé, You, Team 3")
    phone.tap("Sit here, Team 1, with Léo")
    phone.see("Zoé, You, Team 1")


def test_the_last_guest_has_no_choice_and_is_seated_at_once(phone, zoe, leo):
    table = leo.create(CLASSIC, 4, bots=["rookie"] * 2, bot_seats=[1, 3])
    store_draft(phone, draft(table, "Zoé"))
    phone.go(f"/join/{table['invite_code']}")
    phone.see_id("status")
    assert zoe.read(table)["you"] == 2


def test_a_rematch_s_link_gives_a_guest_their_old_partner(phone, zoe, leo):
    others = [leo.new_player(name) for name in ("Sam", "Inès")]
    match = leo.create(CLASSIC, 4)
    for player in (*others, zoe):
        player.join(match)
    for player in (leo, others[1]):
        player.act(match, "resign")
    phone.go(f"/join/{leo.act(match, 'rematch')['invite_code']}")
    phone.tap("Take my seat")
    phone.see("Sam, Invited, Team 2")
    phone.see("Zoé, You, Team 2")
