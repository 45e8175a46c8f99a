import asyncio
import json
from dataclasses import replace
from random import Random

import pytest

from tests.api.played import SHORT
from tests.engine.mille_bornes.position import attack, position
from tests.support.devices import bare_device, reading
from virage_client.api import ApiError, NewMatch, Reaction, Series, Status
from virage_client.connection import OfflineMatches, connect, saves
from virage_client.connection.match_runner import MatchRunner
from virage_client.device import bot_search
from virage_engine import codec
from virage_engine.registry import GAME_IDS, get_game

CARDS = "mille-bornes"


@pytest.fixture
def device():
    return bare_device()


def create(device, game=CARDS, names=("Zoé",), bots=("standard",), **settings):
    new = NewMatch(game, len(names) + len(bots), bots=bots, bot_delay_ms=0, **settings)
    return OfflineMatches(device.storage).create(new, names)


async def play(connection, reader, moves=None, until=lambda match: False):
    """Random moves, from the next update on. Gives the match at which it stopped."""
    random, made = Random(1), 0
    while True:
        update = await reader.until(
            lambda up: up.hand_over is not None or up.match.legal_moves or up.match.ended
        )
        if update.match.ended or made == moves or until(update):
            return update.match
        if update.hand_over is not None:
            await connection.take_over()
        else:
            await connection.move(random.choice(update.match.legal_moves))
            made += 1


@pytest.mark.parametrize("game", GAME_IDS)
async def test_a_match_against_bots_is_played_to_the_end_with_each_event_told_once(device, game):
    connection = connect(device, create(device, game, bots=("rookie", "standard"), options=SHORT.get(game)))
    async with reading(connection) as reader:
        match = await play(connection, reader)
    assert match.status is Status.FINISHED
    assert match.result.winners
    assert reader.events == [event for event in await connection.log() if event.version > 1]
    assert reader.events[-1].body.type == "match_ended"
    assert OfflineMatches(device.storage).unfinished() == []


@pytest.mark.parametrize("game", GAME_IDS)
async def test_a_match_survives_a_reload(device, game):
    match_id = create(device, game)
    connection = connect(device, match_id)
    async with reading(connection) as reader:
        before = await play(connection, reader, moves=5)
    reloaded = bare_device(disk=device.host.disk)
    async with reading(connect(reloaded, match_id)) as reader:
        after = await reader.my_turn()
    assert (after.version, after.view, after.legal_moves) == (before.version, before.view, before.legal_moves)
    assert await connect(reloaded, match_id).log() == await connection.log()
    assert [summary.id for summary in OfflineMatches(reloaded.storage).unfinished()] == [match_id]


async def test_a_hand_is_shown_only_after_its_owner_has_taken_the_device(device):
    connection = connect(device, create(device, names=("Zoé", "Léa"), bots=("rookie",)))
    async with reading(connection) as reader:
        await play(connection, reader)
    holder = None
    for update in reader.seen[:-1]:
        if update.hand_over is not None:
            holder = update.hand_over
            assert (update.match.you, update.match.view.hand, update.match.legal_moves) == (None, None, [])
        else:
            assert update.match.you == holder
    assert {update.hand_over for update in reader.seen} == {None, 0, 1}


async def test_a_double_tap_makes_one_move(device):
    connection = connect(device, create(device, "scrap-racer"))
    async with reading(connection) as reader:
        match = await reader.my_turn()
        await connection.move(match.legal_moves[0])
        await connection.move(match.legal_moves[0])
        assert (await reader.until()).match.version == match.version + 1


async def test_an_illegal_move_is_refused_with_its_reason(device):
    from virage_engine.mille_bornes.moves import CoupFourre

    connection = connect(device, create(device))
    async with reading(connection) as reader:
        await play(connection, reader, until=lambda up: up.match.deadline is None)
        with pytest.raises(ApiError) as refusal:
            await connection.move(CoupFourre())
    assert refusal.value.code == "illegal_move"
    assert refusal.value.reason


async def test_an_unanswered_interrupt_takes_its_default_but_only_once_it_was_handed_over(
    device, monkeypatch
):
    game = get_game(CARDS)
    asked = game.interrupt
    monkeypatch.setattr(
        type(game), "interrupt", lambda _, state: (it := asked(state)) and replace(it, seconds=0.05)
    )
    while True:
        connection = connect(device, create(device, names=("Zoé", "Léa"), bots=()))
        async with reading(connection) as reader:
            attacked = await play(connection, reader, until=lambda up: up.match.view.pending_attack)
            if attacked.ended:
                continue
            assert attacked.deadline is None
            await connection.take_over()
            assert 0 < (await reader.until()).match.seconds_left <= 0.06
            assert (await reader.until()).match.view.pending_attack is None
            return


@pytest.mark.parametrize("game", GAME_IDS)
async def test_the_expert_and_hints_are_worked_out_away_from_the_screen(device, game, monkeypatch):
    monkeypatch.setattr(bot_search, "BUDGET_SHARE", 0.02)
    connection = connect(device, create(device, game, bots=("expert",)))
    async with reading(connection) as reader:
        match = await play(
            connection, reader, until=lambda up: device.host.searches and up.match.legal_moves[1:]
        )
        asked = device.host.searches
        assert await connection.hint() in match.legal_moves
    assert device.host.searches == asked + 1


@pytest.mark.parametrize(("game", "reads_events"), [(CARDS, True), ("mille-bornes-classic", False)])
async def test_the_past_is_sent_only_to_an_expert_that_reads_it(device, game, reads_events):
    pasts = []

    async def first_move(search):
        *_, events, _ = json.loads(search)
        pasts.append(events)
        return "0"

    device.host.search_move = first_move
    connection = connect(device, create(device, game, bots=("expert",)))
    async with reading(connection) as reader:
        await play(connection, reader, until=lambda update: len(pasts) > 2)
    assert {bool(events) for events in pasts} == {reads_events}


def attacked_seat_1(device, holds, **settings):
    """A connection whose seat 1 is asked to answer, and has an hour for it."""
    connection = connect(device, create(device, **settings))
    runner = connection._runner
    runner.state = position("accident km25", holds, answer_seconds=3600)
    runner.apply(saves.Step(codec.dump(attack("accident", 1))))
    return connection


async def test_a_person_has_the_table_s_time_to_answer_once_they_hold_the_device(device):
    connection = attacked_seat_1(device, "km50", names=("Zoé", "Léa"), bots=())
    await connection.take_over()
    async with reading(connection) as reader:
        assert 3000 < (await reader.my_turn()).seconds_left <= 3601


async def test_the_expert_answers_an_attack_with_no_search_that_would_show_its_safety(device):
    connection = attacked_seat_1(device, "driving_ace", bots=("expert",))

    async def search(question):
        assert not connection._runner.state.pending
        return "0"

    device.host.search_move = search
    async with reading(connection) as reader:
        await reader.until(lambda update: update.match.view.players[1].coups_fourres)


async def test_the_expert_plays_on_when_the_device_has_no_second_worker(device):
    async def fail(question):
        raise OSError("out of memory")

    device.host.search_move = fail
    connection = connect(device, create(device, bots=("expert",)))
    async with reading(connection) as reader:
        assert (await play(connection, reader)).ended


async def test_there_is_no_hint_among_people(device):
    with pytest.raises(ApiError, match="not_alone"):
        await connect(device, create(device, names=("Zoé", "Léa"))).hint()


async def test_resigning_loses_and_a_rematch_has_the_same_table_with_a_new_seed(device):
    pawn = get_game(CARDS).pieces.names[-1]
    connection = connect(device, create(device, bots=("rookie", "standard"), picks=[pawn]))
    async with reading(connection) as reader:
        await reader.my_turn()
        await connection.resign(0)
        lost = (await reader.until()).match
    assert (lost.result.places[0], lost.result.reason) == (3, "resignation")
    async with reading(connect(device, await connection.rematch())) as reader:
        again = await reader.my_turn()
    assert [(seat.name, seat.bot) for seat in again.seats] == [(seat.name, seat.bot) for seat in lost.seats]
    assert again.seats[0].picks == [pawn]
    assert again.seed_commitment != lost.seed_commitment


async def resigned(device, match_id, seat):
    """The connection to a match that `seat` has resigned, and the match at its end."""
    connection = connect(device, match_id)
    async with reading(connection) as reader:
        await connection.resign(seat)
        return connection, (await reader.until(lambda update: update.match.ended)).match


async def test_rematches_keep_a_running_score_until_the_evening_is_over(device, monkeypatch):
    match_id, scores = create(device, names=("Zoé", "Léa"), bots=()), []
    for loser in (0, 1, 0):
        connection, match = await resigned(device, match_id, loser)
        scores.append(match.series)
        match_id = await connection.rematch()
    assert scores == [None, Series(2, [1, 1]), Series(3, [1, 2])]

    tomorrow = saves.time.time() + 86_400
    monkeypatch.setattr(saves.time, "time", lambda: tomorrow)
    assert OfflineMatches(device.storage).load(await connection.rematch()).series is None


def test_a_match_that_was_saved_with_no_running_score_still_opens(device):
    key = saves.storage_key(match_id := create(device))
    device.storage.set(
        key, {name: value for name, value in device.storage.get(key).items() if name != "series"}
    )
    assert OfflineMatches(device.storage).load(match_id).series is None


@pytest.mark.parametrize(("saved_by_release_1", "winner_is_home"), [(False, True), (True, False)])
def test_a_resigned_seat_does_not_end_the_race_unless_release_1_saved_it_so(
    device, saved_by_release_1, winner_is_home
):
    """The other two roll one die a turn, so the resigned seat's bot is home long before them."""
    store = OfflineMatches(device.storage)
    runner = MatchRunner(store.load(create(device, "scrap-racer", ("Zoé", "Léa", "Max"), ())))
    game, random = runner.game, Random(0)
    runner.apply(saves.Step(resigns=0) if saved_by_release_1 else runner.resignation(0))
    while (seat := runner.to_act) is not None:
        moves = game.legal_moves(runner.state)
        if seat == 0:
            move = game.levels["standard"].bot.choose(game.view(runner.state, 0), moves, (), random)
        else:
            move = next((move for move in moves if move.type == "stop"), moves[0])
        runner.apply(saves.Step(codec.dump(move)))
    store.store(runner.save)
    ended = MatchRunner(store.load(runner.save.id)).match(None, [], None)
    home = {racer.seat for racer in ended.view.racers if racer.lane == "finished"}
    assert (0 in home, ended.result.winners[0] in home, ended.result.places[0]) == (True, winner_is_home, 3)


async def test_a_reaction_is_shown_and_leaves_the_move_open(device):
    connection = connect(device, create(device))
    async with reading(connection) as reader:
        match = await reader.my_turn()
        await connection.react(Reaction.GRR)
        after = (await reader.until()).match
    assert [event.body.reaction for event in after.events] == [Reaction.GRR]
    assert after.legal_moves == match.legal_moves


async def test_a_second_tab_follows_the_first(device):
    match_id = create(device)
    other = bare_device(disk=device.host.disk)
    device.host.other_tabs.append(other.host)
    other.host.other_tabs.append(device.host)
    connection = connect(device, match_id)
    async with reading(connection) as first, reading(connect(other, match_id)) as second:
        following = asyncio.create_task(second.until(lambda up: up.match.ended))
        match = await play(connection, first)
        assert (await following).match.view == match.view
    assert second.events == first.events


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": 2}, "another release"),
        ({"seats": 7}, "damaged"),
        ({"rules_version": 99}, "rules version 99"),
        ({"steps": [{"move": {"type": "coup_fourre"}}]}, "can't be played on"),
    ],
)
async def test_a_save_that_cannot_be_used_says_why_and_is_kept(device, damage, cause):
    key = saves.storage_key(match_id := create(device))
    disk = {key: json.dumps(device.storage.get(key) | damage)}
    with pytest.raises(ApiError, match=cause):
        await anext(connect(bare_device(disk=disk), match_id).watch())
    assert key in disk


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"bots": ()}, "seats"),
        ({"names": (), "bots": ("rookie", "rookie")}, "seats"),
        ({"bots": ("genius",)}, "bots"),
        ({"game": "scrap-racer", "options": {"laps": 99}}, "laps"),
    ],
)
def test_a_bad_set_up_names_its_field(device, settings, field):
    with pytest.raises(ApiError, match=f"invalid_request: {field}"):
        create(device, **settings)
    assert device.host.disk == {}


async def test_old_finished_matches_make_room_and_unfinished_ones_are_never_dropped(device):
    for _ in range(saves.KEPT_FINISHED + 3):
        await connect(device, create(device)).resign(0)
    for _ in range(saves.MOST_UNFINISHED):
        create(device)
    with pytest.raises(ApiError, match="limit_reached"):
        create(device)
    assert len(device.host.disk) == saves.KEPT_FINISHED + saves.MOST_UNFINISHED


async def test_whoever_resigns_after_their_move_resigns_themselves_and_not_the_next_person(device):
    connection = connect(
        device, create(device, names=("Zoé", "Léo", "Ana"), bots=(), options={"first_seat": 0})
    )
    async with reading(connection) as reader:
        await reader.until()
        await connection.take_over()
        match = await reader.my_turn()
        await connection.move(next(move for move in match.legal_moves if move.type == "discard"))
        await connection.resign(0)
        update = await reader.until()
    assert ([seat.resigned for seat in update.match.seats], update.hand_over) == ([True, False, False], 1)
    with pytest.raises(ApiError, match="wrong_status"):
        await connection.resign(0)
