"""The arrangement of deploy/compose.yaml, run from Debian's programs with the same Caddyfile and redis.conf."""

import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest
import redis

from tests.operations.caddy import CaddyServer
from tests.operations.deployment import DEPLOY, deployment
from tests.support.api import Api, ok, play_out, problem, seat_players, step
from tests.support.servers import eventually, free_port
from tests.support.sockets import play_over_sockets
from virage_api.lib.limits import WRONG_CODES


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with deployment(
        tmp_path_factory.mktemp("site"), "--trusted-proxies", "127.0.0.1", rate_limit=True
    ) as running:
        yield running


@pytest.fixture(scope="module")
def caddy(site, tmp_path_factory):
    with CaddyServer(
        tmp_path_factory.mktemp("caddy"), [replica.port for replica in site.replicas]
    ) as running:
        yield running


@pytest.fixture
def api(caddy):
    with caddy.client("/api/v1") as http:
        yield Api(http)


def answered(replica, operation):
    """How many such requests this replica has answered with 200."""
    metrics = httpx.get(f"{replica.url}/metrics", trust_env=False).text
    count = re.search(rf'virage_request_seconds_count{{operation="{operation}",status="200"}} (.+)', metrics)
    return float(count[1]) if count else 0


def send_until_answered(player, match):
    def attempt():
        response = player.send(match)
        return response.status_code != 503 and ok(response)

    return eventually(attempt)


def test_a_match_played_over_https_on_both_replicas_reaches_history(api, site):
    players, match = seat_players(api, seats=3)
    match = play_out(players, match)

    assert ok(api.get(f"/history/{match['id']}"))["result"] == match["result"]
    assert all(
        answered(replica, "make_move") + answered(replica, "get_match") > 10 for replica in site.replicas
    )


def test_a_stream_passes_each_move_through_at_once(api):
    players, match = seat_players(api)
    with players[0].stream(match) as messages:
        assert next(messages)["data"]["version"] == match["version"]
        for _ in range(4):
            match = step(players, match)
            assert next(message for message in messages if "data" in message)["id"] == str(match["version"])


def test_sockets_pass_through_to_both_replicas_and_play_a_whole_match(api, caddy, site):
    players, match = seat_players(api)
    before = [answered(replica, "socket_move") for replica in site.replicas]
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(player.socket(match, transport={"ssl": caddy.trust()})) for player in players
        ]
        assert play_over_sockets(sockets)["status"] == "finished"
    assert all(
        answered(replica, "socket_move") > was for replica, was in zip(site.replicas, before, strict=True)
    )


def test_the_app_comes_with_its_own_compression_and_security_headers(caddy):
    page = caddy.client().get("/join/ABCD2345", headers={"Accept-Encoding": "br, gzip"})

    assert "manifest.webmanifest" in page.text
    assert page.headers["content-encoding"] == "br"
    assert page.headers["strict-transport-security"] == "max-age=31536000"
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


def test_answers_of_the_api_are_compressed(api):
    assert api.request("GET", "/games", {"Accept-Encoding": "gzip"}).headers["content-encoding"] == "gzip"


@pytest.mark.parametrize(
    "path", ["/metrics", "/metrics/", "/metrics?a=1", "/%6Detrics", "/api/%2e%2e/metrics"]
)
def test_metrics_are_not_public(caddy, site, path):
    assert "virage_request_seconds" in httpx.get(f"{site.replicas[0].url}/metrics", trust_env=False).text
    response = caddy.client().get(path)
    assert (response.status_code, "virage_request_seconds" in response.text) == (404, False)


def test_limits_count_each_real_address_across_replicas_whatever_it_claims(caddy, api):
    guesser = Api(caddy.client("/api/v1", source="127.0.0.2"))
    statuses = [
        guesser.request("GET", "/invites/AAAAAAAA", {"X-Forwarded-For": f"192.0.2.{number}"}).status_code
        for number in range(WRONG_CODES.most + 1)
    ]

    assert statuses == [404] * WRONG_CODES.most + [429]
    problem(api.get("/invites/AAAAAAAA"), 404, "not_found")


def test_redis_keeps_every_write_and_evicts_nothing(site):
    with redis.Redis.from_url(site.redis.url, decode_responses=True) as client:
        settings = client.config_get("appendonly", "appendfsync", "maxmemory-policy")
    assert settings == {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def test_the_image_s_health_check_passes_only_while_a_server_answers(site):
    _, *arguments = json.loads(
        re.search(r"HEALTHCHECK[^\[]*(\[.*\])", (DEPLOY / "Dockerfile").read_text())[1]
    )

    def check(port):
        environment = {"VIRAGE_PORT": str(port)}
        return subprocess.run([sys.executable, *arguments], env=environment, capture_output=True).returncode

    assert (check(site.replicas[0].port), check(free_port())) == (0, 1)


def test_a_match_goes_on_while_the_replicas_restart_in_turn(api, site):
    players, match = seat_players(api)
    first = match["version"]
    for replica in site.replicas:
        replica.stop()
        for _ in range(3):
            mover = players[match["to_act"]]
            match = send_until_answered(mover, mover.read(match))
        replica.start()
        eventually(lambda replica=replica: api.get("/games").is_success and answered(replica, "list_games"))
    assert match["version"] == first + 6


def test_caddy_closes_a_request_that_never_ends_but_not_a_long_wait(api, site, tmp_path):
    hasty = CaddyServer(tmp_path, [site.replicas[0].port])
    config = tmp_path / "Caddyfile"
    config.write_text(re.sub(r"(read_\w+) \d+s", r"\1 500ms", (DEPLOY / "Caddyfile").read_text()))
    command = [*hasty.command()[:-1], config]
    hasty.command = lambda: command
    head = f"POST /api/v1/players HTTP/1.1\r\nHost: localhost:{hasty.port}\r\n"
    with hasty:
        for sent in ("", head, f"{head}Content-Length: 9\r\n\r\n{{"):
            plain = socket.create_connection(("127.0.0.1", hasty.port), timeout=20)
            with hasty.trust().wrap_socket(plain, server_hostname="localhost") as client:
                client.sendall(sent.encode())
                assert b" 201 " not in client.makefile("rb").read()
        (zoe, _), match = seat_players(api)
        waited = zoe.via(Api(hasty.client("/api/v1"))).read(match, after=match["version"], wait=1)
        assert waited["version"] == match["version"]


def test_with_no_replica_caddy_answers_with_a_problem_and_logs_no_secret(tmp_path):
    with CaddyServer(tmp_path, [free_port()]) as alone:
        api = Api(alone.client("/api/v1"), token="vrg_SECRET")
        response = api.get("/matches/a/stream", ticket="vrt_SECRET")

    problem(response, 503, "unavailable")
    assert response.headers["retry-after"] == "1"
    assert "SECRET" not in alone.log()
