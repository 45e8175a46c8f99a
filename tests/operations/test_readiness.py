"""When moves can't be stored, `/ready` says so, and the log has the cause."""

import json
import resource
import socket
from contextlib import ExitStack, contextmanager

import pytest
import redis

from tests.support.api import Api, ok, problem, seat_players, step
from tests.support.servers import RedisServer, VirageServer, eventually


def warnings(server):
    lines = [json.loads(line) for line in server.log().splitlines() if line.startswith("{")]
    return [f"{line['event']}: {line.get('cause')}" for line in lines if line["level"] == "warning"]


@contextmanager
def limited(server, kind, most):
    before = resource.prlimit(server.process.pid, kind)
    resource.prlimit(server.process.pid, kind, (most, before[1]))
    yield
    resource.prlimit(server.process.pid, kind, before)


def check_fault(server, fault, cause):
    players, match = seat_players(Api.at(server.url))
    mover = players[match["to_act"]]
    seen = mover.read(match)
    ok(mover.get("/ready"))
    with fault:
        problem(mover.send(seen), 503, "unavailable")
        for _ in range(20):
            problem(mover.get("/ready"), 503, "unavailable")
        assert mover.request("HEAD", "/ready").status_code == 503
        ok(mover.get("/health"))
    assert 0 < sum(cause in warning for warning in warnings(server)) < 5
    eventually(lambda: mover.get("/ready").is_success)
    assert step(players, ok(mover.send(seen)))["version"] == seen["version"] + 2


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with VirageServer(tmp_path_factory.mktemp("embedded")) as server:
        yield server


def test_a_full_disk(embedded):
    # The log is smaller than this, and SQLite's files are larger.
    check_fault(embedded, limited(embedded, resource.RLIMIT_FSIZE, 30_000), "disk")


def test_a_disk_too_full_even_for_the_log(embedded):
    api = Api.at(embedded.url)
    with limited(embedded, resource.RLIMIT_FSIZE, 1):
        problem(api.post("/players", name="Zoé"), 503, "unavailable")
        problem(api.get("/ready"), 503, "unavailable")
    eventually(lambda: api.get("/ready").is_success)


def test_no_open_files_left(embedded):
    api = Api.at(embedded.url)
    eventually(lambda: api.get("/ready").is_success)
    with limited(embedded, resource.RLIMIT_NOFILE, 80), ExitStack() as crowd:
        for _ in range(80):
            crowd.enter_context(socket.create_connection(("127.0.0.1", embedded.port)))
        eventually(lambda: "out of open files" in embedded.log())
        problem(api.get("/ready"), 503, "unavailable")
    ok(api.get("/ready"))


@pytest.fixture(scope="module")
def on_redis(tmp_path_factory):
    """As a user whom Redis forbids its dangerous commands, INFO among them."""
    folder = tmp_path_factory.mktemp("redis")
    with (
        RedisServer(folder, "--user", "game", "on", ">pw", "~*", "&*", "+@all", "-@dangerous") as live,
        VirageServer(folder, "--redis-url", f"redis://game:pw@127.0.0.1:{live.port}") as server,
        redis.Redis.from_url(live.url) as admin,
    ):
        yield server, admin


@pytest.mark.parametrize(
    ("spoil", "mend", "cause"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "maxmemory"),
        ("ACL SETUSER game resetchannels", "ACL SETUSER game allchannels", "channel"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "replicas"),
    ],
)
def test_a_redis_that_answers_but_takes_no_move(on_redis, spoil, mend, cause):
    server, admin = on_redis

    @contextmanager
    def fault():
        admin.execute_command(*spoil.split())
        yield
        admin.execute_command(*mend.split())

    check_fault(server, fault(), cause)


def test_a_redis_that_refuses_the_subscription(on_redis):
    server, admin = on_redis
    api = Api.at(server.url)
    admin.execute_command("ACL", "SETUSER", "game", "-subscribe")
    admin.client_kill_filter(_type="pubsub")
    eventually(lambda: api.get("/ready").status_code == 503)
    assert any("'subscribe'" in warning for warning in warnings(server))
    admin.execute_command("ACL", "SETUSER", "game", "+subscribe")
    eventually(lambda: api.get("/ready").is_success)


def test_a_redis_whose_settings_are_hidden_is_warned_of(on_redis):
    assert "refuses INFO" in warnings(on_redis[0])[0]


def test_a_redis_that_could_lose_matches_is_warned_of_at_the_start(tmp_path):
    with (
        RedisServer(tmp_path, "--appendonly", "no", "--maxmemory-policy", "allkeys-lru") as live,
        VirageServer(tmp_path, "--redis-url", live.url) as server,
    ):
        persistence, eviction = warnings(server)
    assert "no persistence" in persistence
    assert "eviction policy is allkeys-lru" in eviction
