"""Each fault is a context: it begins on entry and is mended on exit."""

import signal
from asyncio import to_thread
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass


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
