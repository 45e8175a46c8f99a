"""Each fault is a context: it begins on entry and is mended on exit."""

import signal
from asyncio import to_thread
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

import redis

from tests.support.servers import eventually


@asynccontextmanager
async def _ended_by(end, server):
    await to_thread(end)
    try:
        yield
    finally:
        await to_thread(server.start)


@asynccontextmanager
async def _paused(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@asynccontextmanager
async def _failed_over(site):
    """The old primary becomes a replica, and keeps the connections that it has."""

    def fail_over():
        with redis.Redis.from_url(site.redis.url) as old, redis.Redis.from_url(site.standby.url) as new:
            old.config_set("repl-diskless-sync-delay", 0)
            new.replicaof("127.0.0.1", site.redis.port)
            eventually(lambda: old.info("replication").get("slave0", {}).get("state") == "online")
            old.execute_command("FAILOVER")
            eventually(lambda: new.info("replication")["role"] == "master")
        site.address.target = site.standby.port

    await to_thread(fail_over)
    yield


@dataclass(frozen=True)
class Fault:
    name: str
    begin: Callable
    seconds: float
    short_seconds: float
    store_is_away: bool
    play_goes_on: bool


FAULTS = [
    Fault(
        "kill -9 a replica",
        lambda site: _ended_by(site.replicas[0].kill, site.replicas[0]),
        seconds=5,
        short_seconds=1,
        store_is_away=False,
        play_goes_on=True,
    ),
    Fault(
        "kill -9 Redis",
        lambda site: _ended_by(site.redis.kill, site.redis),
        seconds=5,
        short_seconds=1,
        store_is_away=True,
        play_goes_on=False,
    ),
    Fault(
        "pause Redis",
        lambda site: _paused(site.redis),
        seconds=10,
        short_seconds=3,  # longer than the server waits for an answer
        store_is_away=True,
        play_goes_on=False,
    ),
    Fault(
        "stop PostgreSQL",
        lambda site: _ended_by(site.postgres.stop, site.postgres),
        seconds=60,
        short_seconds=3,
        store_is_away=True,
        play_goes_on=True,
    ),
]

# It is never undone, so it comes after the others.
FAIL_OVER = Fault(
    "fail Redis over", _failed_over, seconds=5, short_seconds=1, store_is_away=False, play_goes_on=True
)
