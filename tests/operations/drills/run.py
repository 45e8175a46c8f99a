"""One run of the drills, from an empty deployment to its report."""

import asyncio
import time
from itertools import cycle

import httpx

from tests.operations.deployment import deployment
from tests.operations.drills.audit import audit
from tests.operations.drills.clients import Crowd, Table, is_proper_refusal
from tests.operations.drills.faults import FAIL_OVER, FAULTS
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api
from virage_api.storage.live.redis_store import RedisStore

STUCK_SECONDS = 90
CLOSING_SECONDS = 900


def run_drills(folder, tables=100, short=False):
    """The report. Its `failures` are empty if all went well."""
    with deployment(folder, with_standby=True) as site:
        urls = [replica.url for replica in site.replicas]
        crowd = Crowd(urls, think_seconds=1, play_out=not short)
        failures = []
        *faults, fail_over = asyncio.run(_drill(site, crowd, tables, short, failures))
        failures += [*crowd.wrong_answers, *audit(Api.at(urls[0]), crowd.logs)]
        for replica in site.replicas:
            failures += [line for line in replica.log().splitlines() if "Traceback" in line][:5]
    return {
        "tables": tables,
        "matches": len(crowd.logs),
        **crowd.seen,
        "faults": faults,
        "fail_over": fail_over,
        "failures": failures,
    }


async def _drill(site, crowd, count, short, failures):
    games = cycle([MILLE_BORNES, SCRAP_RACER])
    tables = [Table(crowd, number, next(games)) for number in range(count)]
    for table in tables:
        await table.sign_up()
    async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as playing:
        for table in tables:
            playing.create_task(table.run())
        await _tables_move(tables, len(tables), "at the start")
        faults = [
            await _suffer(fault, site, crowd, tables, short, failures) for fault in (*FAULTS, FAIL_OVER)
        ]
        crowd.closing = True
        limit.reschedule(asyncio.get_running_loop().time() + (STUCK_SECONDS if short else CLOSING_SECONDS))
    await _live_store_empties(site)
    return faults


async def _suffer(fault, site, crowd, tables, short, failures):
    before = crowd.seen.copy()
    async with fault.begin(site):
        readiness = asyncio.gather(*map(_readiness, crowd.urls)) if fault.store_is_away else None
        await asyncio.sleep(fault.short_seconds if short else fault.seconds)
        if readiness and not all(map(is_proper_refusal, await readiness)):
            failures.append(f"{fault.name}: /ready was not 503 with Retry-After")
        if fault.play_goes_on:
            await _tables_move(tables, len(tables) // 2, f"during {fault.name}")
        during = crowd.seen - before
    mended = time.monotonic()
    await _tables_move(tables, len(tables), f"after {fault.name}")
    return {
        "fault": fault.name,
        **during,
        "seconds_until_every_table_moved": round(time.monotonic() - mended, 1),
    }


async def _readiness(url):
    async with httpx.AsyncClient(timeout=20, trust_env=False, verify=False) as http:
        return await http.get(f"{url}/api/v1/ready")


async def _tables_move(tables, wanted, when):
    before = {table: table.moves for table in tables}
    deadline = time.monotonic() + STUCK_SECONDS
    while (moved := sum(table.moves > before[table] for table in tables)) < wanted:
        assert time.monotonic() < deadline, f"Only {moved} of {len(tables)} tables moved {when}"
        await asyncio.sleep(0.1)


async def _live_store_empties(site):
    """By the servers' own doing: nothing has asked history for a match yet, which would archive it at once."""
    store = await RedisStore.open(site.standby.url)
    try:
        deadline = time.monotonic() + STUCK_SECONDS
        while left := await store.match_ids():
            assert time.monotonic() < deadline, f"These were never archived: {left}"
            await asyncio.sleep(0.2)
    finally:
        await store.close()
