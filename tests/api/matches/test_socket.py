"""Playing and watching over a WebSocket."""

import json
import socket as sockets
from contextlib import ExitStack
from random import Random

import pytest
import redis
from jsonschema import Draft202012Validator
from websockets.exceptions import InvalidStatus

from tests.contract.tools import CONTRACT
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, ok, problem, seat_players, step
from tests.support.hosted import Hosted
from tests.support.servers import eventually
from tests.support.sockets import play_over_sockets, step_over_sockets
from virage_api.domain.accounts.credentials import Credentials
from virage_api.domain.matches import socket as match_socket
from virage_api.domain.matches.play import Play
from virage_api.lib.http import waits
from virage_api.lib.problems import StoreUnavailableError
from virage_api.server import stalls

ZOE_FIRST = {"first_seat": 0}


def timeless(match):
    return match | {"server_time": None}


def code_of(frame):
    assert frame["type"] == "problem", frame
    return frame["problem"]["code"]


@pytest.mark.parametrize("game", [MILLE_BORNES, SCRAP_RACER])
def test_updates_laid_over_the_first_frame_give_each_viewer_what_get_does(api, game):
    players, match = seat_players(api, 3, game, turn_seconds=600)
    viewers, random = [*players, api, api.new_player()], Random(1)
    with ExitStack() as stack:
        open_sockets = [stack.enter_context(viewer.socket(match)) for viewer in viewers]
        for viewer, socket in zip(viewers, open_sockets, strict=True):
            assert timeless(socket.match) == timeless(viewer.read(match))
        changes = [
            *[lambda: step_over_sockets(open_sockets, random.choice)] * 12,
            lambda: players[1].act(match, "reactions", reaction="hurry"),
            lambda: ok(players[1].request("PATCH", "/players/me", json={"name": "Sam"})),
            lambda: step(players, players[0].read(match)),
        ]
        for change in changes:
            before = open_sockets[0].match["version"]
            change()
            for viewer, socket in zip(viewers, open_sockets, strict=True):
                assert timeless(socket.reach(before + 1)) == timeless(viewer.read(match, after=before))


def test_an_update_leaves_out_what_has_not_changed_and_comes_before_its_ack(api):
    (zoe, _), match = seat_players(api, options=ZOE_FIRST)
    with zoe.socket(match) as socket:
        socket.move(move={"type": "discard", "card": match["view"]["hand"][0]})
    _, update, ack = socket.frames
    assert ack == {"type": "ack", "id": 1, "version": match["version"] + 1}
    assert set(update["match"]) - {"server_time", "updated_at"} == {
        "version",
        "events",
        "to_act",
        "legal_moves",
        "view",
    }


def test_a_whole_match_is_played_with_frames_that_fit_the_contract_and_then_closes(api, monkeypatch):
    monkeypatch.setattr(match_socket, "LINGER_SECONDS", 0)
    (zoe, friend), match = seat_players(api)
    with zoe.socket(match) as one, friend.socket(match) as two:
        one.ask("{")
        final = play_over_sockets([one, two], Random(1).choice)
        assert [one.until_closed(), two.until_closed()] == [1000, 1000]
    assert one.events == two.events == api.read(match, after=match["version"])["events"]
    assert timeless(final) == timeless(zoe.read(match, after=final["version"] - 1))
    contract = json.loads(CONTRACT.read_bytes())
    validator = Draft202012Validator(contract).evolve(schema={"$ref": "#/components/schemas/ServerFrame"})
    for frame in one.frames[:8] + one.frames[-3:]:
        validator.validate(frame)


def test_each_refusal_has_the_code_that_http_gives_and_leaves_the_socket_open(api):
    (zoe, friend), match = seat_players(api, options=ZOE_FIRST)
    cases = [
        (api, match, None),
        (api.new_player(), match, None),
        (friend, match, None),
        (zoe, match | {"version": match["version"] - 1}, None),
        (zoe, match | {"version": -1}, None),
        (zoe, match, {"type": "accept"}),
        (zoe, match, {"type": "roll"}),
        (zoe, match, {"type": "play", "card": "nitro"}),
        (zoe, match, {"type": "fly"}),
    ]
    for player, seen, move in cases:
        with player.socket(match) as socket:
            for _ in range(2):
                assert socket.move(seen, move)["problem"] == player.send(seen, move).json()
    assert zoe.read(match)["version"] == match["version"]


def test_a_repeat_gets_the_same_ack_on_any_socket_even_after_the_end(hosted):
    (zoe, friend), match = seat_players(hosted.api, options=ZOE_FIRST)
    with zoe.socket(match) as socket:
        versions = [socket.move(match)["version"], socket.move(match)["version"]]
    later = step([zoe, friend], zoe.read(match))
    assert ok(zoe.send(match))["version"] == later["version"]
    friend.act(match, "resign")
    eventually(lambda: hosted.snapshot(match) is None)
    with zoe.socket(match) as socket:
        versions.append(socket.move(match)["version"])
        assert code_of(socket.move(match, match["legal_moves"][1])) == "wrong_status"
    assert versions == [match["version"] + 1] * 3


def test_it_resumes_with_no_gap(api):
    players, match = seat_players(api)
    with api.socket(match) as first:
        first.reach(step(players, match)["version"])
    missed = step(players, step(players, first.match))
    with api.socket(match, after=first.match["version"]) as second:
        second.reach(step(players, missed)["version"])
    assert first.events + second.events == api.read(match, after=match["version"])["events"]


def test_a_match_that_redis_takes_back_to_an_earlier_version_is_sent_whole(tmp_path, redis_url):
    with Hosted(tmp_path, redis_url=redis_url) as hosted, redis.Redis.from_url(redis_url) as client:
        players, match = seat_players(hosted.api)
        saved = {key: client.dump(key) for key in client.keys(f"*{match['id']}")}
        with players[0].socket(match) as socket:
            socket.reach(step(players, match)["version"])
            for key, value in saved.items():
                client.restore(key, 0, value, replace=True)
            client.client_kill_filter(_type="pubsub")  # as a fail-over does
            assert (socket.next()["type"], timeless(socket.match)) == ("match", timeless(match))


@pytest.mark.parametrize(
    ("frame", "frame_id", "code", "named"),
    [
        ("{", None, "invalid_request", "not JSON"),
        ("", None, "invalid_request", "not JSON"),
        ("[]", None, "invalid_request", "object"),
        ("[" * 30_000, None, "invalid_request", "nested"),
        (b"{}", None, "invalid_request", "text"),
        ({"id": 7, "version": 2, "move": {}}, 7, "invalid_request", "`type`"),
        ({"type": "chat", "id": "a"}, "a", "invalid_request", "`type`: Expected one of move"),
        ({"type": "move", "version": 2, "move": {}}, None, "invalid_request", "`id`"),
        ({"type": "move", "id": [7], "version": 2, "move": {}}, None, "invalid_request", "`id`"),
        ({"type": "move", "id": "x" * 65, "version": 2, "move": {}}, None, "invalid_request", "`id`"),
        ({"type": "move", "id": 7, "version": "2", "move": {}}, 7, "invalid_request", "`version`"),
        ({"type": "move", "id": 7, "version": 2, "move": 3}, 7, "invalid_request", "`move`"),
        ({"type": "move", "id": 7, "version": 2, "move": {}, "colour": 1}, 7, "invalid_request", "`colour`"),
        ("é" * 33_000, None, "too_large", "64 KiB"),
        (" " * 1_500_000, None, "too_large", "64 KiB"),
    ],
    ids=range(15),
)
def test_a_malformed_or_oversized_frame_gets_a_problem_and_play_goes_on(api, frame, frame_id, code, named):
    (zoe, _), match = seat_players(api, options=ZOE_FIRST)
    with zoe.socket(match) as socket:
        answer = socket.ask(frame)
        assert (answer["id"], code_of(answer)) == (frame_id, code)
        assert named in answer["problem"]["detail"]
        assert socket.move()["type"] == "ack"


def test_a_frame_too_large_to_read_closes_the_socket(hosted):
    match = hosted.api.new_player().create()
    with hosted.api.socket(match) as socket:
        header = b"\x81\xff" + (3 << 20).to_bytes(8)  # a masked text frame that says it has 3 MiB
        socket.connection.socket.sendall(header)
        assert socket.until_closed() == 1009
    eventually(lambda: not hosted.waiters(match["id"]))


def test_a_ticket_opens_it_as_its_player(api):
    (_, friend), match = seat_players(api, options={"first_seat": 1})
    with api.socket(match, ticket=ok(friend.post("/players/me/tickets"), 201)["ticket"]) as socket:
        assert (socket.match["you"], socket.move()["type"]) == (1, "ack")


def test_a_socket_that_is_refused_is_told_why(api):
    (zoe, _), match = seat_players(api)
    assert Api(api.http, "vrg_wrong").socket_refusal(match) == "unauthenticated"
    assert api.socket_refusal(match, ticket=zoe.token) == "unauthenticated"
    assert api.socket_refusal({"id": "nowhere"}) == api.socket_refusal({"id": "no.where"}) == "not_found"
    assert {api.socket_refusal(match, after=after) for after in (-1, "null", [1, 2])} == {"invalid_request"}
    assert "Upgrade" in problem(api.get(f"/matches/{match['id']}/socket"), 400, "invalid_request")["detail"]


@pytest.mark.parametrize("how", ["revoked", "deleted"])
def test_it_closes_as_soon_as_its_token_is_gone_and_others_stay_open(api, monkeypatch, how):
    monkeypatch.setattr(waits, "HEARTBEAT_SECONDS", 3600)
    (zoe, friend, _), match = seat_players(api, 3, options={"first_seat": 1})
    issued = ok(zoe.post("/players/me/tokens"), 201)
    with Api(api.http, issued["token"]).socket(match) as socket, friend.socket(match) as other:
        ok(
            zoe.request(
                "DELETE", f"/players/me/tokens/{issued['id']}" if how == "revoked" else "/players/me"
            ),
            204,
        )
        assert (socket.until_closed(), code_of(socket.frames[-1])) == (4401, "unauthenticated")
        assert other.move()["type"] == "ack"


def test_a_quiet_socket_has_a_heartbeat(api, monkeypatch):
    monkeypatch.setattr(waits, "HEARTBEAT_SECONDS", 0.02)
    with api.socket(api.new_player().create()) as socket:
        assert [socket.next(), socket.next()] == [{"type": "heartbeat"}] * 2


def test_a_quiet_socket_outlasts_a_store_that_is_not_answering(api, monkeypatch):
    async def fail(*_):
        raise StoreUnavailableError

    monkeypatch.setattr(waits, "HEARTBEAT_SECONDS", 0.02)
    zoe = api.new_player()
    with zoe.socket(zoe.create()) as socket:
        monkeypatch.setattr(Credentials, "by_hash", fail)
        assert [socket.next() for _ in range(10)] == [{"type": "heartbeat"}] * 10


def test_its_wait_ends_when_its_client_leaves(hosted):
    zoe = hosted.api.new_player()
    match = zoe.create()
    with zoe.socket(match):
        assert hosted.waiters(match["id"]) == 1
    eventually(lambda: not hosted.waiters(match["id"]), seconds=8)


def test_a_reader_that_stops_reading_is_dropped_and_holds_nobody_up(hosted, monkeypatch):
    monkeypatch.setattr(stalls, "STALL_SECONDS", 0.05)
    players, match = seat_players(hosted.api, 8, SCRAP_RACER, options={"laps": 5})
    with sockets.socket() as stalled:
        stalled.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", hosted.port))
        stalled.sendall(
            f"GET /api/v1/matches/{match['id']}/socket HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        eventually(lambda: hosted.waiters(match["id"]))
        hosted.socket_to(stalled).setsockopt(sockets.SOL_SOCKET, sockets.SO_SNDBUF, 1024)
        while hosted.waiters(match["id"]):
            match = step(players, match)
            assert match["status"] == "playing"


@pytest.mark.parametrize(
    ("error", "code"), [(StoreUnavailableError(), "unavailable"), (KeyError("a secret"), "internal_error")]
)
def test_a_move_that_fails_on_our_side_gives_nothing_away_and_can_be_sent_again(
    api, monkeypatch, error, code
):
    async def fail(*_):
        raise error

    (zoe, _), match = seat_players(api, options=ZOE_FIRST)
    with zoe.socket(match) as socket:
        with monkeypatch.context() as patch:
            patch.setattr(Play, "move", fail)
            refusal = socket.move()
        assert (code_of(refusal), "retry_after" in refusal) == (code, code == "unavailable")
        assert "secret" not in str(refusal)
        assert socket.move()["type"] == "ack"


def test_only_pages_of_the_server_itself_and_of_the_configured_origins_may_open_one(tmp_path):
    with Hosted(tmp_path, cors_origins=("https://friend.example",)) as hosted:
        match = hosted.api.new_player().create()
        for origin in ("https://friend.example", hosted.url):
            with hosted.api.socket(match, transport={"origin": origin}) as socket:
                assert socket.match["id"] == match["id"]
        with pytest.raises(InvalidStatus, match="403"):
            hosted.api.socket_refusal(match, transport={"origin": "https://other.example"})
