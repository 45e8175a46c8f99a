"""The server connection over a socket and by polling, against a real server behind a network that can be broken."""

import asyncio

import pytest

from tests.api.played import SHORT
from tests.support.devices import bare_device, reading
from tests.support.relay import Relay
from virage_client.api import ApiError, NewMatch, Reaction, Status, feed
from virage_client.connection import Link, connect, server as server_connection
from virage_engine.registry import GAME_IDS


@pytest.fixture(params=["passed", "refused"], ids=["socket", "polling"])
def network(request, server):
    with Relay(server.url) as relay:
        relay.upgrades = request.param
        yield relay


async def signed_up(url, name):
    device = bare_device(url)
    await device.sign_up(name)
    async with device.api:
        yield device


@pytest.fixture
async def zoe(network):
    async for device in signed_up(network.url, "Zoé"):
        yield device


@pytest.fixture
async def lea(server):
    async for device in signed_up(server.url, "Léa"):
        yield device


async def against_a_bot(device, game="scrap-racer"):
    match = await device.api.create_match(
        NewMatch(game, 2, SHORT.get(game), bots=["standard"], bot_delay_ms=0)
    )
    return connect(device, match.id)


async def between(host, guest):
    match = await host.api.create_match(NewMatch("mille-bornes", 2))
    return await guest.api.join(match.id, match.invite_code)


@pytest.mark.parametrize("game", GAME_IDS)
async def test_a_whole_match_tells_each_event_once_and_in_order(zoe, network, game):
    connection = await against_a_bot(zoe, game)
    async with reading(connection) as reader:
        while not (match := await reader.my_turn()).ended:
            stops = [move for move in match.legal_moves if move.type == "stop"]
            await connection.move((stops or match.legal_moves)[0])
    first = reader.seen[0].match.version
    assert match.status is Status.FINISHED
    assert reader.events == [event for event in await connection.log() if event.version > first]
    assert any("/socket" in request for request in network.requests) == (network.upgrades == "passed")


async def test_a_double_tap_makes_one_move(zoe):
    connection = await against_a_bot(zoe)
    async with reading(connection) as reader:
        match = await reader.my_turn()
        roll = match.legal_moves[0]
        await asyncio.gather(connection.move(roll), connection.move(roll))
        await connection.move(roll)
    assert (await zoe.api.match(match.id)).version == match.version + 1


async def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(zoe, network):
    connection = await against_a_bot(zoe)
    async with reading(connection) as reader:
        match = await reader.my_turn()
        network.loses_answers = True
        moving = asyncio.create_task(connection.move(match.legal_moves[0]))
        await reader.until(lambda update: update.link is Link.LOST)
        network.loses_answers = False
        await moving
        after = (await reader.until(lambda update: update.match.version > match.version)).match
    assert after.events
    assert after.version == (await zoe.api.match(match.id)).version == match.version + 1


async def test_a_lost_link_is_told_and_then_caught_up(zoe, lea, network):
    match = await between(zoe, lea)
    async with reading(connect(zoe, match.id)) as reader:
        await reader.until()
        network.cut()
        lost = await reader.until(lambda update: update.link is Link.LOST)
        for reaction in (Reaction.HELLO, Reaction.HURRY):
            await lea.api.react(match.id, reaction)
        network.up = True
        back = await reader.until(lambda update: update.link is Link.UP)
    assert (lost.match.version, lost.match.events) == (match.version, [])
    assert [event.body.reaction for event in back.match.events] == [Reaction.HELLO, Reaction.HURRY]


async def test_a_link_that_returns_to_no_news_is_up_again_at_once(zoe, lea, network, monkeypatch):
    match = await between(zoe, lea)
    network.cut()
    monkeypatch.setattr(feed, "pause_after", lambda *_: 3600)
    async with reading(connect(zoe, match.id)) as reader:
        assert (await reader.until()).match is None
        for _ in range(2):
            network.up = True
            zoe.host.resumed.notify(None)
            assert (await reader.until()).link is Link.UP
            network.cut()
            assert (await reader.until()).link is Link.LOST


async def test_a_hidden_table_stops_following_and_catches_up_once_shown(zoe, lea):
    match = await between(zoe, lea)
    async with reading(connect(zoe, match.id)) as reader:
        await reader.until()
        zoe.host.visibility.set(hidden=True)
        for reaction in (Reaction.HELLO, Reaction.HURRY):
            await lea.api.react(match.id, reaction)
        zoe.host.visibility.set(hidden=False)
        back = await reader.until()
    assert back.link is Link.UP
    assert [event.body.reaction for event in back.match.events] == [Reaction.HELLO, Reaction.HURRY]


async def test_the_others_rematch_is_learnt_after_the_end_by_one_wait(zoe, lea, monkeypatch):
    monkeypatch.setattr(server_connection, "REMATCH_SECONDS", 3600)
    match = await between(zoe, lea)
    ours, theirs = connect(zoe, match.id), connect(lea, match.id)
    async with reading(ours) as reader:
        await theirs.resign(1)
        await reader.until(lambda update: update.match.ended)
        next_id = await theirs.rematch()
        assert (await reader.until()).match.rematch_id == next_id == await ours.rematch()


async def test_an_unknown_match_is_an_error_and_not_a_lost_link(zoe):
    with pytest.raises(ApiError, match="not_found"):
        await anext(connect(zoe, "nowhere").watch())
