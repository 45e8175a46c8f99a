import hashlib
from random import Random

import pytest

from tests.support.api import MILLE_BORNES, SCRAP_RACER, ok, play_out, problem, seat_players, step
from tests.support.servers import eventually
from virage_api.domain.matches import schemas

ZOE_FIRST = {"first_seat": 0}


@pytest.mark.parametrize(("game", "options"), [(MILLE_BORNES, {}), (SCRAP_RACER, {"laps": 1})])
def test_a_match_reads_the_same_before_and_after_it_is_archived(hosted, game, options):
    players, match = seat_players(hosted.api, 3, game, options=options, bots=["standard"], bot_delay_ms=0)
    final = players[0].read(play_out(players, match, Random(1).choice), after=0)
    assert hashlib.sha256(bytes.fromhex(final["seed"])).hexdigest() == match["seed_commitment"]
    assert (final["to_act"], final["legal_moves"], final["events"][-1]["type"]) == (None, [], "match_ended")
    assert {event["version"] for event in final["events"]} == set(range(1, final["version"] + 1))
    eventually(lambda: hosted.snapshot(match) is None)
    assert players[0].read(match, after=0) | {"server_time": None} == final | {"server_time": None}
    record = ok(hosted.api.get(f"/history/{match['id']}"))
    assert {(move["seat"], move["by"]) for move in record["moves"]} == {
        (0, "player"),
        (1, "player"),
        (2, "bot"),
    }


def test_a_move_raises_the_version_by_one_and_answers_with_its_events(api):
    (zoe, friend), match = seat_players(api, options=ZOE_FIRST)
    assert friend.read(match)["legal_moves"] == []
    after = ok(zoe.send(match, {"type": "discard", "card": match["view"]["hand"][0]}))
    assert (after["version"], after["to_act"]) == (match["version"] + 1, 1)
    assert [event["type"] for event in after["events"]] == ["discarded", "drew"]


def test_each_refusal_has_its_code_and_changes_nothing(api):
    (zoe, friend), match = seat_players(api, options=ZOE_FIRST)
    problem(api.send(match), 401, "unauthenticated")
    problem(api.new_player().send(match), 403, "not_seated")
    problem(friend.send(match), 409, "not_your_turn")
    problem(zoe.send(match | {"version": match["version"] - 1}), 409, "stale_version")
    problem(zoe.send(match | {"version": match["version"] + 1}), 409, "stale_version")
    problem(zoe.send(match | {"id": "nowhere"}), 404, "not_found")
    problem(zoe.send(zoe.create(), match["legal_moves"][0]), 409, "wrong_status")
    assert problem(zoe.send(match, {"type": "accept"}), 409, "illegal_move")["reason"]
    assert problem(zoe.send(match, {"type": "roll"}), 409, "illegal_move")["reason"] == "wrong_game"
    assert zoe.read(match) | {"server_time": None} == match | {"server_time": None}


def test_of_different_moves_at_once_one_is_applied(api, pool):
    (zoe, _), match = seat_players(api, options=ZOE_FIRST)
    answers = list(pool.map(lambda move: zoe.send(match, move), match["legal_moves"]))
    assert [answer.json()["code"] for answer in answers if not answer.is_success] == ["stale_version"] * (
        len(answers) - 1
    )
    assert zoe.read(match)["version"] == match["version"] + 1


def test_the_same_move_many_times_at_once_is_applied_once(api, pool):
    (zoe, _), match = seat_players(api, options=ZOE_FIRST)
    assert set(pool.map(lambda _: ok(zoe.send(match))["version"], range(10))) == {match["version"] + 1}


def test_a_retry_gets_200_however_much_came_after(hosted):
    (zoe, friend), match = seat_players(hosted.api, options=ZOE_FIRST)
    later = ok(zoe.send(match))
    for _ in range(5):
        later = step([zoe, friend], later)
    assert ok(zoe.send(match))["version"] == later["version"]
    problem(friend.send(match), 409, "stale_version")
    ended = friend.act(match, "resign")
    eventually(lambda: hosted.snapshot(match) is None)
    assert ok(zoe.send(match))["version"] == ended["version"]
    problem(zoe.send(match, match["legal_moves"][1]), 409, "wrong_status")


def test_a_reaction_reaches_the_table_and_makes_no_move_stale(api):
    (zoe, friend), match = seat_players(api, options=ZOE_FIRST)
    friend.act(match, "reactions", reaction="hurry")
    after = ok(zoe.send(match))
    assert after["events"][0] == {
        "version": match["version"] + 1,
        "type": "reacted",
        "seat": 1,
        "reaction": "hurry",
    }
    assert ok(zoe.send(match))["version"] == after["version"]
    problem(friend.post(f"/matches/{match['id']}/reactions", reaction="free chat"), 400, "invalid_request")


def test_a_bot_plays_out_a_resigned_seat_and_it_places_last(api):
    players, match = seat_players(api, 3, bot_delay_ms=0)
    resigned = players[2].act(match, "resign")
    assert (resigned["status"], resigned["seats"][2]["resigned"]) == ("playing", True)
    final = play_out(players[:2], players[0].read(match), Random(1).choice)
    assert final["result"]["places"][2] == 3
    moves = ok(api.get(f"/history/{match['id']}"))["moves"]
    assert {move["by"] for move in moves if move["seat"] == 2} == {"bot"}


def test_a_resigned_player_has_no_moves(api):
    (zoe, *_), match = seat_players(api, 3, options=ZOE_FIRST, bot_delay_ms=5000)
    resigned = zoe.act(match, "resign")
    assert resigned["legal_moves"] == []
    problem(zoe.send(resigned, match["legal_moves"][0]), 409, "not_your_turn")
    assert zoe.act(match, "resign")["version"] == resigned["version"]


def test_the_match_ends_when_no_person_is_left(api):
    zoe = api.new_player()
    result = zoe.act(zoe.create(seats=3, bots=["rookie", "rookie"]), "resign")["result"]
    assert (result["places"][0], result["reason"]) == (3, "resignation")


def test_a_hint_is_a_legal_move_and_only_for_those_who_play_alone(api):
    zoe = api.new_player()
    match = zoe.create(bots=["rookie"], options=ZOE_FIRST)
    hint = ok(zoe.get(f"/matches/{match['id']}/hint"))
    assert hint["version"] == match["version"]
    assert hint["move"] in match["legal_moves"]
    (zoe, _), match = seat_players(api, options=ZOE_FIRST)
    problem(zoe.get(f"/matches/{match['id']}/hint"), 409, "not_alone")


def test_a_match_has_the_fields_of_its_schema_and_no_others(api):
    (zoe, _), match = seat_players(api, options={"first_seat": 0})
    assert set(match) == set(ok(zoe.send(match))) == set(schemas.Match.__struct_fields__)


def test_a_move_is_400_however_deeply_it_is_nested(api):
    (zoe, _), match = seat_players(api)
    for depth in range(900, 1000):  # where Python's limit falls depends on the stack
        body = f'{{"version": 2, "move": {"[" * depth}{"]" * depth}}}'
        answer = zoe.request(
            "POST", f"/matches/{match['id']}/moves", {"Content-Type": "application/json"}, content=body
        )
        problem(answer, 400, "invalid_request")
