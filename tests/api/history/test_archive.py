import asyncio
import gzip
import json

import pytest
from msgspec.structs import replace
from sqlalchemy import exc, select, text

from tests.api.played import CLASSIC, as_json, finished, played
from virage_api.domain.history.browse import Selection
from virage_api.domain.history.formats import read_log
from virage_api.domain.history.packing import pack, replay_inputs
from virage_api.domain.history.records import replay_of
from virage_api.domain.history.tables import archives
from virage_api.domain.history.worker import nameless_record, zipped_replay
from virage_api.domain.matches.stored import Entry, Status
from virage_api.lib.problems import ProblemError
from virage_engine.registry import GAME_IDS, get_game


async def test_a_match_reads_back_as_it_was_with_todays_names(archive):
    table, log = played()
    await archive.store(table, log)
    seats = (replace(table.seats[0], name="Zoé"), replace(table.seats[1], name="Yann"))
    assert await archive.load(table.id) == (replace(table, seats=seats), log)
    assert await archive.load_end(table.id) == (replace(table, seats=seats), log[-1])
    assert await archive.load("another") is await archive.load_end("another") is None


async def test_a_match_is_unpacked_once_but_its_names_are_always_todays(
    archive, history, database, change_player
):
    async def names():
        ended, record = (await archive.load_end("m"))[0], await history.record("m")
        return {ended.seats[0].name, record.seats[0].name, (await archive.load("m"))[0].seats[0].name}

    assert await archive.load_end("m") is None
    await archive.store(*finished("m", {"ana": 1, "ben": 2}))
    replays = await asyncio.gather(*(history.zipped_replay("m") for _ in range(3)))
    assert await names() == {"Ana"}
    async with database.engine.begin() as connection:
        await connection.execute(archives.update().values(log=b"", frames=b""))
    for name in ("Anne", None):
        await change_player("ana", name=name)
        assert await names() == {name}
    assert replays[0] is replays[2] is await history.zipped_replay("m")


async def test_no_name_is_stored_with_a_match(archive, database):
    await archive.store(*played())
    async with database.engine.connect() as connection:
        table, _ = read_log(await connection.scalar(select(archives.c.log)))
    assert [seat.name for seat in table.seats] == [None, None]


async def test_a_failure_halfway_leaves_nothing_and_the_retry_counts_once(archive, database, ratings):
    async def rename(old, new):
        async with database.engine.begin() as connection:
            await connection.execute(text(f"ALTER TABLE {old} RENAME TO {new}"))

    match = finished("m", {"ana": 1, "ben": 2})
    await rename("outbox", "away")
    with pytest.raises(exc.DBAPIError):
        await archive.store(*match)
    assert await archive.load("m") is None
    await rename("away", "outbox")
    await asyncio.gather(archive.store(*match), archive.store(*match))
    assert (await ratings.statistics("ana", None)).games[0].matches == 1


async def test_an_abandoned_match_has_a_record_but_counts_nowhere(archive, history, ratings):
    table, log = played()
    await archive.store(replace(table, status=Status.ABANDONED, result=None, moves=4), log[:5])
    record = await history.record(table.id)
    assert (record.status, record.result, len(record.moves)) == (Status.ABANDONED, None, 4)
    assert len(json.loads(gzip.decompress((await history.zipped_replay(table.id))[0]))["items"]) == 5
    assert (await history.page(Selection(viewer="p0"), None, 20)).items == []
    assert (await ratings.statistics("p0", None)).games[0].matches == 0


async def test_a_match_that_never_started_can_be_loaded_but_has_no_record(archive, history):
    table = replace(played()[0], status=Status.ABANDONED, result=None, started_at=None, moves=0)
    await archive.store(table, [Entry(1, table.created_at)])
    assert (await archive.load(table.id))[0].status is Status.ABANDONED
    for read in (history.record, history.zipped_replay):
        with pytest.raises(ProblemError, match="No match"):
            await read(table.id)


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize("seats", [2, 4])
async def test_frames_show_what_each_seat_saw_after_every_move(game_id, seats):
    table, log = played(game_id, seats)
    frames = as_json(replay_of(table, log, (await pack(table, log)).frames))["items"]
    game, setup, moves = replay_inputs(table, log)
    state, events = game.start(setup)
    for frame, move in zip(frames, [None, *moves], strict=True):
        assert frame["seat"] == (game.to_act(state) if move else None)
        events = game.apply(state, move) if move else events
        assert frame["move"] == as_json(move)
        assert [event["type"] for event in frame["events"]] == [event.type for event in events]
        assert frame["view"] == as_json(game.view(state, None))
        assert [frame["view"] | own for own in frame["seat_views"]] == [
            as_json(game.view(state, seat)) for seat in range(seats)
        ]
        assert frame["progress"] == pytest.approx(game.progress(state), abs=0.001)
        assert frame["highlights"] == as_json(game.highlights(events))
        assert frame["to_act"] == game.to_act(state)
        assert (frame["round"], frame["scores"]) == (game.round_number(state), game.running_scores(state))


async def test_the_frame_that_ends_a_hand_has_the_next_ones_number_and_the_totals_with_their_bonuses():
    table, log = played(CLASSIC, 4, target_points=5000)
    frames = as_json(replay_of(table, log, (await pack(table, log)).frames))["items"]
    scored = [
        (frame, event) for frame in frames for event in frame["events"] if event["type"] == "hand_scored"
    ]
    assert [frame["round"] for frame, _ in scored] == [*range(2, len(scored) + 1), len(scored)]
    assert [frame["scores"] for frame, _ in scored] == [
        [side["total"] for side in event["sides"]] * 2 for _, event in scored
    ]
    assert (frames[0]["scores"], frames[-1]["scores"]) == ([0] * 4, table.result.scores)


async def test_packing_lets_other_work_run_between_moves(monkeypatch):
    monkeypatch.setattr("virage_api.domain.history.packing._SLICE_SECONDS", 0)
    table, log = played()
    job = asyncio.create_task(pack(table, log))
    game, moves_seen = get_game(table.game), []
    apply = game.apply
    monkeypatch.setattr(game, "apply", lambda *args: moves_seen.append(args) or apply(*args))
    for _ in range(5):
        await asyncio.sleep(0)
    assert 0 < len(moves_seen) <= 5 < table.moves
    await job


async def test_frames_say_from_when_a_seat_had_resigned():
    table, log = played(seats=3, resign_after=5)
    frames = replay_of(table, log, (await pack(table, log)).frames).items
    assert [frame.resigned for frame in frames[4:7]] == [[], [0], [0]]


@pytest.mark.parametrize("game_id", GAME_IDS)
async def test_an_old_match_replays_the_same_after_a_rule_changes(monkeypatch, game_id):
    table, log = played(game_id)
    packed = await pack(table, log)
    before = zipped_replay(packed.log, packed.frames), nameless_record(packed.log)

    game, setup, _ = replay_inputs(table, log)
    opening = as_json(game.view(game.start(setup)[0], 0))
    monkeypatch.setattr("virage_engine.rng.Rng.below", lambda self, bound: bound - 1)
    assert as_json(get_game(game_id).view(game.start(setup)[0], 0)) != opening

    assert (zipped_replay(packed.log, packed.frames), nameless_record(packed.log)) == before


@pytest.mark.parametrize("game_id", GAME_IDS)
async def test_a_stored_match_averages_under_15_kb(game_id):
    sizes = []
    for seats in (2, 3, 4, get_game(game_id).max_seats):
        packed = await pack(*played(game_id, seats))
        sizes.append(len(packed.log) + len(packed.frames))
    assert sum(sizes) / len(sizes) < 13_000  # The rows and indexes of a match take the rest


@pytest.mark.parametrize("seats", [2, 6])
async def test_a_match_of_many_hands_takes_under_40_bytes_a_move(seats):
    table, log = played(CLASSIC, seats, target_points=5000)
    packed = await pack(table, log)
    assert len(packed.log) + len(packed.frames) < 40 * table.moves
