"""Hands of the classic game in Chromium, by tapping."""

import json
import re
import time

from tests.client.legibility.matches import saved_match
from tests.client.mille_bornes.test_race import press_if_there
from tests.support.api import Api
from tests.support.browser import Phones
from tests.support.servers import eventually
from virage_client.features.table.playback import DOUBLE_TAP_SECONDS
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.moves import FINISH

BUTTONS = {
    "coup_fourre": "Coup fourré!",
    "finish": "Finish",
    "play": "Play",
    "accept": "Pass",
    "discard": "Discard",
}


def tap_out_a_move(phone, player, match):
    move = next(move for kind in BUTTONS for move in match["legal_moves"] if move["type"] == kind)
    if "card" in move:
        invitation = phone.text(re.compile("Tap a raised card|Tap a card to discard"))
        eventually(lambda: invitation.count() or press_if_there(phone, "Skip ahead"))
        phone.by_id(f"card-{move['card']}-0").click(position={"x": 20, "y": 40})
    eventually(
        lambda: (
            press_if_there(phone, BUTTONS[move["type"]]) or player.read(match)["version"] > match["version"]
        )
    )


def test_at_six_seats_on_a_small_phone_a_hand_is_played_scored_and_followed_by_the_next(browser, server):
    with Phones(browser, server.url) as phones:
        phone = phones.open(player="Zoé", size=(360, 640), reduced_motion="reduce")
        zoe = Api(Api.at(server.url).http, phone.player["token"])
        match = zoe.create(GAME.id, 6, bots=["standard"] * 5, bot_delay_ms=0, options={"answer_seconds": 600})
        phone.go(f"/match/{match['id']}")
        phone.see("Zoé and your partner")

        moved_at = 0
        while (match := zoe.my_turn(match))["view"]["hand_number"] == 1:
            phone.pause(max(0, moved_at + DOUBLE_TAP_SECONDS - time.monotonic()) * 1000)
            tap_out_a_move(phone, zoe, match)
            moved_at = time.monotonic()

        phone.see("End of hand 1")
        totals = ".*".join(f" {side['total']}" for side in match["view"]["sides"])
        phone.see(re.compile(f"Total, Zoé and .*{totals}"))
        phone.tap("Next hand")
        phone.see_no("End of hand 1")
        tap_out_a_move(phone, zoe, match)
        phone.until(lambda: phone.ids("score"))
        phone.tap_id("score")
        phone.see("Hand 2 is a 700 km trip")


def test_when_the_phone_is_passed_after_a_hand_the_next_player_finds_its_score(browser, server):
    def can_finish(view, moves):
        return FINISH in moves and view.hand_number == 1 and view.seat != (view.first_seat + 1) % 6

    saved = {}
    match_id = saved_match(GAME.id, 6, can_finish, saved.__setitem__)
    with Phones(browser, server.url) as phones:
        storage = {key: json.loads(text) for key, text in saved.items()}
        phone = phones.open(f"/match/{match_id}", player="Zoé", storage=storage, reduced_motion="reduce")
        phone.tap(re.compile("^I am "))
        phone.tap("Finish")
        phone.see("Pass the")
        assert phone.ids("card-") == []
        phone.tap(re.compile("^I am "))
        phone.see("End of hand 1")
        phone.tap("Next hand")
        phone.until(lambda: len(phone.ids("card-")) == 7)
