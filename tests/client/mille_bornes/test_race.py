"""A whole race in Chromium, by tapping."""

import re
import time

from tests.support.api import Api, ok
from tests.support.browser import Phones
from tests.support.servers import VirageServer, eventually
from virage_client.features.table.playback import DOUBLE_TAP_SECONDS
from virage_client.i18n.names import BOT_NAMES

ANSWERS = ("coup_fourre", "accept")


def press_if_there(phone, name):
    """For a button that may go by itself at any moment."""
    phone.button(name).evaluate_all("buttons => buttons.forEach(button => button.click())")
    phone.pause(30)


def answer_attack(phone, player, match):
    """On a busy machine the five seconds can run out first."""
    name = "Coup fourré!" if {"type": "coup_fourre"} in match["legal_moves"] else "Take the hit"
    eventually(lambda: press_if_there(phone, name) or player.read(match)["version"] > match["version"])


def take_turn(phone, player, match):
    """Tap out a move: a card for oneself, else an attack, else a discard. Returns it."""
    move = min(match["legal_moves"], key=lambda move: ["play", "attack", "discard"].index(move["type"]))
    invitation = phone.text(re.compile("Tap a raised card|Tap a card to discard"))
    eventually(lambda: invitation.count() or press_if_there(phone, "Skip ahead"))
    # The next card covers this one's right side.
    phone.by_id(f"card-{move['card']}-0").click(position={"x": 20, "y": 40})
    phone.tap(f"Attack {BOT_NAMES[move['target']]} Rookie" if "target" in move else move["type"].capitalize())
    assert player.read(match, after=match["version"], wait=30)["version"] > match["version"]
    return move


def test_a_newcomer_plays_a_race_by_tapping_and_finds_it_after_a_restart(browser, tmp_path):
    with VirageServer(tmp_path) as server, Phones(browser, server.url) as phones:
        phone = phones.open(reduced_motion="reduce")
        phone.fill("Your name", "Zoé")
        phone.tap("Let’s go")
        phone.see("Quick game: Mille Bornes")
        zoe = Api(Api.at(server.url).http, phone.stored("identity.v1")["token"])
        # The set-up screen can't take away the bots' pause, which would triple this test's time.
        match = zoe.create(seats=4, bots=["rookie"] * 3, bot_delay_ms=0)
        phone.go(f"/match/{match['id']}")

        tapped, moved_at = [], 0
        while (match := zoe.my_turn(match))["status"] == "playing":
            phone.pause(max(0, moved_at + DOUBLE_TAP_SECONDS - time.monotonic()) * 1000)
            if match["view"]["pending_attack"]:
                answer_attack(phone, zoe, match)
            else:
                tapped.append(take_turn(phone, zoe, match))
            moved_at = time.monotonic()
        phone.see("Rematch")

        server.kill()
        server.start()
        own = [made["move"] for made in ok(zoe.get(f"/history/{match['id']}"))["moves"] if made["seat"] == 0]
        assert [move for move in own if move["type"] not in ANSWERS] == tapped != []
        phone.tap("Home")
        phone.tap("History")
        phone.tap_id(f"past-{match['id']}")
        phone.tap("Go to the end")
        phone.see(f"Zoé, {match['view']['players'][0]['distance']} km")
