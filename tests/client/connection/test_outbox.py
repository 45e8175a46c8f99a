"""A move that the server has not answered, after its table has closed."""

import asyncio

import pytest

from tests.support.devices import bare_device, reading
from tests.support.relay import Relay
from virage_client.api import ApiError, Client, NewMatch
from virage_client.connection import Link, connect
from virage_client.device.outbox import KEY
from virage_engine.scrap_racer.moves import Roll, Route, Stop


@pytest.fixture
def network(server):
    with Relay(server.url) as relay:
        yield relay


@pytest.fixture
async def zoe(network):
    device = bare_device(network.url)
    await device.sign_up("Zoé")
    async with device.api:
        yield device


@pytest.fixture
def answers(zoe):
    """The code of each refusal that the outbox reports, or None for a move that was played."""
    heard = asyncio.Queue()
    zoe.outbox.answered.add(lambda answer: heard.put_nowait(answer[1] and answer[1].code))
    return heard


@pytest.fixture
async def table(zoe):
    match = await zoe.api.create_match(NewMatch("scrap-racer", 2, bots=["standard"], bot_delay_ms=0))
    connection = connect(zoe, match.id)
    async with reading(connection) as reader:
        yield connection, reader, await reader.my_turn()


async def roll_and_leave(table):
    connection, reader, match = table
    moving = asyncio.create_task(connection.move(Roll()))
    await reader.until(lambda update: update.link is Link.LOST)
    moving.cancel()
    await asyncio.wait([moving])
    return match


def kept(device):
    return device.storage.keys(KEY)


async def test_an_answered_move_is_not_kept(zoe, table):
    connection, _, _ = table
    with pytest.raises(ApiError, match="illegal_move"):
        await connection.move(Stop(Route.TRACK, ability=False))
    assert kept(zoe) == []
    await connection.move(Roll())
    assert kept(zoe) == []


async def test_a_move_left_behind_is_said_to_wait_and_is_sent_when_the_network_is_back(
    zoe, network, table, answers
):
    delayed = asyncio.Queue()
    zoe.outbox.delayed.add(delayed.put_nowait)
    running = asyncio.create_task(zoe.outbox.run())
    network.cut()
    match = await roll_and_leave(table)
    async with asyncio.timeout(60):
        assert (await delayed.get()).match_id == match.id
        network.up = True
        zoe.outbox.wake()
        assert await answers.get() is None
    running.cancel()
    assert ((await zoe.api.match(match.id)).version, kept(zoe)) == (match.version + 1, [])


async def test_a_move_whose_answer_was_lost_is_made_once_and_reported_once(zoe, network, table, answers):
    network.loses_answers = True
    match = await roll_and_leave(table)
    network.loses_answers = False
    await asyncio.gather(zoe.outbox.send(match.id), zoe.outbox.send(match.id))
    assert (answers.qsize(), answers.get_nowait()) == (1, None)
    assert (await zoe.api.match(match.id)).version == match.version + 1


async def test_after_a_reload_the_table_opens_on_the_position_after_the_kept_move(zoe, network, table):
    network.cut()
    match = await roll_and_leave(table)
    network.up = True
    reloaded = bare_device(network.url, dict(zoe.host.disk))
    async with reloaded.api, reading(connect(reloaded, match.id)) as reader:
        assert len((await reader.my_turn()).view.dice) == 1
    assert kept(reloaded) == []


async def test_a_move_that_comes_too_late_is_reported_and_dropped(zoe, server, network, table, answers):
    network.cut()
    match = await roll_and_leave(table)
    async with Client(server.url, zoe.identity.token) as elsewhere:
        await elsewhere.resign(match.id)
    network.up = True
    await zoe.outbox.send(match.id)
    assert (answers.get_nowait(), kept(zoe)) == ("wrong_status", [])


async def test_a_deleted_players_moves_go_with_them(zoe, network, table):
    network.cut()
    await roll_and_leave(table)
    network.up = True
    await zoe.delete_player()
    assert zoe.host.disk == {}
