"""Getting about a match of several hands, in Chromium."""

import re

from tests.client.history.played import several_hands
from tests.client.history.test_address import at
from tests.support.api import Api, ok


def test_a_replay_skips_between_hands_and_lists_them(phone, server):
    zoe = Api(Api.at(server.url).http, phone.player["token"], phone.player["id"])
    record = ok(zoe.get(f"/history/{several_hands(zoe)['id']}"))
    scored = {
        number: event["sides"]
        for number, move in enumerate(record["moves"], start=1)
        for event in move["events"]
        if event["type"] == "hand_scored"
    }
    ends = [*scored]

    def shows(hand, step):
        phone.see(f"Hand {hand}. Move {step} of {ends[-1]}")
        at(phone, f"/history/{record['id']}?step={step}&seat=0")

    phone.go(f"/history/{record['id']}")
    shows(1, 0)
    phone.tap("Go to: Hand 2")
    shows(2, ends[0] + 1)
    phone.see_no("End of hand 1")
    phone.tap("Previous move")
    shows(1, ends[0])
    phone.see("End of hand 1")
    ours, theirs = scored[ends[0]]
    phone.see(re.compile(rf"Zoé and \w+ {ours['total']}, \w+ and \w+ {theirs['total']}"))
    phone.tap("Go to: Hand 1")
    shows(1, 0)

    phone.tap_id("rounds")
    phone.see(re.compile(rf"Hand 1, Zoé and \w+ {ours['points']} points?, "))
    phone.by_id(f"round-{len(ends)}").dispatch_event("click")
    shows(len(ends), ends[-2] + 1)
    phone.tap("Go to the end")
    shows(len(ends), ends[-1])
