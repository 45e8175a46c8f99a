"""A whole race in Chromium, by tapping."""

import re

from tests.support.api import Api, ok
from tests.support.browser import Phones
from tests.support.servers import VirageServer

PLAY = re.compile("^(Play|Attack .*)$")


def decide(phone, match):
    """Tap out one of the match's legal moves: a card for oneself, else an attack, else a discard."""
    moves = match["legal_moves"]
    if match["view"]["pending_attack"]:
        phone.tap("Coup fourré!" if {"type": "coup_fourre"} in moves else "Take the hit")
        return
    plays = [move for move in moves if move["type"] != "discard"]
    card = max(plays or moves, key=lambda move: move["type"] == "play")["card"]
    phone.see("tap a card to discard" if not plays else "Tap a raised card")
    # The next card covers this one's right side.
    phone.by_id(f"card-{card}-0").click(position={"x": 20, "y": 40})
    phone.tap(PLAY if plays else "Discard")


def test_a_newcomer_plays_a_race_by_tapping_and_finds_it_after_a_restart(browser, tmp_path):
    with VirageServer(tmp_path) as server, Phones(browser, server.url) as phones:
        phone = phones.open(reduced_motion="reduce")
        phone.fill("Your name", "Zoé")
        phone.tap("Let’s go")
        phone.see("Quick game: Mille Bornes")
        zoe = Api(Api.at(server.url).http, phone.stored("identity.v1")["token"])
        # The set-up screen has no way to take away the bots' pause, which would triple this test's time.
        match = zoe.create(seats=4, bots=["rookie"] * 3, bot_delay_ms=0)
        phone.go(f"/match/{match['id']}")

        decisions = 0
        while (match := zoe.my_turn(match))["status"] == "playing":
            decide(phone, match)
            zoe.read(match, after=match["version"], wait=20)
            decisions += 1
        phone.see("Rematch")
        own = [move for move in ok(zoe.get(f"/history/{match['id']}"))["moves"] if move["seat"] == 0]
        assert len(own) == decisions >= 5
        assert {move["by"] for move in own} == {"player"}

        server.kill()
        server.start()
        phone.tap("Home")
        phone.tap("History")
        phone.tap_id(f"past-{match['id']}")
        phone.tap("Go to the end")
        phone.see(f"Zoé, {match['view']['players'][0]['distance']} km")
