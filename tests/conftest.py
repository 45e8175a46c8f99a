import os
import tempfile

import pytest
import redis

from tests.support import deals
from tests.support.requirements import MISSING
from tests.support.servers import PostgresServer, RedisServer, VirageServer


def pytest_addoption(parser):
    parser.addoption("--deals", default="", help="any word: other cards and dice for every match")
    parser.addoption(
        "--lag", type=int, default=0, help="milliseconds by which the app's Python hears of a tap late"
    )


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="virage-deals-")
    config.add_cleanup(folder.cleanup)
    os.environ[deals.LEDGER] = f"{folder.name}/ledger"
    deals.take_over()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    deals.begin(item.config.getoption("deals") + item.nodeid)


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
