"""Whether a match counts, nudging a player who has gone, and turning a rematch down."""

from random import Random

import pytest

from tests.api.matches.test_deadlines import ZOE_FIRST, after, quiet_table, seconds_given, stays_put, types
from tests.engine.mille_bornes.position import position
from tests.support.api import MILLE_BORNES, SCRAP_RACER, ok, problem, seat_players, step
from tests.support.servers import eventually
from virage_engine.verify import RecordError, verify


def counts(match):
    return match["rated"], match["unrated_reason"]


def history_row(player, match):
    return next(row for row in ok(player.get("/history", player="me"))["items"] if row["id"] == match["id"])


def moves(players, match, count):
    for _ in range(count):
        match = step(players, match, lambda legal: next(move for move in legal if move["type"] == "discard"))
    return match


def post(player, match, action):
    return player.post(f"/matches/{match['id']}/{action}")


def offers(player):
    return [match["id"] for match in ok(player.get("/matches", scope="offered"))["items"]]


# Whether it counts


def test_a_friendly_says_so_everywhere_and_so_does_its_rematch(api):
    waiting = api.new_player().create(rated=False)
    assert ok(api.get(f"/invites/{waiting['invite_code']}"))["rated"] is False
    players, match = seat_players(api, rated=False)
    assert [row["rated"] for row in ok(players[0].get("/matches"))["items"]] == [False]
    ended = players[0].act(moves(players, match, 2), "resign")
    row = history_row(players[0], match)
    assert (row["rated"], row["seats"][0]["rating"]) == (False, None)
    assert counts(ended) == counts(players[1].act(match, "rematch")) == (False, "friendly")


def test_a_match_counts_until_a_bot_or_a_program_sits_down(api):
    zoe = api.new_player()
    first, second = zoe.create(), zoe.create()
    assert counts(first) == (True, None)
    assert counts(zoe.act(first, "start")) == (False, "bots")
    assert counts(api.new_player(automated=True).join(second)) == (False, "bots")


@pytest.mark.parametrize(("made", "rated"), [(0, False), (1, False), (2, True)])
@pytest.mark.parametrize("resigner", [0, 1])
def test_a_match_is_unrated_unless_every_seat_has_moved(api, made, rated, resigner):
    players, match = seat_players(api, options=ZOE_FIRST)
    ended = players[resigner].act(moves(players, match, made), "resign")
    assert counts(ended) == (rated, None if rated else "no_move")
    assert history_row(players[0], match)["rated"] is rated


def test_the_others_are_told_at_once_that_a_seat_left_without_moving(api):
    players, match = seat_players(api, 3, bot_delay_ms=5000)
    resigned = players[2].act(match, "resign")
    assert (resigned["status"], counts(resigned)) == ("playing", (False, "no_move"))


@pytest.mark.parametrize("joins_again", [False, True])
def test_a_player_who_never_moves_on_a_clock_loses_rating_even_if_the_other_resigns(hosted, joins_again):
    players, match = seat_players(hosted.api, turn_seconds=600, bot_delay_ms=5000, options=ZOE_FIRST)
    while not (match := players[1].read(match))["seats"][0]["away"]:
        step(players, match) if match["to_act"] == 1 else after(hosted, match, 600)
    if joins_again:
        players[0].act(match, "join")
    assert counts(players[1].act(match, "resign")) == (True, None)
    absent = history_row(players[0], match)["seats"][0]
    assert (absent["place"], absent["away"], absent["rating_change"]) == (1, True, -73)


# Nudging


def test_a_nudge_gives_two_minutes_that_no_later_nudge_changes(hosted):
    (_, friend), match = quiet_table(hosted)
    nudged = friend.act(match, "nudge")
    assert (seconds_given(nudged), nudged["seats"][0]["nudged"]) == (120, True)
    assert friend.read(match, after=match["version"])["events"] == [
        {"version": nudged["version"], "type": "nudged", "seat": 0, "by": 1}
    ]
    assert stays_put(hosted, match, 100)
    assert friend.act(match, "nudge")["deadline"] == nudged["deadline"]
    timed_out = after(hosted, match, 20)
    assert (types(timed_out)[0], timed_out["to_act"], timed_out["deadline"]) == ("timed_out", 1, None)


def test_a_nudge_makes_no_move_stale_and_a_move_stops_its_clock(hosted):
    players, match = quiet_table(hosted)
    players[1].act(match, "nudge")
    again = step(players, ok(players[0].send(match)))
    assert (again["to_act"], again["deadline"], again["seats"][0]["nudged"]) == (0, None, False)


def nudged_away(hosted):
    """Both have moved, and then seat 0 has let one nudge run out three times."""
    players, match = seat_players(hosted.api, options=ZOE_FIRST, bot_delay_ms=5000)
    players[1].act(moves(players, match, 2), "nudge")
    while not (match := players[1].read(match))["seats"][0]["away"]:
        assert counts(match) == (True, None)
        step(players, match) if match["to_act"] == 1 else after(hosted, match, 120)
    return players, match


def test_leaving_a_match_whose_nudged_seat_is_away_costs_nothing(hosted):
    (_, friend), match = nudged_away(hosted)
    assert counts(match) == counts(friend.act(match, "resign")) == (False, "nudged_away")
    assert [seat["rating_change"] for seat in history_row(friend, match)["seats"]] == [None, None]


@pytest.mark.parametrize("action", ["join", "resign"])
def test_the_match_counts_again_once_the_nudged_player_comes_back_or_resigns(hosted, action):
    (zoe, _), match = nudged_away(hosted)
    assert counts(zoe.act(match, action)) == (True, None)


def test_a_nudge_that_can_do_nothing_says_why(hosted):
    def refusal(player, match):
        return problem(post(player, match, "nudge"), 409, "cannot_nudge")["detail"]

    (zoe, friend, third), match = quiet_table(hosted, 3, bot_delay_ms=5000)
    assert "your own turn" in refusal(zoe, match)
    problem(post(hosted.api.new_player(), match, "nudge"), 403, "not_seated")
    problem(post(zoe, zoe.create(), "nudge"), 409, "wrong_status")
    third.act(match, "resign")
    assert "You resigned" in refusal(third, match)
    hosted.rig(match, position("flat_tire", "km25", "km25"))
    ok(zoe.send(zoe.read(match), {"type": "attack", "card": "flat_tire", "target": 2}))
    assert "by itself" in refusal(friend, match)
    (_, friend), match = quiet_table(hosted, turn_seconds=600)
    assert "has a clock" in refusal(friend, match)


# A resigned seat's bot


@pytest.mark.parametrize("game", [MILLE_BORNES, SCRAP_RACER])
def test_the_race_goes_on_when_a_resigned_seat_is_home_and_its_record_verifies(hosted, game):
    """The two who stay dawdle, until the bot has run the whole race in one of their matches.

    `test_classic.py` has the same for a match of several hands.
    """
    random, options = Random(0), {"laps": 1} if game == "scrap-racer" else {"play_out": True}
    line = 0.9 if game == "scrap-racer" else 1

    def dawdle(legal):
        return random.choice([move for move in legal if move["type"] in ("discard", "stop")] or legal)

    def race():
        players, match = seat_players(hosted.api, 3, game, bot_delay_ms=0, options=options)
        match = players[2].act(match, "resign")
        while match["status"] == "playing":
            waits = match["to_act"] == 2
            match = (
                players[0].read(match, after=match["version"], wait=20)
                if waits
                else step(players, match, dawdle)
            )
        frames = ok(hosted.api.get(f"/history/{match['id']}/frames"))["items"]
        home = [frame for frame in frames if frame["progress"][2] >= line]
        return home and (match, home)

    match, home = eventually(race, 120)
    assert (len(home) > 3, home[-1]["to_act"], match["result"]["places"][2]) == (True, None, 3)
    assert match["result"]["reason"] == "shoe_exhausted" or max(home[-1]["progress"][:2]) >= line
    record = ok(hosted.api.get(f"/history/{match['id']}"))
    assert verify(record).game == game
    record["resignations"][0]["retired"] = [0]
    with pytest.raises(RecordError, match="can't retire seats"):
        verify(record)


# Declining


def offered(api, seats):
    players, match = seat_players(api, seats)
    for player in players[1:]:
        player.act(match, "resign")
    return players, match, players[0].act(match, "rematch")


@pytest.mark.parametrize("by_old_id", [False, True])
def test_a_rematch_that_the_only_other_player_declines_is_called_off(api, by_old_id):
    (zoe, friend), match, again = offered(api, 2)
    declined = friend.act(match if by_old_id else again, "decline")
    assert (declined["id"], declined["status"], declined["declined"]) == (
        again["id"],
        "abandoned",
        [friend.id],
    )
    assert types(zoe.read(again, after=again["version"])) == ["declined", "match_ended"]
    assert (offers(friend), zoe.read(match)["rematch_id"]) == ([], None)
    assert friend.act(match if by_old_id else again, "decline")["version"] == declined["version"]


def test_the_others_can_still_play_a_rematch_that_one_declines_and_they_can_change_their_mind(api):
    (_, friend, third), match, again = offered(api, 3)
    assert friend.act(again, "decline")["status"] == "waiting"
    assert (offers(friend), offers(third)) == ([], [again["id"]])
    assert (friend.read(match)["rematch_id"], third.read(match)["rematch_id"]) == (None, again["id"])
    third.act(match, "rematch")
    started = friend.act(match, "rematch")
    assert (started["id"], started["status"], started["declined"]) == (again["id"], "playing", [])
    problem(post(friend, match, "decline"), 409, "wrong_status")


def test_a_player_who_had_accepted_gives_up_the_seat_by_declining(api):
    (_, friend, _), match, _ = offered(api, 3)
    friend.act(match, "rematch")
    declined = friend.act(match, "decline")
    assert (declined["status"], declined["you"]) == ("waiting", None)


def test_only_an_offer_can_be_declined(api):
    _, match, again = offered(api, 2)
    for named in (match, again):
        problem(post(api.new_player(), named, "decline"), 403, "not_seated")
    (zoe, _), match = seat_players(api)
    problem(post(zoe, zoe.act(match, "resign"), "decline"), 409, "wrong_status")
