"""Long-polls, streams, and the wait for any match that needs a player."""

import re
import socket
from random import Random

import pytest

from tests.support.api import SCRAP_RACER, Api, ok, play_out, problem, seat_players, step
from tests.support.servers import eventually
from virage_api.domain import failures
from virage_api.domain.matches.feed import Feed
from virage_api.lib.http import waits
from virage_api.lib.problems import StoreUnavailableError
from virage_api.lib.waiters import Waiter, Waiters
from virage_api.server import stalls

ZOE_FIRST = {"first_seat": 0}


def raw_get(hosted, path):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(("127.0.0.1", hosted.port))
    client.sendall(f"GET /api/v1{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return client


def test_a_wait_is_held_until_there_is_a_later_version(hosted, pool):
    (zoe, friend), match = seat_players(hosted.api, options=ZOE_FIRST)
    waiting = pool.submit(friend.read, match, after=match["version"], wait=30)
    eventually(lambda: hosted.waiters(match["id"]))
    moved = ok(zoe.send(match))
    assert (waiting.result()["version"], waiting.result()["events"]) == (moved["version"], moved["events"])


def test_a_wait_that_runs_out_gives_the_same_version(api):
    (zoe, _), match = seat_players(api)
    waited = zoe.read(match, after=match["version"], wait=0.05)
    assert (waited["version"], waited["events"]) == (match["version"], [])


def test_events_come_only_with_after(api):
    players, match = seat_players(api)
    step(players, step(players, match))
    assert api.read(match)["events"] == []
    assert {event["version"] for event in api.read(match, after=2)["events"]} == {3, 4}


@pytest.mark.parametrize("ending", ["?after=9&wait=30", "/stream"])
def test_a_wait_ends_when_its_client_leaves(hosted, ending):
    match = hosted.api.new_player().create()
    with raw_get(hosted, f"/matches/{match['id']}{ending}"):
        eventually(lambda: hosted.waiters(match["id"]))
    eventually(lambda: not hosted.waiters(match["id"]), seconds=8)


def test_a_stream_opens_with_the_whole_match_misses_no_event_and_closes_at_the_end(api, pool):
    players, match = seat_players(api, 3, bots=["rookie"], bot_delay_ms=0, options=ZOE_FIRST)
    with players[0].stream(match) as messages:
        assert next(messages)["data"] | {"server_time": None} == match | {"server_time": None}
        pool.submit(play_out, players, match, Random(1).choice)
        rest = [message for message in messages if "data" in message]
    assert all(int(message["id"]) == message["data"]["version"] for message in rest)
    streamed = [event for message in rest for event in message["data"]["events"]]
    assert streamed == api.read(match, after=match["version"])["events"]


def test_a_stream_resumes_with_no_gap(api):
    players, match = seat_players(api)
    step(players, step(players, step(players, match)))
    with api.stream(match, {"Last-Event-ID": str(match["version"])}) as messages:
        assert next(messages)["data"]["events"] == api.read(match, after=match["version"])["events"]


def test_a_reader_that_has_seen_the_end_is_told_to_stop(api):
    (zoe, _), match = seat_players(api)
    seen = {"Last-Event-ID": str(zoe.act(match, "resign")["version"])}
    ok(api.request("GET", f"/matches/{match['id']}/stream", headers=seen), 204)


def test_a_quiet_stream_has_a_heartbeat(api, monkeypatch):
    monkeypatch.setattr(waits, "HEARTBEAT_SECONDS", 0.02)
    with api.stream(api.new_player().create()) as messages:
        next(messages)
        assert [next(messages), next(messages)] == [{"": "heartbeat"}] * 2


def test_a_ticket_opens_a_stream_as_its_player(api):
    (_, friend), match = seat_players(api)
    with api.stream(match, ticket=ok(friend.post("/players/me/tickets"), 201)["ticket"]) as messages:
        assert next(messages)["data"]["you"] == 1


def test_a_stream_of_no_match_is_a_problem_document(api):
    problem(api.get("/matches/nowhere/stream"), 404, "not_found")


def test_a_revoked_token_streams_no_more(api):
    (zoe, _), match = seat_players(api, options=ZOE_FIRST)
    issued = ok(zoe.post("/players/me/tokens"), 201)
    with Api(api.http, issued["token"]).stream(match) as messages:
        next(messages)
        ok(zoe.request("DELETE", f"/players/me/tokens/{issued['id']}"), 204)
        ok(zoe.send(match))
        assert list(messages) == []


def test_a_reader_that_stops_reading_is_dropped_and_holds_nobody_up(hosted, monkeypatch):
    monkeypatch.setattr(stalls, "STALL_SECONDS", 0.05)
    players, match = seat_players(hosted.api, 8, SCRAP_RACER, options={"laps": 5})
    with raw_get(hosted, f"/matches/{match['id']}/stream") as stalled:
        eventually(lambda: hosted.waiters(match["id"]))
        hosted.socket_to(stalled).setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        while hosted.waiters(match["id"]):
            match = step(players, match)
            assert match["status"] == "playing"


def test_one_wait_tells_of_any_match_that_needs_the_player(hosted, pool):
    (zoe, friend), match = seat_players(hosted.api, options=ZOE_FIRST)
    nothing = ok(friend.get("/players/me/turns"))
    assert nothing["items"] == []
    waiting = pool.submit(friend.get, "/players/me/turns", after=nothing["tag"], wait=30)
    eventually(lambda: hosted.waiters(friend.id))
    ok(zoe.send(match))
    assert [item["id"] for item in ok(waiting.result())["items"]] == [match["id"]]
    assert ok(zoe.get("/players/me/turns"))["items"] == []


def test_the_most_urgent_turn_comes_first(api):
    zoe = api.new_player()
    slow, none, fast = (
        zoe.create(bots=["rookie"], options=ZOE_FIRST, turn_seconds=s) for s in (9000, None, 600)
    )
    assert [item["id"] for item in ok(zoe.get("/players/me/turns"))["items"]] == [
        fast["id"],
        slow["id"],
        none["id"],
    ]


def test_a_stream_shows_each_change_to_the_seats_between_moves(api):
    (zoe, friend), match = seat_players(api, options=ZOE_FIRST)
    with zoe.stream(match) as messages:
        next(messages)
        for name in ("Sam", "Samuel"):
            ok(friend.request("PATCH", "/players/me", json={"name": name}))
            match = step([zoe, friend], zoe.read(match))
            seen = next(each["data"] for each in messages if each["data"]["version"] == match["version"])
            assert seen["seats"][1]["name"] == name
            assert seen["view"] == zoe.read(match)["view"]


def test_a_stop_visits_each_waiter_once_however_many_connections_ask_for_it(monkeypatch):
    waiters, visited = Waiters(), []
    monkeypatch.setattr(Waiter, "close", lambda waiter: visited.append(waiter))
    with waiters.on("a match") as waiter:
        waiters.close()
        waiters.close()
    assert visited == [waiter]


def test_a_streams_lines_end_in_lf_and_its_data_comes_last(api):
    (zoe, _), match = seat_players(api)
    version = zoe.act(match, "resign")["version"]
    answer = api.get(f"/matches/{match['id']}/stream")
    assert re.fullmatch(rf"retry: 1000\nid: {version}\ndata: [^\r\n]+\n\n", answer.text)


def test_a_stream_that_a_store_cuts_short_leaves_the_cause_in_the_log(api, monkeypatch):
    async def fail(*_):
        raise StoreUnavailableError

    warned = []
    monkeypatch.setattr(failures, "warn_of", lambda fault, _: warned.append(fault))
    monkeypatch.setattr(Feed, "wait", fail)
    with api.stream(api.new_player().create()) as messages:
        assert len(list(messages)) == 1
    assert warned == ["The live store failed"]
