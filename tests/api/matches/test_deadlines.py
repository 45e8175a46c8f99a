from datetime import datetime

import pytest

from tests.engine.mille_bornes.position import position
from tests.support.api import ok, seat_players, step
from tests.support.servers import eventually

DAY = 24 * 60 * 60
ZOE_FIRST = {"first_seat": 0}
FLAT_TIRE = {"type": "attack", "card": "flat_tire", "target": 1}


def seconds_given(match):
    return (
        datetime.fromisoformat(match["deadline"]) - datetime.fromisoformat(match["updated_at"])
    ).total_seconds()


def after(hosted, match, seconds):
    """The match once the server has acted on what falls due within so long."""
    version = hosted.api.read(match)["version"]
    hosted.advance(seconds + 1)
    changed = hosted.api.read(match, after=version, wait=20)
    assert changed["version"] > version
    return changed


def stays_put(hosted, match, seconds):
    version = hosted.api.read(match)["version"]
    hosted.advance(seconds)
    return hosted.api.read(match, after=version, wait=0.2)["version"] == version


def types(match):
    return [event["type"] for event in match["events"]]


def quiet_table(hosted, seats=2, **settings):
    """Nobody can attack, so every decision is an ordinary turn."""
    players, match = seat_players(hosted.api, seats, **settings)
    hosted.rig(match, position(*["km25"] * seats))
    return players, players[0].read(match)


def test_when_a_clock_runs_out_a_bot_makes_that_one_move(hosted):
    _, match = quiet_table(hosted, turn_seconds=600)
    assert stays_put(hosted, match, 500)
    timed_out = after(hosted, match, 100)
    assert (types(timed_out)[0], timed_out["to_act"], seconds_given(timed_out)) == ("timed_out", 1, 600)
    assert [move["by"] for move in hosted.played(match)] == ["timeout"]


def test_after_three_time_outs_a_bot_stands_in_until_the_player_comes_back(hosted):
    players, match = quiet_table(hosted, turn_seconds=600, bot_delay_ms=5000)
    for strike in (1, 2, 3):
        match = after(hosted, match, 600)
        assert match["seats"][0]["away"] == (strike == 3)
        match = step(players, match)
    assert match["deadline"] is None
    stood_in = after(hosted, match, 5)
    assert "timed_out" not in types(stood_in)
    step(players, stood_in)
    back = players[0].act(match, "join")
    assert (back["seats"][0]["away"], seconds_given(back)) == (False, 600)
    assert stays_put(hosted, match, 60)


def test_a_move_forgives_earlier_time_outs(hosted):
    players, match = quiet_table(hosted, turn_seconds=600)
    for _ in range(2):
        match = step(players, after(hosted, match, 600))
    match = step(players, step(players, match))
    assert not after(hosted, match, 600)["seats"][0]["away"]


def test_when_all_have_left_the_match_waits_for_them_and_goes_on(hosted):
    players, match = quiet_table(hosted, turn_seconds=600)
    for _ in range(6):
        match = after(hosted, match, 600)
    assert (match["status"], match["deadline"]) == ("playing", None)
    assert stays_put(hosted, match, 29 * DAY)
    moved = step(players, match)
    assert (types(moved)[0], moved["to_act"]) == ("came_back", 1)
    assert after(hosted, match, 1)["to_act"] == 0


@pytest.mark.parametrize("started", [False, True])
def test_after_30_idle_days_a_match_is_archived_as_abandoned(hosted, started):
    match = seat_players(hosted.api)[1] if started else hosted.api.new_player().create()
    assert stays_put(hosted, match, 29.9 * DAY)
    assert after(hosted, match, 0.1 * DAY)["status"] == "abandoned"
    eventually(lambda: hosted.snapshot(match) is None)
    assert hosted.api.read(match)["status"] == "abandoned"


@pytest.mark.parametrize(("holds", "answer"), [("puncture_proof", "coup_fourre"), ("km50", "accept")])
def test_an_unanswered_attack_is_answered_after_5_seconds_at_no_cost(hosted, holds, answer):
    (attacker, _), match = seat_players(hosted.api, turn_seconds=600)
    hosted.rig(match, position("flat_tire km25", holds))
    assert seconds_given(ok(attacker.send(attacker.read(match), FLAT_TIRE))) == 5
    assert "timed_out" not in types(after(hosted, match, 5))
    assert hosted.played(match)[-1]["move"] == {"type": answer}
    assert hosted.snapshot(match).match.seats[1].timeouts == 0


@pytest.mark.parametrize("holds", ["puncture_proof", "km50"])
def test_a_bot_takes_as_long_over_an_attack_whatever_it_holds(hosted, holds):
    (attacker,), match = seat_players(hosted.api, bots=["expert"], bot_delay_ms=4000, options=ZOE_FIRST)
    hosted.rig(match, position("flat_tire km25", holds))
    assert seconds_given(ok(attacker.send(attacker.read(match), FLAT_TIRE))) == 5
    snapshot = hosted.snapshot(match)
    assert snapshot.due - snapshot.match.updated_at == 4000


def test_sweeps_go_on_after_one_fails(hosted, monkeypatch):
    sweeps = []

    async def fail():
        sweeps.append("failed")
        raise ValueError

    monkeypatch.setattr(hosted.services.scheduler, "sweep", fail)
    eventually(lambda: len(sweeps) > 1)
