"""What a clock is given back. `tests/operations/test_outages.py` stops real servers."""

from datetime import datetime

import pytest

from tests.api.matches.test_deadlines import DAY, FLAT_TIRE, after, quiet_table, types
from tests.engine.mille_bornes.position import position
from tests.support.api import ok, seat_players, step
from tests.support.league import new_league
from tests.support.servers import eventually
from virage_api.storage.live.store import Outage


@pytest.fixture
def down(hosted, monkeypatch):
    """Turns the clock by so many seconds, in which no server ran."""
    outages = []

    async def heartbeat():
        return outages

    def down(seconds):
        outages.append(Outage(hosted.now(), hosted.now() + int(seconds * 1000)))
        hosted.advance(seconds)
        return outages[-1].ended / 1000

    monkeypatch.setattr(hosted.services.stores.live, "heartbeat", heartbeat)
    return down


def deadline(match):
    return pytest.approx(datetime.fromisoformat(match["deadline"]).timestamp(), abs=0.002)


def changed(hosted, match):
    return hosted.api.read(match, after=match["version"], wait=20)


def test_a_long_clock_gets_back_what_each_outage_took_and_no_more(hosted, down):
    _, match = quiet_table(hosted, turn_seconds=600)
    down(100)
    down(50)
    later = after(hosted, match, 450)
    assert (later["events"], deadline(later)) == ([], deadline(match).expected + 150)
    assert types(after(hosted, match, 150))[0] == "timed_out"


def test_a_rounds_time_limit_is_put_back_too(hosted, down):
    league = new_league(hosted.api, 2, turn_seconds=600, round_seconds=700, options={"first_seat": 0})
    shown = league.do("start")
    table = shown["rounds"][0]["tables"][0]
    hosted.advance(500)
    match = step(league.seated_at(table), hosted.api.read({"id": table["match_id"]}))
    assert match["deadline"] == shown["round_ends_at"]
    down(3600)
    put_back = deadline(match).expected + 3600
    eventually(lambda: deadline(hosted.api.read(match)) == put_back)
    assert [move["by"] for move in hosted.played(match)] == ["player"]


def test_the_move_that_was_chosen_before_the_outage_is_taken(hosted, down):
    players, match = quiet_table(hosted, turn_seconds=600)
    down(3600)
    changed(hosted, match)
    ok(players[0].send(match))
    assert [move["by"] for move in hosted.played(match)] == ["player"]


def test_there_is_time_to_reconnect_once_so_restarts_put_no_clock_off_for_ever(hosted, down):
    _, match = quiet_table(hosted, turn_seconds=600)
    hosted.advance(590)
    back = down(100)
    match = changed(hosted, match)
    assert deadline(match) == back + 30
    hosted.advance(20)
    down(100)
    assert deadline(changed(hosted, match)) == back + 130


def test_a_coup_fourre_gets_its_whole_5_seconds_again(hosted, down):
    (attacker, _), match = seat_players(hosted.api)
    hosted.rig(match, position("flat_tire km25", "puncture_proof"))
    match = ok(attacker.send(attacker.read(match), FLAT_TIRE))
    back = down(60)
    assert deadline(changed(hosted, match)) == back + 5


def test_a_nudge_gets_its_two_minutes(hosted, down):
    players, match = quiet_table(hosted)
    down(500)  # before its clock started
    match = players[1].act(match, "nudge")
    down(300)
    later = changed(hosted, match)
    assert (later["events"], deadline(later)) == ([], deadline(match).expected + 300)
    assert types(after(hosted, match, 120))[0] == "timed_out"


def test_a_bot_does_not_wait_again(hosted, down):
    match = hosted.api.new_player().create(bots=["rookie"], bot_delay_ms=5000, options={"first_seat": 1})
    down(60)
    changed(hosted, match)
    assert hosted.played(match)[0]["by"] == "bot"


def test_a_match_is_not_abandoned_for_a_last_day_on_which_nobody_could_come(hosted, down):
    _, match = seat_players(hosted.api)
    down(40 * DAY)
    assert changed(hosted, match)["status"] == "playing"
    down(60)
    assert after(hosted, match, 30 * DAY)["status"] == "abandoned"


def test_the_two_minutes_of_a_nudge_stand_still_too(hosted, down):
    (_, friend), match = quiet_table(hosted)
    nudged = friend.act(match, "nudge")
    down(3600)
    later = changed(hosted, nudged)
    assert (later["events"], deadline(later)) == ([], deadline(nudged).expected + 3600)
