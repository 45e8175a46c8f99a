"""The app in Chromium plays over the browser's own WebSocket, and by polling where the network refuses it."""

import json

import pytest

from tests.support.api import SCRAP_RACER, Api
from tests.support.browser import Phones
from tests.support.relay import Relay
from virage_client.app.preferences import KEY


@pytest.fixture(scope="module")
def network(server):
    with Relay(server.url) as relay:
        yield relay


@pytest.fixture(scope="module")
def booted_phone(browser, network):
    with Phones(browser, network.url) as phones:
        yield phones.open(player="Zoé", storage={KEY: {"automatic_moves": False}}, reduced_motion="reduce")


@pytest.fixture
def sockets(phone):
    """The address of each WebSocket that the page opens, with the frames sent and received on it."""
    opened = []

    def record(socket):
        sent, received = [], []
        opened.append({"url": socket.url, "sent": sent, "received": received})
        socket.on("framesent", lambda text: sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: received.append(json.loads(text)))

    phone.page.on("websocket", record)
    yield opened
    phone.page.remove_listener("websocket", record)


@pytest.fixture
def zoe(phone, server):
    return Api(Api.at(server.url).http, phone.player["token"], phone.player["id"])


@pytest.fixture
def leo(zoe):
    return zoe.new_player("Léo")


@pytest.fixture
def race(zoe, leo, network):
    """A race in which Zoé has the first roll, which can't crash."""
    while not zoe.join(match := leo.create(SCRAP_RACER))["legal_moves"]:
        zoe.act(match, "resign")
    network.upgrades = "passed"
    return zoe.read(match)


def hear_from(phone, leo, race, reaction, words):
    leo.act(race, "reactions", reaction=reaction)
    phone.see(f"Léo: “{words}”")


def last_socket(sockets):
    return sockets[-1] if sockets and sockets[-1]["received"] else None


def test_moves_and_updates_are_frames_and_nothing_is_posted_or_polled(
    phone, sockets, network, race, zoe, leo
):
    phone.go(f"/match/{race['id']}")
    socket = phone.until(lambda: last_socket(sockets))
    hear_from(phone, leo, race, "hello", "Hello!")
    network.requests.clear()  # A slow page may have polled once while its socket was opening.

    phone.tap_id("roll")
    phone.until(lambda: "ack" in [frame["type"] for frame in socket["received"]])
    hear_from(phone, leo, race, "hurry", "Step on it!")

    assert [(frame["type"], frame["move"]) for frame in socket["sent"]] == [("move", {"type": "roll"})]
    assert len(zoe.read(race)["view"]["dice"]) == 1
    assert (len(sockets), network.http_play) == (1, [])
    assert "ticket=" in socket["url"]
    assert zoe.token not in socket["url"]


def test_a_page_that_wakes_replaces_its_socket_and_shows_what_it_missed(phone, sockets, network, race, leo):
    phone.go(f"/match/{race['id']}")
    phone.until(lambda: last_socket(sockets))
    network.drops_frames, network.dropped = ("up", "down"), 0
    leo.act(race, "reactions", reaction="oops")
    phone.until(lambda: network.dropped)
    network.drops_frames = ()

    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.see("Léo: “Oops!”")
    phone.until(lambda: len(sockets) > 1 and last_socket(sockets))
    assert f"after={race['version']}" in sockets[1]["url"]


def test_a_refused_socket_leaves_play_working_and_is_tried_again(phone, sockets, network, race, zoe, leo):
    network.upgrades = "refused"
    phone.go(f"/match/{race['id']}")
    phone.tap_id("roll")
    phone.until(lambda: zoe.read(race)["view"]["dice"])
    hear_from(phone, leo, race, "thanks", "Thanks!")
    phone.see_no("Connection lost")
    assert f"POST /api/v1/matches/{race['id']}/moves" in network.http_play

    network.upgrades = "passed"
    phone.until(lambda: last_socket(sockets), 90)


def test_a_move_tapped_with_no_network_is_sent_when_the_app_is_next_opened(phone, network, race, zoe):
    phone.go(f"/match/{race['id']}")
    phone.see_id("roll")
    network.cut()
    phone.tap_id("roll")
    phone.see("Your move is kept")
    phone.page.route("**/closed", lambda route: route.fulfill(body=""))
    phone.page.goto(f"{phone.url}/closed")
    network.up = True
    assert zoe.read(race)["view"]["dice"] == []

    phone.load(f"/match/{race['id']}")
    phone.see("Roll again, or stop?")
    assert len(zoe.read(race)["view"]["dice"]) == 1
