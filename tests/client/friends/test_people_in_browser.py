"""One phone among other people, who act through the API: friends, invitations, pairing, seats and scores."""

import re

import pytest

from tests.client.history.played import walkover
from tests.client.lobby.test_lobby_in_browser import my_matches, routed
from tests.client.table.test_automatic_moves_in_browser import SET_VISIBILITY
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, ok
from virage_client.features.lobby import pairing_wish


@pytest.fixture
def zoe(booted_phone, server):
    """The phone's player, whose matches and friendships end with the test."""
    player = Api(Api.at(server.url).http, booted_phone.player["token"], booted_phone.player["id"])
    yield player
    for match in my_matches(player):
        player.act(match, "leave" if match["status"] == "waiting" else "resign")
    for friend_id in relations(player):
        player.request("DELETE", f"/players/me/friends/{friend_id}")


def relations(player):
    return {each["id"]: each["status"] for each in ok(player.get("/players/me/friends"))["items"]}


def ask(player, other):
    ok(player.request("PUT", f"/players/me/friends/{other.id}"))


def new_friend(player, name):
    friend = player.new_player(name)
    ask(player, friend)
    ask(friend, player)
    return friend


def tag(player):
    return ok(player.get("/players/me"))["tag"]


def test_requests_show_on_the_home_screen_and_are_answered_among_friends(phone, zoe):
    phone.tap("Friends")
    phone.see("No friends yet.")
    phone.tap("Back")
    ana, other_ana = zoe.new_player("Ana"), zoe.new_player("Аnа")
    for asker in (ana, other_ana):
        ask(asker, zoe)
    phone.tap("Friends: 2 requests")
    phone.tap(f"Refuse Аnа #{tag(other_ana)}’s request")
    phone.see_no("#")
    with ana.http.stream("GET", "/players/me/stream", headers=ana.headers):
        phone.tap("Accept Ana as a friend")
        phone.see("Ana, Here now")
    assert relations(zoe) == {ana.id: "friend"}

    phone.tap("Invite them to: Scrap Racer")
    phone.tap("Invite Ana")
    phone.see("Waiting for Ana")
    [offer] = ok(ana.get("/matches", scope="offered"))["items"]
    assert (offer["game"], offer["invited_by"]) == (SCRAP_RACER, zoe.id)


def test_an_opponent_is_added_from_the_result_and_is_then_removed_and_blocked_on_their_page(phone, zoe):
    leo = zoe.new_player("Léo")
    phone.go(f"/match/{walkover(leo, zoe)['id']}")
    phone.tap("Add Léo as a friend")
    phone.see("You have asked Léo to be your friend.")
    phone.go("/friends")
    phone.tap("Withdraw the request to Léo")
    phone.tap("Add Léo as a friend")
    phone.see("Waiting for an answer")
    ask(leo, zoe)
    phone.tap("Léo, Not here")

    for verb, question in (("Remove", "Remove Léo from your friends?"), ("Block", "Block Léo?")):
        phone.tap(verb)
        phone.see(question)
        phone.tap(verb)
        phone.see_no("You and Léo are friends.")
    phone.see("You have blocked Léo.")
    assert relations(leo) == {}
    phone.go("/friends")
    phone.tap("Unblock Léo")
    phone.see_no("Blocked")
    phone.go(f"/players/{zoe.id}")
    phone.see(f"Your tag is #{tag(zoe)}.")
    assert phone.button("Block").count() == 0


def test_invitations_arrive_on_the_home_screen_and_are_answered_there_or_at_their_table(phone, zoe):
    host = zoe.new_player("Anaïs")
    refused = host.create(seats=3, invite=[zoe.id])
    phone.see("Anaïs invites you")
    phone.tap("Decline the invitation: Mille Bornes")
    phone.see_no("Anaïs invites you")
    assert host.read(refused)["declined"] == [zoe.id]

    host.create(invite=[zoe.id])
    phone.tap("Accept the invitation: Mille Bornes")
    phone.see_id("status")

    refused, accepted = (host.create(SCRAP_RACER, 3, invite=[zoe.id]) for _ in range(2))
    phone.go(f"/match/{refused['id']}")
    phone.tap("Decline")
    phone.see("Quick game")
    assert host.read(refused)["declined"] == [zoe.id]
    phone.go(f"/match/{accepted['id']}")
    phone.see("Anaïs invites you to play Scrap Racer")
    phone.tap("Drifter")
    phone.tap("Take my seat")
    phone.see("Zoé, You")
    assert host.read(accepted)["seats"][1]["picks"] == ["drifter"]


def test_the_home_screen_is_read_now_and_then_where_there_is_no_stream(phone, zoe):
    refusals = []
    with routed(phone, "**/players/me/stream*", lambda route: refusals.append(route.fulfill(status=404))):
        phone.page.evaluate("dispatchEvent(new Event('online'))")
        phone.until(lambda: refusals)
        phone.pause(2000)  # Past the read that follows the refusal.
        zoe.new_player("Basile").create(invite=[zoe.id])
        phone.tap("Decline the invitation: Mille Bornes")
        phone.see_no("Basile invites you")


def test_a_hidden_home_screen_drops_its_stream_and_catches_up_once_shown(phone, zoe):
    def is_stream(request):
        return "/players/me/stream" in request.url

    with phone.page.expect_response(is_stream) as opened:
        phone.page.evaluate("dispatchEvent(new Event('online'))")
    with phone.page.expect_event("requestfailed", lambda request: request == opened.value.request):
        phone.page.evaluate(SET_VISIBILITY, "hidden")
    zoe.new_player("Camille").create(invite=[zoe.id])
    phone.page.evaluate(SET_VISIBILITY, "visible")
    phone.tap("Decline the invitation: Mille Bornes")
    phone.see_no("Camille invites you")


def test_the_host_invites_friends_and_frees_seats(phone, zoe):
    max_, lou = new_friend(zoe, "Max"), new_friend(zoe, "Lou")
    table = zoe.create(seats=4, bots=["expert"])
    phone.go(f"/match/{table['id']}")
    for name in ("Lou", "Max"):
        phone.tap(f"Invite {name}")
        phone.see(f"{name}, Invited")
    lou.act(table, "decline")
    max_.act(table, "join")
    phone.see("Lou declined the invitation.")
    for name in ("Max", "Vifbot Expert"):
        phone.until(phone.button(f"Free {name}’s seat").count)
        phone.button(f"Free {name}’s seat").dispatch_event("click")
        phone.tap("Free the seat")
        phone.see_no("Free the seat")
    phone.see("Waiting for 3 players")
    assert phone.button("Invite Max").count() == 0


def test_a_seats_button_still_works_once_friends_have_loaded_above_it(phone, zoe):
    new_friend(zoe, "Noa")
    held = []
    with routed(phone, "**/players/me/friends*", lambda route: held.append(route)):  # Its end lets them go.
        phone.go(f"/match/{zoe.create(seats=3, bots=['expert'])['id']}")
        free = phone.button("Free Klaxbot Expert’s seat").element_handle()
        phone.until(lambda: held)
        assert phone.button("Invite Noa").count() == 0

    phone.until(phone.button("Invite Noa").count)
    free.dispatch_event("click")
    phone.see("Free the seat")


def test_a_player_whose_seat_is_freed_is_told_at_the_table_or_at_home(phone, zoe):
    host = zoe.new_player("Hugo")
    at_home, at_table = (zoe.join(host.create(game, 3)) for game in (SCRAP_RACER, MILLE_BORNES))
    phone.see("Scrap Racer, 1 free seat")
    ok(host.request("DELETE", f"/matches/{at_home['id']}/seats/1"))
    phone.see("The host needed your seat at the Scrap Racer table.")
    phone.go(f"/match/{at_table['id']}")
    phone.see("Zoé, You")
    ok(host.request("DELETE", f"/matches/{at_table['id']}/seats/1"))
    phone.see("The host needed your seat at the Mille Bornes table.")


def test_one_tap_seats_the_player_with_a_stranger_and_going_back_gives_the_seat_up(phone, zoe):
    find = re.compile("^Find opponents, Mille.Bornes · 2.players · 30")
    phone.tap(find)
    phone.see("Looking for an opponent…")
    phone.back()
    phone.until(lambda: not my_matches(zoe))
    phone.see_no("My matches")
    phone.tap(find)
    phone.see("Looking for an opponent…")
    ok(zoe.new_player("Sam").post("/pairings", game=MILLE_BORNES, seats=2, turn_seconds=30))
    phone.see_id("status")


def test_pairing_remembers_its_table_and_offers_bots_after_a_wait(phone, zoe):
    phone.tap("Change the game, the seats or the clock")
    phone.tap("Seats: more")
    phone.until(lambda: phone.stored(pairing_wish.KEY))
    phone.tap("Find opponents")
    phone.see("Looking for 2 opponents…")
    phone.tap("Change the game, the seats or the clock")
    phone.tap("Time for each move: 1 day")
    phone.until(lambda: phone.stored(pairing_wish.KEY)["turn_seconds"] == 86_400)
    assert my_matches(zoe) == []
    phone.tap("Find opponents")
    phone.see("your seat is kept")
    phone.tap("Start with bots")
    phone.see("Klaxbot")
    [match] = my_matches(zoe)
    assert (len(match["seats"]), match["turn_seconds"]) == (3, 86_400)


def test_rematches_keep_a_running_score_between_namesakes(phone, zoe):
    other = zoe.new_player("zoe")
    mine, theirs = f"Zoé #{tag(zoe)}", f"zoe #{tag(other)}"
    phone.go(f"/match/{(first := walkover(zoe, other))['id']}")
    phone.see(f"1st, {mine}")
    phone.tap("Rematch")
    phone.see(f"Wins after 1 match. {mine}: 1 · {theirs}: 0")
    other.act(other.act(first, "rematch"), "resign")
    phone.see(f"Wins after 2 matches. {mine}: 2 · {theirs}: 0")
    for route in ("/history", f"/players/{zoe.id}"):
        phone.go(route)
        phone.see_no("Wins after")
        phone.see(theirs)
