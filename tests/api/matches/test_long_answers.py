"""Tables that give an attack's target more than a few seconds to answer."""

import pytest

from tests.api.matches.test_deadlines import DAY, FLAT_TIRE, after, seconds_given, stays_put, types
from tests.engine.mille_bornes.position import position
from tests.support.api import MILLE_BORNES, ok, problem, seat_players


def attacked(hosted, seconds, holds="km50", **settings):
    options = {"answer_seconds": seconds, "first_seat": 0}
    players, match = seat_players(hosted.api, options=options, **settings)
    hosted.rig(match, position("flat_tire km25", holds, answer_seconds=seconds))
    return players, ok(players[0].send(players[0].read(match), FLAT_TIRE))


@pytest.mark.parametrize(("holds", "answer"), [("puncture_proof", "coup_fourre"), ("km50", "accept")])
def test_the_target_has_the_table_s_time_whatever_they_hold_and_whatever_the_clock(hosted, holds, answer):
    (_, target), match = attacked(hosted, DAY, holds, turn_seconds=600)
    assert seconds_given(match) == DAY
    assert [turn["id"] for turn in ok(target.get("/players/me/turns"))["items"]] == [match["id"]]
    assert stays_put(hosted, match, DAY - 100)
    assert "timed_out" not in types(after(hosted, match, 100))
    assert hosted.played(match)[-1]["move"] == {"type": answer}


@pytest.mark.parametrize("holds", ["puncture_proof", "km50"])
def test_a_bot_answers_after_its_usual_pause(hosted, holds):
    _, match = attacked(hosted, DAY, holds, bots=["expert"], bot_delay_ms=5000)
    snapshot = hosted.snapshot(match)
    assert (seconds_given(match), snapshot.due - snapshot.match.asked_at) == (DAY, 5000)


def test_with_no_clock_a_nudge_cuts_the_answer_to_two_minutes_once(hosted):
    (attacker, _), match = attacked(hosted, DAY)
    nudged = attacker.act(match, "nudge")
    assert seconds_given(nudged) == 120
    assert stays_put(hosted, match, 60)
    assert attacker.act(match, "nudge")["deadline"] == nudged["deadline"]
    assert types(after(hosted, match, 60))[0] == "hazard_landed"


def test_a_nudge_never_gives_more_time_to_answer(hosted):
    (attacker, _), match = attacked(hosted, 600)
    hosted.advance(500)
    problem(attacker.post(f"/matches/{match['id']}/nudge"), 409, "cannot_nudge")


@pytest.mark.parametrize("seconds", [0, 7 * DAY + 1])
def test_the_time_is_from_a_second_to_a_week(zoe, seconds):
    refused = zoe.post("/matches", game=MILLE_BORNES, seats=2, options={"answer_seconds": seconds})
    assert "`options.answer_seconds`" in problem(refused, 400, "invalid_request")["detail"]


def test_a_rematch_keeps_the_new_options(api):
    (zoe, _), match = seat_players(api, options={"answer_seconds": DAY, "reshuffle": True})
    zoe.act(match, "resign")
    options = zoe.act(match, "rematch")["options"]
    assert (options["answer_seconds"], options["reshuffle"]) == (DAY, True)


def test_pairing_passes_over_a_table_with_another_time_to_answer(zoe, sam):
    table = zoe.create(visibility="public", turn_seconds=4321, options={"answer_seconds": DAY})
    paired = ok(sam.post("/pairings", game=MILLE_BORNES, seats=2, turn_seconds=4321))
    assert (paired["id"] != table["id"], paired["options"]["answer_seconds"]) == (True, 5)
