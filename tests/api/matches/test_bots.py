import asyncio
import os
import signal
import time

import pytest
from anyio import BrokenWorkerProcess

from tests.support.api import MILLE_BORNES, SCRAP_RACER, ok, seat_players
from virage_api.domain.matches.repository import MatchRepository
from virage_api.lib import metrics
from virage_api.lib.workers import Workers

CLASSIC = "mille-bornes-classic"


def fallbacks():
    return metrics.BOT_FALLBACKS.collect()[0].samples[0].value


def play_a_little(api, game):
    (zoe,), match = seat_players(api, 2, game, bots=["expert"], bot_delay_ms=0)
    for _ in range(3):
        match = zoe.my_turn(match)
        ok(zoe.send(match, match["legal_moves"][-1]))
    zoe.my_turn(match)


@pytest.mark.parametrize("game", [MILLE_BORNES, CLASSIC, SCRAP_RACER])
def test_an_expert_thinks_in_the_pool(hosted, game, monkeypatch):
    jobs, run, before = [], Workers.run, fallbacks()
    monkeypatch.setattr(
        Workers, "run", lambda pool, job, *args: jobs.append(job.__name__) or run(pool, job, *args)
    )
    play_a_little(hosted.api, game)
    assert "search" in jobs
    assert fallbacks() == before


@pytest.mark.parametrize(("game", "reads_events"), [(MILLE_BORNES, True), (CLASSIC, False)])
def test_the_past_is_fetched_only_for_an_expert_that_reads_it(hosted, game, reads_events, monkeypatch):
    fetched_after, entries = [], MatchRepository.entries
    monkeypatch.setattr(
        MatchRepository,
        "entries",
        lambda matches, snapshot, after: fetched_after.append(after) or entries(matches, snapshot, after),
    )
    play_a_little(hosted.api, game)
    assert (0 in fetched_after) == reads_events


def test_under_load_a_standard_bot_moves_for_the_expert(hosted, monkeypatch):
    monkeypatch.setattr(Workers, "busy", True)
    before = fallbacks()
    play_a_little(hosted.api, MILLE_BORNES)
    assert fallbacks() > before


def test_a_search_that_fails_does_not_hold_the_table(hosted, monkeypatch):
    async def fail(*_):
        raise ValueError

    monkeypatch.setattr(Workers, "run", fail)
    before = fallbacks()
    play_a_little(hosted.api, MILLE_BORNES)
    assert fallbacks() > before


def test_a_frozen_worker_does_not_hold_the_table(hosted, monkeypatch):
    workers = hosted.services.bot_workers
    os.kill(hosted.run(workers.run(os.getpid)), signal.SIGSTOP)
    monkeypatch.setattr(workers, "_seconds", 1)
    before = fallbacks()
    play_a_little(hosted.api, MILLE_BORNES)
    assert fallbacks() > before


async def test_a_pool_is_busy_once_a_job_waits_for_each_worker():
    workers = Workers(1, 60)
    jobs = [asyncio.create_task(workers.run(time.sleep, 60))]
    await asyncio.sleep(0)
    assert not workers.busy
    jobs.append(asyncio.create_task(workers.run(time.sleep, 60)))
    await asyncio.sleep(0)
    assert workers.busy
    for job in jobs:
        job.cancel()
    await asyncio.gather(*jobs, return_exceptions=True)


async def test_a_worker_that_died_is_replaced():
    workers = Workers(1, 60)
    with pytest.raises(BrokenWorkerProcess):
        await workers.run(os._exit, 1)
    assert await workers.run(abs, -2) == 2


async def test_a_frozen_worker_is_killed_and_another_does_its_job():
    frozen = await Workers(1, 60).run(os.getpid)
    os.kill(frozen, signal.SIGSTOP)
    assert await Workers(1, 3).run_with_retry(os.getpid) != frozen
    with pytest.raises(ProcessLookupError):
        os.kill(frozen, 0)
