"""`virage serve` as a process: its start, its stop, its death, and what it tells its operator."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from random import Random

import httpx
import pytest

from tests.support.api import Api, ok, problem, seat_players
from tests.support.servers import VirageServer, eventually, free_port
from virage_api.cli import serve
from virage_api.cli.lan import ranked
from virage_api.lib import limits
from virage_api.settings import Settings


@pytest.fixture(params=["embedded", "redis"])
def store_flags(request):
    return [] if request.param == "embedded" else ["--redis-url", request.getfixturevalue("redis_url")]


def keep_moving(players, match, acknowledged, stop):
    """Play on through any outage, noting each move that the server acknowledges."""
    random = Random(match["seed_commitment"])
    while not stop.is_set() and match["status"] == "playing":
        with suppress(httpx.TransportError):
            match = players[0].read(match)
            seen = players[match["to_act"] or 0].read(match)
            if seen["legal_moves"]:
                move = random.choice(seen["legal_moves"])
                if players[seen["you"]].send(seen, move).is_success:
                    acknowledged[match["id"], seen["version"]] = move
        stop.wait(0.01)


def test_kill_9_loses_no_acknowledged_move_and_bots_go_on_with_nobody_connected(tmp_path, store_flags, pool):
    with VirageServer(tmp_path, *store_flags) as server:
        api, acknowledged, stop = Api.at(server.url), {}, threading.Event()
        tables = [seat_players(api, 4) for _ in range(4)]
        running = [pool.submit(keep_moving, *table, acknowledged, stop) for table in tables]
        eventually(lambda: len(acknowledged) >= 40)
        bots_turn = api.new_player().create(bots=["standard"], bot_delay_ms=1500, options={"first_seat": 1})
        server.kill()
        stop.set()
        for thread in running:
            thread.result()
        server.start()
        eventually(lambda: 'virage_moves_total{by="bot"' in api.http.get(f"{server.url}/metrics").text)
        assert api.read(bots_turn)["to_act"] == 0
        for players, match in tables:
            for player in players[1:]:
                player.act(match, "resign")
            record = ok(api.get(f"/history/{match['id']}"))
            moves = [played["move"] for played in record["moves"] if played["by"] == "player"]
            mine = {
                version: move for (match_id, version), move in acknowledged.items() if match_id == match["id"]
            }
            assert {version: moves[version - match["version"]] for version in mine} == mine
            assert len(moves) - len(mine) in (0, 1)  # one may have been stored but not yet acknowledged


def test_a_stop_answers_those_who_wait_and_the_log_holds_no_secret(tmp_path, pool):
    with VirageServer(tmp_path, "--log-level", "debug") as server:
        api = Api.at(server.url)
        (zoe, _), match = seat_players(api)
        ticket = ok(zoe.post("/players/me/tickets"), 201)["ticket"]
        ok(api.get(f"/invites/{match['invite_code']}"))
        with api.stream(match, ticket=ticket) as messages, api.socket(match, ticket=ticket) as socket:
            next(messages)
            poll = pool.submit(zoe.read, match, after=match["version"], wait=30)
            eventually(lambda: "virage_waiting_clients 3.0" in api.http.get(f"{server.url}/metrics").text)
            server.process.terminate()
            assert poll.result()["version"] == match["version"]
            assert list(messages) == []
            assert socket.until_closed() == 1012
        server.process.wait(20)
    welcome, *lines = server.log().splitlines()
    assert server.url in welcome
    assert {"get_invite", "stream_match", "open_socket"} < {
        json.loads(line).get("operation") for line in lines
    }
    assert {json.loads(line)["level"] for line in lines} == {"info"}
    assert not [secret for secret in (zoe.token, ticket, match["invite_code"]) if secret in server.log()]


def test_workers_share_their_metrics_and_believe_a_configured_proxy(tmp_path, redis_url):
    flags = ["--redis-url", redis_url, "--workers", "2", "--trusted-proxies", "127.0.0.0/8"]
    with VirageServer(tmp_path, *flags, rate_limit=True) as server:
        api = Api.at(server.url)

        def guess(address):
            headers = {"X-Forwarded-For": f"198.51.100.1, {address}", "Connection": "close"}
            return api.request("GET", "/invites/AAAAAAAA", headers=headers)

        for _ in range(limits.WRONG_CODES.most):
            problem(guess("192.0.2.1"), 404, "not_found")
        problem(guess("192.0.2.1"), 429, "rate_limited")
        problem(guess("192.0.2.2"), 404, "not_found")
        counted = f'_count{{operation="get_invite",status="404"}} {limits.WRONG_CODES.most + 1}.0'
        assert counted in api.http.get(f"{server.url}/metrics").text


def test_the_operator_sets_how_many_may_sign_up(tmp_path):
    with VirageServer(tmp_path, "--sign-ups-an-hour", "2", rate_limit=True) as server:
        api = Api.at(server.url)
        assert [api.post("/players", name="Ana").status_code for _ in range(3)] == [201, 201, 429]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--workers", "2"], "needs --redis-url"),
        (["--trusted-proxies", "caddy"], "--trusted-proxies"),
        (["--redis-url", "redis://:hunter2@127.0.0.1:{closed}"], "Can't use the Redis"),
        (["--database-url", "postgresql://me:hunter2@127.0.0.1:{closed}/virage"], "Can't use the database"),
        (["--redis-url", "redis://:hunter2@127.0.0.1:{closed}?colour=red"], "'colour'"),
        (["--cors-origins", "game.example.com"], "is not an origin"),
        (["--port", "{port}"], "Can't listen on 127.0.0.1"),
        (["--data-dir", "{data}"], "another server is using it"),
    ],
)
def test_a_fault_of_the_set_up_is_told_in_words(tmp_path, server, flags, message):
    flags = [flag.format(closed=free_port(), port=server.port, data=server.folder / "data") for flag in flags]
    command = [sys.executable, "-m", "virage_api", "serve", "--port", "0", *flags]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ended.returncode != 0
    assert message in ended.stderr
    assert "Traceback" not in ended.stderr
    assert "hunter2" not in ended.stderr


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("HTTPS://Game.example.com:443/", "https://game.example.com"),
        ("http://localhost:8080", "http://localhost:8080"),
        ("capacitor://localhost", "capacitor://localhost"),
    ],
)
def test_an_origin_is_read_as_a_browser_would_send_it(typed, sent):
    assert serve._origin(typed) == sent


def test_the_home_network_comes_before_those_of_containers():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.8.0.2", "192.168.1.20"]
    assert ranked(found) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_lan_prints_the_address_for_phones_and_its_qr_code(monkeypatch, capsys):
    monkeypatch.setattr("virage_api.cli.lan.lan_addresses", lambda: ["192.168.1.20"])
    serve._welcome(Settings(), *serve._addresses("0.0.0.0", 8000, lan=True), lan=True)
    printed = capsys.readouterr().out
    assert "http://192.168.1.20:8000/" in printed
    assert printed.count("█") > 100


def test_the_serving_process_loads_nothing_that_only_the_app_or_its_build_needs(tmp_path, redis_url):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import virage_api.cli as c; c.app()"
    server = VirageServer(tmp_path, "--redis-url", redis_url, program=[sys.executable, "-c", listing])
    server.stop_signal = signal.SIGINT  # after SIGTERM, uvicorn dies of it before `atexit`
    with server:
        Api.at(server.url).new_player().create()
    loaded = set(server.log().splitlines()[-1].split())
    assert {"litestar", "redis", "sqlalchemy"} <= loaded
    assert not {"flet", "flet_web", "uharfbuzz", "py_mini_racer"} & loaded


@pytest.mark.parametrize("path", ["//metrics", "/metrics/", "/metrics%2F"])
def test_the_metrics_have_one_address_for_a_proxy_to_block(server, path):
    problem(httpx.get(server.url + path, trust_env=False), 404, "not_found")
