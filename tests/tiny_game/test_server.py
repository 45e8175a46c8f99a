"""Tiny Race through a real server, which knows nothing of it but what the registry says."""

import json
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from openskill.models import PlackettLuce
from websockets.sync.client import connect

from tests.support.api import MILLE_BORNES, Api, ok, play_out, problem, seat_players
from tests.support.servers import VirageServer, eventually
from tests.tiny_game.registration import TINY_RACE, program

ROLL = {"type": "roll"}
CATCH_UP = {"type": "catch_up"}
"""Only version 2 has it."""


def steps(count):
    """Only version 1 allows 3."""
    return {"type": "play", "steps": count}


def move(players, match, chosen):
    """The response when the player on turn sends it."""
    seen = players[0].read(match)
    return players[seen["to_act"]].send(seen, chosen)


def refusal(players, match, chosen):
    """The `reason` for which the player on turn may not send it."""
    return problem(move(players, match, chosen), 409, "illegal_move")["reason"]


def virage(*arguments, stdin=None):
    return subprocess.run([*program(), *arguments], input=json.dumps(stdin), capture_output=True, text=True)


def play_steps(players, match, *counts):
    for count in counts:
        match = ok(move(players, match, steps(count)))
    return match


@contextmanager
def socket_of(player, match):
    url = f"{player.http.base_url}matches/{match['id']}/socket".replace("http", "ws", 1)
    with connect(url, additional_headers=player.headers, proxy=None) as socket:
        yield socket


def receive(socket):
    while (frame := json.loads(socket.recv(timeout=30)))["type"] == "heartbeat":
        pass
    return frame


def send(socket, version, chosen):
    socket.send(json.dumps({"type": "move", "id": version, "version": version, "move": chosen}))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A server with both versions, and three matches that began while it had only the first."""
    folder = tmp_path_factory.mktemp("tiny-race")
    with VirageServer(folder, program=program(newest=1)) as before:
        matches = [seat_players(Api.at(before.url), game=TINY_RACE, options={"goal": 7}) for _ in range(3)]
        for players, match in matches:
            play_steps(players, match, 3)
    with VirageServer(folder, program=program()) as server:
        yield server, matches


@pytest.fixture(scope="module")
def api(upgraded):
    return Api.at(upgraded[0].url)


@pytest.fixture
def begun_under_version_1(api, upgraded):
    """Two players and their match, in which the first is at 3 of 7 and the second is to act."""
    players, match = upgraded[1].pop()
    players = [player.via(api) for player in players]
    return players, players[1].read(match)


@pytest.fixture(scope="module")
def won(api):
    """Four players, and the match that seats 0 and 2 won by 4 spaces to 1."""
    players, match = seat_players(api, 4, TINY_RACE, options={"goal": 4})
    return players, play_steps(players, match, 2, 1, 2)


@pytest.fixture(scope="module")
def contract(upgraded):
    return httpx.get(f"{upgraded[0].url}/api/openapi.json", trust_env=False).json()


def faults(contract, name, value):
    validator = Draft202012Validator(contract | {"$ref": f"#/components/schemas/{name}"})
    return [error.message for error in validator.iter_errors(value)]


def stats_of(player):
    return next(each for each in ok(player.get("/players/me/stats"))["games"] if each["game"] == TINY_RACE)


# Rules versions


def test_a_match_ends_under_the_rules_that_it_began_with_and_a_rematch_takes_the_newest(
    begun_under_version_1,
):
    players, match = begun_under_version_1
    assert (match["rules_version"], match["legal_moves"]) == (1, [steps(1), steps(2), steps(3), ROLL])
    assert refusal(players, match, CATCH_UP) == "wrong_game"
    match = play_steps(players, match, 3, 3, 1, 1)
    assert (match["rules_version"], match["result"]["scores"]) == (1, [7, 4])

    rematch = players[0].act(match, "rematch")
    players[1].act(match, "rematch")
    assert play_steps(players, rematch, 2)["rules_version"] == 2
    assert refusal(players, rematch, steps(3)) == "wrong_game"
    assert ok(move(players, rematch, CATCH_UP))["view"]["distances"] == [2, 2]


def test_the_socket_decodes_a_move_by_the_matchs_own_version(begun_under_version_1):
    players, match = begun_under_version_1
    with socket_of(players[1], match) as socket:
        version = receive(socket)["match"]["version"]
        send(socket, version, CATCH_UP)
        assert receive(socket)["problem"]["reason"] == "wrong_game"
        send(socket, version, steps(3))
        assert receive(socket)["match"]["view"]["distances"] == [3, 3]
        assert receive(socket) == {"type": "ack", "id": version, "version": version + 1}


def test_the_contract_and_verify_cover_matches_of_both_versions(api, begun_under_version_1, contract):
    records = []
    for players, match, own_moves in (
        (*begun_under_version_1, [steps(3), ROLL]),
        (*seat_players(api, game=TINY_RACE, options={"goal": 7}), [steps(2), CATCH_UP]),
    ):
        for chosen in own_moves:
            seen = players[match["to_act"]].read(match, after=0)
            assert faults(contract, "Match", seen) == []
            assert faults(contract, "NewMove", {"version": 1, "move": chosen}) == []
            match = ok(move(players, match, chosen))
        assert faults(contract, "Match", play_out(players, match)) == []
        records.append(ok(api.get(f"/history/{match['id']}")))
        assert faults(contract, "Record", records[-1]) == []
        assert faults(contract, "Replay", ok(api.get(f"/history/{match['id']}/frames"))) == []
    assert [record["rules_version"] for record in records] == [1, 2]
    assert faults(contract, "NewMove", {"version": 1, "move": steps(4)}) != []

    run = virage("verify", "-", stdin=records)
    assert (run.returncode, run.stdout.count(" holds: ")) == (0, 2), run


def test_the_served_contract_is_valid_openapi(contract):
    assert "TinyRaceMatch" in contract["components"]["schemas"]
    validate(contract)


# What it shares with other games, and what it leaves out


def test_a_game_with_no_secrets_shows_everyone_the_same_view(api):
    players, match = seat_players(api, game=TINY_RACE)
    view = {"goal": 20, "pawns": ["hare", "tortoise"], "distances": [0, 0], "last_roll": None}
    assert [viewer.read(match)["view"] for viewer in (*players, api)] == [view] * 3


@pytest.mark.parametrize(
    ("game", "own", "foreign"), [(TINY_RACE, "fox", "yoshi"), (MILLE_BORNES, "yoshi", "fox")]
)
def test_each_game_takes_its_own_pawns_and_not_the_others(api, game, own, foreign):
    match, guest = api.new_player().create(game), api.new_player()
    refused = guest.post(f"/matches/{match['id']}/join", code=match["invite_code"], pawn=foreign)
    assert "pawn" in problem(refused, 400, "invalid_request")["detail"]
    assert guest.join(match, pawn=own)["seats"][1]["picks"] == [own]


def test_each_game_takes_its_own_play_move_and_not_the_others(api):
    card = {"type": "play", "card": "km25"}
    players, match = seat_players(api, game=TINY_RACE)
    assert refusal(players, match, card) == "wrong_game"
    assert "move.steps" in problem(move(players, match, steps(9)), 400, "invalid_request")["detail"]
    assert play_steps(players, match, 2)["view"]["distances"] == [2, 0]

    players, match = seat_players(api, game=MILLE_BORNES)
    assert refusal(players, match, steps(2)) == "wrong_game"
    assert refusal(players, match, card) in ("not_in_hand", "needs_green_light")


def test_a_hint_comes_from_the_default_bot(api):
    players, match = seat_players(api, game=TINY_RACE, bots=["standard"])
    assert ok(players[0].get(f"/matches/{match['id']}/hint"))["move"] in match["legal_moves"]


def test_analysis_is_not_offered(api, won):
    problem(api.get(f"/history/{won[1]['id']}/analysis"), 404, "not_found")


# Seats, teams and scores


def test_the_list_of_games_gives_seat_counts_teams_and_analysis(api):
    games = {game["id"]: game for game in ok(api.get("/games"))["items"]}
    facts = ("rules_version", "seat_counts", "teams", "analysis", "bots")
    pairs = {"2": [0, 1], "4": [0, 1, 0, 1]}
    assert [games[TINY_RACE][fact] for fact in facts] == [2, [2, 4], pairs, False, ["standard"]]
    alone = {"2": [0, 1], "3": [0, 1, 2], "4": [0, 1, 2, 3]}
    assert [games[MILLE_BORNES][fact] for fact in facts[1:4]] == [[2, 3, 4], alone, True]


def test_a_table_size_in_the_gap_is_refused(api):
    refused = problem(api.new_player().post("/matches", game=TINY_RACE, seats=3), 400, "invalid_request")
    assert "seats" in refused["detail"]


def test_the_arena_command_refuses_that_size_too():
    run = virage("arena", TINY_RACE, *["random"] * 3)
    assert (run.returncode, run.stderr) == (2, "Tiny Race takes 2 or 4 bots, not 3.\n")


def test_every_seat_has_its_team_before_anyone_sits_there(api):
    host = api.new_player()
    assert [seat["team"] for seat in host.create(TINY_RACE, 4)["seats"]] == [0, 1, 0, 1]
    assert [seat["team"] for seat in host.create(MILLE_BORNES, 4)["seats"]] == [0, 1, 2, 3]


def test_four_sockets_play_a_match_and_each_ends_with_what_get_gives(api):
    players, match = seat_players(api, 4, TINY_RACE)
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket_of(player, match)) for player in players]
        seen = [receive(socket)["match"] for socket in sockets]
        while (seat := seen[0]["to_act"]) is not None:
            send(sockets[seat], seen[seat]["version"], seen[seat]["legal_moves"][-1])
            seen = [last | receive(socket)["match"] for last, socket in zip(seen, sockets, strict=True)]
            assert receive(sockets[seat])["type"] == "ack"
    for player, last in zip(players, seen, strict=True):
        assert last | {"events": [], "server_time": ""} == player.read(match) | {
            "events": [],
            "server_time": "",
        }
    assert seen[0]["result"]["winners"] in ([0, 2], [1, 3])


def test_the_result_has_its_scores_in_the_match_the_history_list_and_the_record(won):
    players, match = won
    result = {"winners": [0, 2], "places": [1, 3, 1, 3], "reason": "reached_goal", "scores": [14, 1, 14, 1]}
    [row] = ok(players[0].get("/history", player="me"))["items"]
    record = ok(players[0].get(f"/history/{match['id']}"))
    assert [match["result"], players[0].read(match)["result"], row["result"], record["result"]] == [
        result
    ] * 4
    assert [(seat["team"], seat["outcome"]) for seat in row["seats"]] == [(0, "win"), (1, "loss")] * 2
    assert [seat["team"] for seat in record["seats"]] == [0, 1, 0, 1]


def test_verify_refuses_a_record_whose_scores_were_changed(api, won):
    record = ok(api.get(f"/history/{won[1]['id']}"))
    record["result"]["scores"] = [15, 1, 15, 1]
    run = virage("verify", "-", stdin=record)
    assert run.returncode == 1
    assert "[14, 1, 14, 1]" in run.stdout + run.stderr


def test_partners_are_rated_as_a_team(api):
    players, match = seat_players(api, 4, TINY_RACE, options={"goal": 5})
    assert play_steps(players, match, 2, 1, 2, 1, 1)["rated"]
    model = PlackettLuce()
    winners, losers = model.rate([[model.rating(), model.rating()] for _ in range(2)], ranks=[1, 2])
    ratings = [eventually(lambda player=player: stats_of(player)["rating"]) for player in players]
    assert [rating["mu"] for rating in ratings] == pytest.approx([winners[0].mu, losers[0].mu] * 2, abs=0.01)


def test_partners_are_not_each_others_opponents(won):
    (player, rival, partner, other_rival), match = won
    lines = {line["player_id"]: (line["ahead"], line["level"]) for line in stats_of(player)["head_to_head"]}
    assert lines == {rival.id: (1, 0), other_rival.id: (1, 0)}
    assert [row["id"] for row in ok(player.get("/history", opponent=rival.id))["items"]] == [match["id"]]
    assert ok(player.get("/history", opponent=partner.id))["items"] == []


def test_a_bot_is_no_opponent_of_its_partner(api):
    host, *guests = [api.new_player() for _ in range(3)]
    match = host.create(TINY_RACE, 4, bots=["standard"])
    for guest in guests:
        guest.join(match)
    guests[0].act(match, "resign")
    met = [ok(player.get("/history", opponent="standard"))["items"] for player in (host, guests[0])]
    assert [len(rows) for rows in met] == [1, 0]
    assert {line["player_id"] for line in stats_of(guests[0])["head_to_head"]} == {host.id, guests[1].id}


# Resigning


def test_a_bot_plays_on_for_a_partner_and_only_the_resigner_places_last(api):
    players, match = seat_players(api, 4, TINY_RACE, options={"goal": 12}, bot_delay_ms=0)
    play_steps(players, match, 2, 1, 2, 1, 2, 1, 2, 1)
    assert players[0].act(match, "resign")["status"] == "playing"
    while (match := api.read(match))["status"] == "playing":
        if (seat := match["to_act"]) == 0:
            api.read(match, after=match["version"], wait=20)
        else:
            legal = players[seat].read(match)["legal_moves"]
            ok(move(players, match, steps(2) if seat == 2 and steps(2) in legal else steps(1)))
    assert (match["result"]["reason"], match["result"]["places"]) == ("reached_goal", [4, 2, 1, 2])
    assert ok(api.get(f"/history/{match['id']}"))["moves"][8]["by"] == "bot"


def test_a_side_loses_when_both_partners_resign_and_the_scores_stand(api):
    players, match = seat_players(api, 4, TINY_RACE)
    play_steps(players, match, 2, 1, 2)
    assert players[0].act(match, "resign")["result"] is None
    result = players[2].act(match, "resign")["result"]
    assert result == {
        "winners": [1, 3],
        "places": [3, 1, 3, 1],
        "reason": "resignation",
        "scores": [4, 1, 4, 1],
    }


def test_partners_who_resign_both_lose_rating_though_they_led(api):
    players, match = seat_players(api, 4, TINY_RACE, options={"goal": 12}, bot_delay_ms=5000)
    play_steps(players, match, 2, 1, 2, 1)
    for seat in (0, 2):
        players[seat].act(match, "resign")
    (row,) = ok(players[0].get("/history", player="me"))["items"]
    assert [seat["rating_change"] > 0 for seat in row["seats"]] == [False, True, False, True]


def test_a_player_whose_partner_is_a_bot_resigns_for_both(api):
    players, match = seat_players(api, 4, TINY_RACE, bots=["standard", "standard"])
    assert players[0].act(match, "resign")["result"]["places"] == [3, 1, 3, 1]
