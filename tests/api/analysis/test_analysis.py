import asyncio

import pytest
from sqlalchemy import select

from tests.api.played import as_json, played
from virage_api.domain.analysis import worker
from virage_api.domain.analysis.schemas import AnalysisProgress
from virage_api.domain.analysis.service import Analyses
from virage_api.domain.analysis.tables import analyses
from virage_api.domain.history.formats import write_log
from virage_api.domain.history.packing import replay_inputs
from virage_api.lib.problems import ProblemError
from virage_engine import analysis
from virage_engine.registry import GAME_IDS


class Pool:
    """Runs steps in this process, where the tests have made them cheap, and stalls after `most`."""

    def __init__(self, most=None):
        self.started_at = []
        self.stalled = asyncio.Event()
        self._most = most

    async def run_with_retry(self, function, log, step):
        if len(self.started_at) == self._most:
            self.stalled.set()
            await asyncio.Future()
        self.started_at.append(step.done)
        return await asyncio.to_thread(function, log, step)


@pytest.fixture(autouse=True)
def one_cheap_position_a_step(monkeypatch):
    monkeypatch.setattr(analysis, "MOST_SIMULATIONS", 16)
    monkeypatch.setattr(worker, "STEP_SECONDS", 0)
    monkeypatch.setattr("virage_api.domain.analysis.service._POLL_SECONDS", 0.01)


@pytest.fixture
async def match_id(archive):
    table, log = played(resign_after=3)
    await archive.store(table, log)
    return table.id


async def test_an_analysis_starts_on_request_and_is_worked_out_once_among_replicas(database, match_id):
    pool = Pool()
    replicas = [Analyses(database, pool) for _ in range(3)]
    assert await replicas[0].get(match_id, wait=0) == AnalysisProgress(done=0, total=4)
    first, *others = await asyncio.gather(*(replica.get(match_id, wait=30) for replica in replicas))
    assert others == [first, first] == [await Analyses(database, pool).get(match_id, wait=0)] * 2
    assert (len(first.items), pool.started_at) == (4, [0, 1, 2, 3])


async def test_another_process_carries_on_once_a_dead_ones_lease_is_over(database, match_id):
    dying_pool, next_pool = Pool(most=2), Pool()
    dying, survivor = Analyses(database, dying_pool), Analyses(database, next_pool)
    await dying.get(match_id, wait=0)
    await dying_pool.stalled.wait()
    await dying.close()
    assert await survivor.get(match_id, wait=0.05) == AnalysisProgress(done=2, total=4)

    async with database.engine.begin() as connection:
        await connection.execute(analyses.update().values(leased_until=0))
    found = await survivor.get(match_id, wait=30)
    unbroken = analysis.analyse(*replay_inputs(*played(resign_after=3)), stop=3)
    assert [item.chances for item in found.items[:3]] == [
        pytest.approx(p.chances, abs=1e-4) for p in unbroken
    ]
    assert next_pool.started_at == [2, 3]


async def test_the_lease_is_renewed_while_a_step_waits_its_turn(database, match_id, monkeypatch):
    monkeypatch.setattr("virage_api.domain.analysis.service.LEASE_MS", 30)
    pool, leases = Pool(most=0), set()
    busy = Analyses(database, pool)
    await busy.get(match_id, wait=0)
    await pool.stalled.wait()
    async with asyncio.timeout(30):
        while len(leases) < 3:
            async with database.engine.connect() as connection:
                leases.add(await connection.scalar(select(analyses.c.leased_until)))
    await busy.close()
    assert pool.started_at == []


async def test_a_failed_step_is_reported_rather_than_left_to_be_polled_for_ever(
    database, match_id, monkeypatch
):
    monkeypatch.setattr("virage_api.domain.analysis.service.LEASE_MS", 30)
    service = Analyses(database, Pool())
    with monkeypatch.context() as broken:
        broken.delattr(analysis, "judge")
        with pytest.raises(ProblemError, match="interrupted"):
            await service.get(match_id, wait=30)
    assert len((await service.get(match_id, wait=30)).items) == 4


async def test_long_analyses_starve_neither_a_short_one_nor_each_other(archive, database, match_id):
    long_ids = []
    for seed in range(1, 6):
        table, log = played(seed=seed)
        await archive.store(table, log)
        long_ids.append(table.id)
    service = Analyses(database, Pool())
    for long_id in long_ids:
        await service.get(long_id, wait=0)
    assert len((await service.get(match_id, wait=30)).items) == 4
    async with asyncio.timeout(30):
        while True:
            progress = [await service.get(long_id, wait=0) for long_id in long_ids]
            if all(each.done for each in progress):
                break
    await service.close()
    assert all(each.done < each.total for each in progress)


async def test_a_wait_ends_once_nobody_wants_its_answer(database, match_id):
    stuck = Analyses(database, Pool(most=0))
    assert await stuck.get(match_id, wait=3600, unwanted=lambda: True) == AnalysisProgress(done=0, total=4)
    await stuck.close()


async def test_an_unknown_match_has_no_analysis(database):
    with pytest.raises(ProblemError, match="No finished match"):
        await Analyses(database, Pool()).get("nothing", wait=0)


@pytest.mark.parametrize("game_id", GAME_IDS)
async def test_the_mistakes_name_the_move_made_and_a_better_one(archive, database, game_id, monkeypatch):
    def always_wrong(game, state, events, index, move, budget):
        return analysis.Mistake(
            index, game.to_act(state), move, game.legal_moves(state)[-1], index / 10, 0.05
        )

    monkeypatch.setattr(analysis, "judge", always_wrong)
    table, log = played(game_id, resign_after=3)
    await archive.store(table, log)
    found = as_json(await Analyses(database, Pool()).get(table.id, wait=30))
    assert [(m["index"], m["move"]) for m in found["mistakes"]] == [
        (i, as_json(log[i].played.move)) for i in (3, 2, 1)
    ]
    assert all("type" in mistake["better"] for mistake in found["mistakes"])
    assert found["items"][-1]["chances"] == [0, 1]


def test_a_seat_that_resigned_has_no_chance_and_is_not_blamed_for_its_stand_in(monkeypatch):
    def analyse(game, setup, moves, start, retired):
        for index in range(start, len(moves) + 1):
            yield analysis.Position(index, [0.5, 0.3, 0.2], 0, analysis.Mistake(index, 0, {}, {}, 0.2, 0.1))

    monkeypatch.setattr(analysis, "analyse", analyse)
    monkeypatch.setattr(worker, "STEP_SECONDS", 60)
    step = worker.advance(write_log(*played(seats=3, resign_after=5)), worker.Step(0, None))
    assert [(p.chances, p.mistake is not None) for p in worker.positions_of(step.body)[4:7]] == [
        ([0.5, 0.3, 0.2], True),
        ([0, 0.6, 0.4], True),
        ([0, 0.6, 0.4], False),
    ]
