"""Two servers on one Redis and one PostgreSQL, with rate limits on and no sticky sessions."""

from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest
import redis

from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, ok, problem, seat_players, step
from tests.support.hosted import Hosted
from tests.support.servers import RedisServer, eventually
from tests.support.sockets import play_over_sockets
from virage_api.domain.matches import lobby
from virage_api.lib import limits
from virage_api.settings import DEFAULT_SIGN_UPS_AN_HOUR

ZOE_FIRST = {"first_seat": 0}


@pytest.fixture(scope="module")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture(scope="module")
def replicas(tmp_path_factory, shared_redis, postgres_server):
    settings = {
        "redis_url": shared_redis.url,
        "database_url": postgres_server.new_database(),
        "rate_limit": True,
    }
    folder = tmp_path_factory.mktemp("replicas")
    with Hosted(folder, **settings) as one, Hosted(folder, **settings) as two:
        yield one, two


@pytest.fixture
def apis(replicas, shared_redis):
    """With every limit fresh."""
    with redis.Redis.from_url(shared_redis.url) as client:
        for key in client.scan_iter("*:rate:*"):
            client.delete(key)
    return [replica.api for replica in replicas]


def limited(response):
    problem(response, 429, "rate_limited")
    return int(response.headers["retry-after"])


def test_any_replica_takes_any_request_and_is_never_behind(apis):
    players, match = seat_players(apis[0], 3)
    random = Random(1)
    while match["status"] == "playing":
        player = players[match["to_act"]]
        seen = player.via(random.choice(apis)).read(match)
        assert seen["version"] == match["version"]
        move = random.choice(seen["legal_moves"])
        match = ok(player.via(random.choice(apis)).send(seen, move))
        assert ok(player.via(random.choice(apis)).send(seen, move))["version"] == match["version"]
    assert [len(ok(players[0].via(api).get("/history"))["items"]) for api in apis] == [1, 1]


def test_a_move_on_one_replica_wakes_those_who_wait_on_the_other(replicas, apis, pool):
    (zoe, friend), match = seat_players(apis[0], options=ZOE_FIRST)
    friend = friend.via(apis[1])
    tag = ok(friend.get("/players/me/turns"))["tag"]
    with friend.stream(match) as messages:
        next(messages)
        poll = pool.submit(friend.read, match, after=match["version"], wait=30)
        turns = pool.submit(friend.get, "/players/me/turns", after=tag, wait=30)
        eventually(lambda: replicas[1].waiters(match["id"]) == 2 and replicas[1].waiters(friend.id))
        moved = ok(zoe.send(match))["version"]
        assert next(messages)["data"]["version"] == poll.result()["version"] == moved
    assert len(ok(turns.result())["items"]) == 1


def test_sockets_on_two_replicas_play_a_whole_match(apis):
    players, match = seat_players(apis[0])
    with players[0].socket(match) as one, players[1].via(apis[1]).socket(match) as two:
        final = play_over_sockets([one, two], Random(1).choice)
    assert final["status"] == "finished"
    assert one.events == two.events == apis[0].read(match, after=match["version"])["events"]


def test_a_token_revoked_on_one_replica_closes_its_socket_on_the_other(apis):
    (zoe, _), match = seat_players(apis[0])
    with zoe.via(apis[1]).socket(match) as socket:
        ok(
            zoe.request(
                "DELETE", f"/players/me/tokens/{ok(zoe.get('/players/me/tokens'))['items'][0]['id']}"
            ),
            204,
        )
        assert socket.until_closed() == 4401


def test_a_waiter_catches_up_on_a_notice_that_was_dropped(replicas, apis, shared_redis, pool, monkeypatch):
    (zoe, friend), match = seat_players(apis[0], options=ZOE_FIRST)
    poll = pool.submit(friend.via(apis[1]).read, match, after=match["version"], wait=30)
    eventually(lambda: replicas[1].waiters(match["id"]))
    monkeypatch.setattr(replicas[1].services.notices, "receive", lambda _: None)
    moved = ok(zoe.send(match))
    with redis.Redis.from_url(shared_redis.url) as client:
        client.client_kill_filter(_type="pubsub")
    assert poll.result()["version"] == moved["version"]


@pytest.mark.parametrize("read_after_moves", [1, 2])
def test_a_read_that_races_a_notice_leaves_no_waiter_behind(
    replicas, apis, pool, monkeypatch, read_after_moves
):
    players, match = seat_players(apis[0])
    matches, held = replicas[1].services.matches, []
    waiting = pool.submit(apis[1].read, match, after=match["version"], wait=30)
    eventually(lambda: replicas[1].waiters(match["id"]))
    apis[1].read(match)
    monkeypatch.setattr(replicas[1].services.notices, "receive", held.append)
    for moves in (1, 2):
        match = step(players, match)
        if moves == read_after_moves:
            read = replicas[1].snapshot(match)

    async def hear_the_last_notice_as_the_read_lands():
        matches._on_notice(f"{match['id']} {match['version']}")
        matches._remember(read)

    replicas[1].run(hear_the_last_notice_as_the_read_lands())
    assert waiting.result(20)["version"] == match["version"]


def test_a_token_revoked_on_one_replica_stops_working_on_the_other(apis):
    zoe = apis[0].new_player()
    issued = ok(zoe.post("/players/me/tokens"), 201)
    elsewhere = Api(apis[1].http, issued["token"])
    ok(elsewhere.get("/players/me"))
    ok(zoe.request("DELETE", f"/players/me/tokens/{issued['id']}"), 204)
    eventually(lambda: elsewhere.get("/players/me").status_code == 401, seconds=10)


def test_a_wait_for_a_rematch_ends_when_it_is_asked_for_on_the_other_replica(replicas, apis, pool):
    (zoe, friend), match = seat_players(apis[0])
    zoe.act(match, "resign")
    assert friend.read(match, until="rematch", wait=0.01)["rematch_id"] is None
    waiting = pool.submit(friend.via(apis[1]).read, match, until="rematch", wait=30)
    eventually(lambda: replicas[1].waiters(match["id"]))
    rematch = zoe.act(match, "rematch")
    assert waiting.result(20)["rematch_id"] == rematch["id"]
    assert pool.submit(friend.read, match, until="rematch", wait=30).result(20)["rematch_id"] == rematch["id"]


def test_new_players_are_limited_across_replicas_whatever_address_they_claim(apis):
    problem(apis[0].post("/players", name=" "), 400, "invalid_request")
    for number in range(DEFAULT_SIGN_UPS_AN_HOUR):
        apis[number % 2].new_player()
    forged = {"X-Forwarded-For": "203.0.113.9"}
    assert 0 < limited(apis[0].request("POST", "/players", json={"name": "One more"}, headers=forged)) <= 3600


def test_a_strangers_wrong_codes_stop_no_right_one(apis):
    zoe = apis[0].new_player()
    match, transfer = zoe.create(), ok(zoe.post("/players/me/transfers"), 201)
    for number in range(limits.WRONG_CODES.most - 1):
        ok(apis[number % 2].get(f"/invites/{match['invite_code']}"))
        problem(apis[number % 2].get("/invites/AAAAAAAA"), 404, "not_found")
    problem(apis[1].post("/transfers/redeem", code="AAAAAAAA"), 404, "not_found")
    limited(apis[0].get("/invites/AAAAAAAA"))
    limited(apis[0].post("/transfers/redeem", code="AAAAAAAA"))
    ok(apis[0].get(f"/invites/{match['invite_code']}"))
    ok(Api(apis[0].http, "revoked").get(f"/invites/{match['invite_code']}"))
    ok(apis[0].post("/transfers/redeem", code=transfer["code"]), 201)
    apis[1].new_player().join(match)


def test_a_players_wrong_codes_stop_that_player_alone(apis, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES", replace(limits.GUESSES, most=limits.WRONG_CODES.most + 1))
    guesser, friend = apis[0].new_player(), apis[0].new_player()
    match = apis[0].new_player().create()
    for api in apis * (limits.WRONG_CODES.most // 4):
        problem(guesser.via(api).get("/invites/AAAAAAAA"), 404, "not_found")
        problem(guesser.via(api).post(f"/matches/{match['id']}/join", code="AAAAAAAA"), 403, "bad_invite")
    for _ in range(3):
        limited(guesser.get(f"/invites/{match['invite_code']}"))
    ok(friend.get(f"/invites/{match['invite_code']}"))
    friend.join(match)


def test_past_an_addresss_guesses_a_right_code_looks_like_a_wrong_one(apis, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES", replace(limits.GUESSES, most=4))
    zoe = apis[0].new_player()
    invite, transfer = f"/invites/{zoe.create()['invite_code']}", ok(zoe.post("/players/me/transfers"), 201)
    for api in apis * 2:
        problem(api.get("/invites/AAAAAAAA"), 404, "not_found")
        problem(api.post("/transfers/redeem", code="AAAAAAAA"), 404, "not_found")
    limited(apis[0].get(invite))
    limited(apis[0].post("/transfers/redeem", code=transfer["code"]))
    ok(zoe.get(invite))
    for api in apis * 2:
        problem(api.new_player().get("/invites/AAAAAAAA"), 404, "not_found")
    limited(zoe.get(invite))


def test_new_matches_are_limited_for_each_player(apis):
    zoe = apis[0].new_player()
    for api in apis * (limits.NEW_MATCHES.most // 2):
        zoe.via(api).create()
    limited(zoe.post("/matches", game=MILLE_BORNES, seats=2))
    apis[0].new_player().create()


def test_open_matches_are_limited_for_each_player(apis, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_OPEN_MATCHES", 1)
    zoe = apis[0].new_player()
    zoe.create()
    problem(zoe.post("/matches", game=MILLE_BORNES, seats=2), 409, "limit_reached")


def test_moves_have_one_limit_across_replicas_and_transports(apis):
    (zoe, _), match = seat_players(apis[0], options=ZOE_FIRST)
    with zoe.via(apis[1]).socket(match) as socket:
        for _ in range(limits.MOVES.block):
            ok(zoe.send(match))
        for _ in range(limits.MOVES.most - limits.MOVES.block):
            assert socket.move(match)["type"] == "ack"
        refusal = socket.move(match)
    assert (refusal["problem"]["code"], refusal["retry_after"] > 0) == ("rate_limited", True)
    assert all(limited(zoe.via(api).send(match)) for api in apis)


def test_replays_and_analyses_are_limited_across_replicas(apis):
    zoe = apis[0].new_player()
    for _ in range(limits.DOWNLOADS.most // 2):
        problem(zoe.get("/history/nowhere/frames"), 404, "not_found")
        problem(zoe.via(apis[1]).get("/history/nowhere/analysis"), 404, "not_found")
    limited(zoe.get("/history/export"))


def test_open_waits_are_limited_across_replicas(apis, monkeypatch):
    monkeypatch.setattr(limits, "WAITS_OF_A_PLAYER", 4)
    zoe = apis[0].new_player()
    match = zoe.create()
    with ExitStack() as streams:
        for api in apis * 2:
            streams.enter_context(zoe.via(api).stream(match))
        limited(zoe.get(f"/matches/{match['id']}/stream"))
        limited(zoe.via(apis[1]).get(f"/matches/{match['id']}", after=1, wait=1))
        assert zoe.socket_refusal(match) == "rate_limited"
        zoe.read(match)
    eventually(lambda: zoe.get(f"/matches/{match['id']}", after=0, wait=1).is_success)


def test_a_family_of_eight_behind_one_address_meets_no_limit(apis):
    family = [apis[number % 2].new_player() for number in range(8)]
    match = family[0].create(SCRAP_RACER, 8, options={"laps": 1})
    with ExitStack() as streams:
        for member in family:
            for _ in range(4):
                problem(member.get("/invites/MISTYPED"), 404, "not_found")
            match = member.join(match)
            for _tab in range(3):
                streams.enter_context(member.stream(match))
        for _ in range(60):
            match = step(family, match)


@pytest.mark.parametrize(
    ("host", "counted_as"),
    [("192.0.2.7", "192.0.2.7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("2001:db8::1:2:3:4", "2001:db8::/64")],
)
def test_an_ipv6_household_counts_as_one_address(host, counted_as):
    assert limits.address_of({"client": (host, 1)}) == counted_as
