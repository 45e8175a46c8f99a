import pytest
import redis

from tests.support.requirements import MISSING
from tests.support.servers import PostgresServer, RedisServer, VirageServer


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis."""
    with redis.Redis.from_url(redis_server.url) as client:
        client.flushall()
    return redis_server.url


@pytest.fixture(scope="session")
def postgres_server():
    with PostgresServer() as running:
        yield running


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database."""
    return postgres_server.new_database()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A shared `virage serve` on the embedded store, without rate limits."""
    with VirageServer(tmp_path_factory.mktemp("virage")) as running:
        yield running


def pytest_terminal_summary(terminalreporter):
    reasons = [str(report.longrepr[2]) for report in terminalreporter.stats.get("skipped", [])]
    missing = [reason[reason.index(MISSING) :] for reason in reasons if MISSING in reason]
    if missing:
        terminalreporter.section(f"{len(missing)} TESTS DID NOT RUN", sep="!", red=True, bold=True)
        for reason in sorted(set(missing)):
            terminalreporter.line(f"{missing.count(reason)} skipped. {reason}", red=True, bold=True)
