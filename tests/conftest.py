import gc
import os
import signal
import tempfile

import pytest
import redis
import structlog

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
    # A shell's background job ignores Ctrl-C, and so would the programs that tests stop with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The default renderer holds a hosted server up for a good part of a second at each traceback.
    structlog.configure([structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A browser keeps two cores busy, so one worker takes all its tests, while the other starts on those that wait."""
    browsing = {item.path for item in items if "browser" in item.fixturenames}
    items.sort(key=lambda item: (item.path not in browsing, item.path.parent.name != "operations"))
    for item in items:
        group = "browser" if item.path in browsing else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # Not the item's own id, to which a worker adds its group.
    deals.begin(f"{item.config.getoption('deals')}{item.parent.nodeid}::{item.name}")


@pytest.fixture(scope="module", autouse=True)
def short_garbage_collections():
    """Or each walks all that earlier tests left, and stops a hosted server for longer than it waits for Redis."""
    gc.collect()
    gc.freeze()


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
