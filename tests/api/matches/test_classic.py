"""Classic Mille Bornes over HTTP: partners, whole matches, and what a question must not give away."""

import json
from random import Random

import pytest

from tests.api.matches.test_deadlines import after, seconds_given, stays_put, types
from tests.api.test_secrets import without_times
from tests.engine.mille_bornes_classic.position import position
from tests.support.api import ok, play_out, seat_players, step
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.verify import RecordError, verify

CLASSIC = "mille-bornes-classic"
*_, STRONGEST = GAME.levels
ONE_HAND = {"target_points": 1, "first_seat": 0}
FLAT_TIRE = {"type": "attack", "card": "flat_tire", "target": 1}
HOLDINGS = [("km50", "km75"), ("puncture_proof", "km75"), ("km50", "puncture_proof")]
"""What seats 1 and 3, who are partners, hold."""


def rather_than_discard(moves):
    return next((move for move in moves if move["type"] != "discard"), moves[0])


def attacked(hosted, holdings, **settings):
    players, match = seat_players(hosted.api, 4, CLASSIC, options=ONE_HAND, **settings)
    hosted.rig(match, position("flat_tire km25", holdings[0], "km25", holdings[1], answer_seconds=600))
    return players, ok(players[0].send(players[0].read(match), FLAT_TIRE))


@pytest.mark.parametrize(
    ("seats", "teams"), [(2, [0, 1]), (3, [0, 1, 2]), (4, [0, 1] * 2), (6, [0, 1, 2] * 2)]
)
def test_partners_sit_opposite_each_other(zoe, seats, teams):
    assert [seat["team"] for seat in zoe.create(CLASSIC, seats)["seats"]] == teams


def test_a_match_of_several_hands_is_played_scored_by_side_and_verified(api):
    players, match = seat_players(api, 4, CLASSIC, options={"target_points": 2000})
    ended = play_out(players, match, rather_than_discard)
    sides, result = ended["view"]["sides"], ended["result"]
    totals = [sum(side["hand_points"]) for side in sides]
    assert (result["reason"], result["scores"]) == ("target_reached", totals * 2)
    assert max(totals) >= 2000 > max(sum(side["hand_points"][:-1]) for side in sides) > 0
    assert result["winners"] == sides[totals.index(max(totals))]["seats"]
    assert verify(ok(players[0].get(f"/history/{match['id']}"))).result.scores == result["scores"]


def test_a_person_and_five_bots_finish_a_hand(api):
    players, match = seat_players(api, 6, CLASSIC, bots=["standard"] * 5, bot_delay_ms=0, options=ONE_HAND)
    result = play_out(players, match, rather_than_discard)["result"]
    assert (result["places"][:3], result["scores"][:3]) == (result["places"][3:], result["scores"][3:])
    assert max(result["scores"]) > 0


def test_no_answer_changes_with_a_partner_s_cards(hosted):
    (zoe, _, partner, _), match = seat_players(hosted.api, 4, CLASSIC, visibility="public", options=ONE_HAND)
    hosted.rig(match, position("km25 accident", "km50", "driving_ace km200", "km75"))
    match, snapshot = zoe.read(match), hosted.snapshot(match)  # the very one that answers are built from

    def seen_by(player):
        snapshot.__init__(
            snapshot.match, snapshot.last_entry, snapshot.state
        )  # to forget what it has encoded
        answers = [
            player.get(f"/matches/{match['id']}", after=0),
            player.get("/matches"),
            player.get("/players/me/turns"),
            player.get(f"/matches/{match['id']}/hint"),
            player.get(f"/history/{match['id']}"),
            player.get(f"/history/{match['id']}/frames"),
            player.get(f"/invites/{match['invite_code']}"),
            player.post(f"/matches/{match['id']}/join"),
            player.send(match, {"type": "play", "card": "driving_ace"}),
        ]
        with player.stream(match) as messages, player.socket(match) as socket:
            live = json.dumps([next(messages), socket.match])
        return without_times(live + "".join(answer.text for answer in answers))

    before = [seen_by(zoe), seen_by(partner)]
    hand, shoe = snapshot.state.race.hands[2], snapshot.state.race.shoe
    hand[:], shoe[:2] = shoe[:2], hand[:]
    assert seen_by(zoe) == before[0]
    assert seen_by(partner) != before[1]


def test_both_partners_are_asked_in_turn_and_everyone_else_sees_the_same_whatever_they_hold(hosted):
    def watched(holdings):
        players, asked_first = attacked(hosted, holdings)
        asked_next = ok(players[1].send(players[1].read(asked_first), {"type": "accept"}))
        assert [(match["to_act"], seconds_given(match)) for match in (asked_first, asked_next)] == [
            (1, 600),
            (3, 600),
        ]
        seen = [
            viewer.read(asked_first, after=asked_first["version"] - 1)
            for viewer in (*players[::2], hosted.api)
        ]
        return [[match[key] for key in ("view", "events", "legal_moves")] for match in seen]

    first, *others = map(watched, HOLDINGS)
    assert others == [first, first]


@pytest.mark.parametrize("holdings", HOLDINGS)
def test_a_bot_partner_takes_as_long_whatever_it_holds(hosted, holdings):
    players, match = attacked(hosted, holdings, bots=[STRONGEST], bot_delay_ms=5000)
    ok(players[1].send(players[1].read(match), {"type": "accept"}))
    snapshot = hosted.snapshot(match)
    waits = [moment - snapshot.match.asked_at for moment in (snapshot.due, snapshot.deadline)]
    assert (snapshot.to_act, waits) == (3, [5000, 600_000])


@pytest.mark.parametrize(
    ("holdings", "answers"),
    list(zip(HOLDINGS, [["accept", "accept"], ["coup_fourre"], ["accept", "coup_fourre"]], strict=True)),
)
def test_silent_partners_each_get_their_time_and_then_the_best_answer_at_no_cost(hosted, holdings, answers):
    _, match = attacked(hosted, holdings)
    for _ in answers:
        assert stays_put(hosted, match, 500)
        assert "timed_out" not in types(after(hosted, match, 100))
    assert [(move["move"]["type"], move["by"]) for move in hosted.played(match)[1:]] == [
        (answer, "timeout") for answer in answers
    ]


def test_a_time_out_costs_the_player_one_move_and_their_partner_nothing(hosted):
    players, match = seat_players(hosted.api, 4, CLASSIC, turn_seconds=600, options=ONE_HAND)
    hosted.rig(match, position(*["km25"] * 4))
    for _ in range(3):
        match = after(hosted, match, 600)
        assert match["events"][0] == {"type": "timed_out", "seat": 0, "version": match["version"]}
        for _ in range(3):
            match = step(players, match, lambda moves: moves[-1])
    assert [seat["away"] for seat in match["seats"]] == [True, False, False, False]


def test_when_one_partner_resigns_a_bot_plays_on_for_the_other(hosted):
    players, match = seat_players(hosted.api, 4, CLASSIC, bot_delay_ms=0, options=ONE_HAND)
    match, random = players[0].act(match, "resign"), Random(0)
    while match["status"] == "playing":
        if match["to_act"] == 0:
            match = players[2].read(match, after=match["version"], wait=20)
        else:
            match = step(players, match, lambda moves: rather_than_discard(random.sample(moves, len(moves))))
    result = match["result"]
    assert {move["by"] for move in hosted.played(match) if move["seat"] == 0} == {"bot"}
    assert (result["reason"], result["places"][0]) == ("target_reached", 4)
    assert (2 in result["winners"]) == (result["scores"][2] > result["scores"][1])


def test_the_match_goes_on_when_a_resigned_side_has_the_points_and_its_record_verifies(hosted):
    """The two who stay only discard, until the bot has passed the target."""
    players, match = seat_players(hosted.api, 3, CLASSIC, bot_delay_ms=0, options={"target_points": 100})
    match, passed_in = players[2].act(match, "resign"), None
    while match["status"] == "playing":
        if match["view"]["sides"][2]["total"] >= 100:
            passed_in = passed_in or match["view"]["hand_number"] - 1
        if match["to_act"] == 2:
            match = players[0].read(match, after=match["version"], wait=20)
        else:
            match = step(players, match, rather_than_discard if passed_in else lambda moves: moves[-1])
    assert match["view"]["hand_number"] > passed_in
    assert (match["result"]["places"][2], max(match["result"]["scores"][:2]) >= 100) == (3, True)
    record = ok(hosted.api.get(f"/history/{match['id']}"))
    assert verify(record).game == CLASSIC
    record["resignations"][0]["retired"] = [0]
    with pytest.raises(RecordError, match="can't retire seats"):
        verify(record)


def test_when_both_partners_resign_the_other_pair_wins(api):
    players, match = seat_players(api, 4, CLASSIC)
    assert players[1].act(match, "resign")["status"] == "playing"
    result = players[3].act(match, "resign")["result"]
    assert (result["winners"], result["places"], result["reason"]) == ([0, 2], [1, 3, 1, 3], "resignation")
