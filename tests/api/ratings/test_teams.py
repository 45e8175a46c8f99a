"""Partners are rated as a side, and are not each other's opponents. The matches are played on a real server."""

import pytest
from openskill.models import PlackettLuce

from tests.api.played import CLASSIC
from tests.support.api import everyone_moves, ok, step
from tests.support.hosted import Hosted
from virage_engine.verify import verify

TABLES = pytest.mark.parametrize("seats", [4, 6])


@pytest.fixture(scope="module")
def hosted(tmp_path_factory, stores):
    with Hosted(tmp_path_factory.mktemp("hosted"), **stores) as running:
        yield running


def new_players(api, seats):
    return [api.new_player(f"Player {seat}") for seat in range(seats)]


def sit(players):
    """A match of one hand, with the players in the seats of their order, once each has moved."""
    match = players[0].create(CLASSIC, len(players), bot_delay_ms=0, options={"target_points": 1})
    for player in players[1:]:
        match = player.join(match)
    return everyone_moves(players, match)


def play_out_with_one_side_driving(players, match, side, resigned=()):
    """It plays whatever it can. The others only discard, and so lose."""

    def drive(moves):
        return next((move for move in moves if move["type"] in ("play", "finish")), moves[-1])

    def idle(moves):
        return next((move for move in moves if move["type"] in ("discard", "accept")), moves[0])

    while match["status"] == "playing":
        if match["to_act"] in resigned:
            match = players[0].read(match, after=match["version"], wait=20)
        else:
            match = step(players, match, drive if match["to_act"] % (len(players) // 2) == side else idle)
    return match


def stats_of(player):
    return next(game for game in ok(player.get("/players/me/stats"))["games"] if game["game"] == CLASSIC)


def head_to_head(player):
    lines = stats_of(player)["head_to_head"]
    return {line["player_id"]: (line["ahead"], line["level"], line["behind"]) for line in lines}


def rate(skills, places):
    """OpenSkill's own answer, by seat, for partners who sit opposite each other."""
    sides = len(skills) // 2
    rated = PlackettLuce().rate([skills[side::sides] for side in range(sides)], ranks=places[:sides])
    return [rated[seat % sides][seat // sides] for seat in range(len(skills))]


def newcomers(seats):
    return [PlackettLuce().rating() for _ in range(seats)]


def mus(players):
    return [stats_of(player)["rating"]["mu"] for player in players]


@TABLES
def test_sides_are_rated_against_each_other_and_a_partner_is_no_opponent(api, seats):
    players = new_players(api, seats)
    match = play_out_with_one_side_driving(players, sit(players), side=0)
    places = match["result"]["places"]
    assert mus(players) == pytest.approx([skill.mu for skill in rate(newcomers(seats), places)])

    me, partner = players[0], players[seats // 2]
    rivals = {
        player.id: (int(places[0] < place), int(places[0] == place), int(places[0] > place))
        for player, place in zip(players, places, strict=True)
        if player not in (me, partner)
    }
    assert head_to_head(me) == rivals
    assert {person["id"] for person in ok(me.get("/players/me/opponents"))["items"]} == rivals.keys()
    met = {player.id: len(ok(me.get("/history", opponent=player.id))["items"]) for player in players[1:]}
    assert met == dict.fromkeys(rivals, 1) | {partner.id: 0}


def test_a_former_partner_counts_as_a_new_opponent(api):
    """Of Ana's two opponents in the second match one counts in full, and the one she has already met counts half."""
    ana, ben, cy, di = first = new_players(api, 4)
    places = play_out_with_one_side_driving(first, sit(first), side=0)["result"]["places"]
    skills = dict(zip(first, rate(newcomers(4), places), strict=True))
    second = [ana, cy, ben, di]
    places = play_out_with_one_side_driving(second, sit(second), side=0)["result"]["places"]
    before = [skills[player].mu for player in second]
    in_full = rate([skills[player] for player in second], places)
    assert mus(second) == pytest.approx(
        [old + 0.75 * (new.mu - old) for old, new in zip(before, in_full, strict=True)]
    )
    assert [sum(head_to_head(ana)[player.id]) for player in (ben, cy, di)] == [1, 1, 2]


@TABLES
def test_a_partner_who_resigns_loses_alone_while_a_bot_plays_on_for_the_other(api, seats):
    players = new_players(api, seats)
    leaver = seats // 2
    match = players[leaver].act(sit(players), "resign")
    assert match["status"] == "playing"
    match = play_out_with_one_side_driving(players, match, side=0, resigned=[leaver])
    places = match["result"]["places"]
    record = ok(api.get(f"/history/{match['id']}"))
    assert (places[leaver], record["rated"], verify(record).result.places) == (seats, True, places)
    assert [move["by"] for move in record["moves"] if move["seat"] == leaver][-1] == "bot"

    expected = rate(newcomers(seats), places)
    expected[leaver] = rate(newcomers(seats), [seats + 1, *places[1:]])[leaver]
    assert mus(players) == pytest.approx([skill.mu for skill in expected])
    assert (stats_of(players[leaver])["losses"], stats_of(players[leaver])["rating"]["rating"] < 1000) == (
        1,
        True,
    )
    assert stats_of(players[0])["wins"] == (places[0] == 1)
    assert set(head_to_head(players[leaver]).values()) == {(0, 0, 1)}
    assert players[leaver].id not in head_to_head(players[0])


def test_a_bot_that_was_a_partner_is_no_opponent(api, zoe):
    match = zoe.create(CLASSIC, 4, bots=["standard"] * 3, bot_delay_ms=0)
    zoe.act(match, "resign")
    assert [(line["bot"], line["behind"]) for line in stats_of(zoe)["head_to_head"]] == [("standard", 2)]
