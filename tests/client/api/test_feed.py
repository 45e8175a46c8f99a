"""Following and playing a match over its socket, on a real server behind a network that can be broken."""

import asyncio
import shutil
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

import pytest

from tests.api.played import SHORT
from tests.support.relay import Relay
from tests.support.servers import VirageServer
from virage_client.api import (
    ApiError,
    Client,
    NewMatch,
    Reaction,
    UnreachableError,
    feed as feed_module,
    match_socket,
)
from virage_engine.mille_bornes.moves import COUP_FOURRE
from virage_engine.registry import GAME_IDS
from virage_engine.scrap_racer.moves import Roll

NEVER = 3600


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """No limit runs out unless a test shortens it, so a slow machine takes the same path as a fast one."""
    for limit in ("OPEN_SECONDS", "SILENCE_SECONDS", "ACK_SECONDS"):
        monkeypatch.setattr(match_socket, limit, NEVER)
    monkeypatch.setattr(feed_module, "HEAD_START_SECONDS", NEVER)
    monkeypatch.setattr(feed_module, "SOCKET_PAUSES", (NEVER,))


@pytest.fixture
def retries_at_once(monkeypatch):
    monkeypatch.setattr(feed_module, "SOCKET_PAUSES", (0.05,))


@pytest.fixture
def network(server):
    with Relay(server.url) as relay:
        yield relay


@asynccontextmanager
async def player(url, name, **options):
    async with Client(url, **options) as client:
        await client.sign_up(name)
        yield client


@pytest.fixture
async def zoe(network):
    async with player(network.url, "Zoé") as client:
        yield client


@pytest.fixture
async def lea(server):
    async with player(server.url, "Léa") as client:
        yield client


async def start(host, guest, game="mille-bornes"):
    """A started match. In Mille Bornes, the host moves first."""
    match = await host.create_match(NewMatch(game, 2, {"first_seat": 0} if game == "mille-bornes" else None))
    await guest.join(match.id, match.invite_code)
    return await host.match(match.id)


@pytest.fixture
async def match(zoe, lea):
    return await start(zoe, lea)


async def until(check):
    async with asyncio.timeout(60):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Watcher:
    """A feed that never gives up, and all that it has passed on."""

    def __init__(self, client, match):
        self.seen, self.failures = [], []
        self.feed = client.feed(match.id, self.seen.append, lambda error, _: self.failures.append(error))

    @property
    def latest(self):
        return self.seen[-1]

    @property
    def events(self):
        return [event for match in self.seen for event in match.events]

    async def reaches(self, version):
        await until(lambda: self.seen and self.latest.version == version)

    async def is_on_socket(self, wanted=True):
        await until(lambda: self.seen and self.feed.on_socket == wanted)


@asynccontextmanager
async def watching(client, match):
    watcher = Watcher(client, match)
    running = asyncio.create_task(watcher.feed.run())
    try:
        yield watcher
    finally:
        running.cancel()
        [ending] = await asyncio.gather(running, return_exceptions=True)
    assert not isinstance(ending, Exception), ending


async def play_a_bot(client, game):
    """Every match that `follow` yields in a whole match."""
    created, seen = (
        await client.create_match(NewMatch(game, 2, SHORT.get(game), bots=["standard"], bot_delay_ms=0)),
        [],
    )
    async for match in client.follow(created.id):
        seen.append(match)
        if match.legal_moves:
            stops = [move for move in match.legal_moves if move.type == "stop"]
            answer = await client.move(match, (stops or match.legal_moves)[0])
            assert answer.events[0].version == match.version + 1
    log = (await client.match(created.id, after=seen[0].version)).events
    assert seen[-1].result
    assert [event for match in seen[1:] for event in match.events] == log
    return seen


@pytest.mark.parametrize("game", GAME_IDS)
async def test_a_whole_match_is_played_over_one_socket_with_the_token_in_a_header(zoe, network, game):
    await play_a_bot(zoe, game)

    assert (network.handshakes, network.http_play) == (1, [])
    assert not [request for request in network.requests if "ticket" in request]


async def test_a_whole_match_is_played_by_polling_where_the_handshake_is_refused(zoe, network):
    network.upgrades = "refused"
    await play_a_bot(zoe, "mille-bornes")

    assert network.handshakes == 1
    assert any(request.endswith("/moves") for request in network.http_play)


@pytest.mark.parametrize("fault", [{"upgrades": "ignored"}, {"drops_frames": ("down",)}], ids=str)
async def test_play_does_not_wait_for_a_socket_that_never_answers(zoe, network, monkeypatch, fault):
    monkeypatch.setattr(feed_module, "HEAD_START_SECONDS", 0)
    vars(network).update(fault)

    await play_a_bot(zoe, "mille-bornes")
    assert network.http_play


async def test_a_client_can_be_told_to_open_no_socket(network):
    async with player(network.url, "Zoé", use_sockets=False) as client:
        await play_a_bot(client, "mille-bornes")
    assert network.handshakes == 0


async def test_updates_laid_over_each_other_give_what_a_read_gives(zoe, lea, match):
    async with watching(zoe, match) as watcher:
        await watcher.is_on_socket()
        await watcher.feed.move(match, match.legal_moves[-1])
        await watcher.reaches((await lea.react(match.id, Reaction.HELLO)).version)

    read = await zoe.match(match.id, after=match.version)
    assert read == replace(watcher.latest, events=watcher.events, server_time=read.server_time)


async def test_a_slow_reader_gets_the_latest_match_with_every_event(zoe, lea):
    while not (race := await start(zoe, lea, "scrap-racer")).legal_moves:
        await zoe.resign(race.id)

    async with aclosing(zoe.follow(race.id)) as matches:
        rolled = await zoe.move(await anext(matches), Roll())
        await zoe.move(rolled, rolled.legal_moves[0])
        latest = await anext(matches)

    assert latest.version == race.version + 2
    assert latest.events == (await zoe.match(race.id, after=race.version)).events


async def test_a_refused_move_raises_its_problem_and_the_socket_stays_in_use(zoe, network, match):
    async with watching(zoe, match) as watcher:
        await watcher.is_on_socket()
        with pytest.raises(ApiError) as refusal:
            await watcher.feed.move(match, COUP_FOURRE)
        assert (await watcher.feed.move(match, match.legal_moves[-1])).version == match.version + 1

    assert (refusal.value.status, refusal.value.code) == (409, "illegal_move")
    assert refusal.value.reason
    assert (network.handshakes, network.http_play) == (1, [])


@pytest.mark.parametrize("way", ["up", "down"], ids=["the move is lost", "its answer is lost"])
async def test_an_unacknowledged_move_is_made_once_and_the_socket_is_given_up(
    zoe, network, match, monkeypatch, way
):
    monkeypatch.setattr(match_socket, "ACK_SECONDS", 0.2)
    async with watching(zoe, match) as watcher:
        await watcher.is_on_socket()
        network.drops_frames = (way,)
        answer = await watcher.feed.move(match, match.legal_moves[-1])
        await watcher.is_on_socket(False)

    read = await zoe.match(match.id, after=match.version)
    assert answer.version == read.version == match.version + 1
    assert answer.events == watcher.events == read.events


async def test_a_move_whose_socket_breaks_before_the_ack_is_repeated_and_made_once(zoe, lea, network, match):
    async with watching(zoe, match) as watcher:
        await watcher.is_on_socket()
        network.drops_frames = ("down",)
        moving = asyncio.create_task(watcher.feed.move(match, match.legal_moves[-1]))
        made = await lea.match(match.id, match.version, wait=25)
        network.cut()
        with pytest.raises(UnreachableError):
            await moving
        await until(lambda: watcher.failures)  # Only then will it take an answer as the server being back.
        network.up, network.drops_frames = True, ()
        await watcher.is_on_socket()
        repeated = await watcher.feed.move(match, match.legal_moves[-1])

    assert repeated.version == made.version == match.version + 1
    assert watcher.events == made.events


async def test_a_dead_link_is_noticed_by_its_silence(zoe, lea, network, match, monkeypatch):
    monkeypatch.setattr(match_socket, "SILENCE_SECONDS", 0.3)
    async with watching(zoe, match) as watcher:
        await until(lambda: watcher.seen)
        network.drops_frames = ("up", "down")
        await watcher.reaches((await lea.react(match.id, Reaction.HELLO)).version)
        assert not watcher.feed.on_socket

    assert [event.body.reaction for event in watcher.events] == [Reaction.HELLO]


@pytest.mark.usefixtures("retries_at_once")
@pytest.mark.parametrize("fault", ["refused", "ignored"])
async def test_the_socket_is_tried_again_and_takes_over_with_no_gap(
    zoe, lea, network, match, monkeypatch, fault
):
    monkeypatch.setattr(match_socket, "OPEN_SECONDS", 0.2)
    network.upgrades = fault
    async with watching(zoe, match) as watcher:
        await until(lambda: watcher.seen and network.handshakes > 1)
        monkeypatch.setattr(match_socket, "OPEN_SECONDS", NEVER)
        network.upgrades = "passed"
        for reaction in Reaction:
            last = await lea.react(match.id, reaction)
        await watcher.is_on_socket()
        await watcher.reaches(last.version)
        await watcher.feed.move(watcher.latest, watcher.latest.legal_moves[-1])

    assert watcher.events == (await zoe.match(match.id, after=match.version)).events
    assert not [request for request in network.http_play if request.endswith("/moves")]


async def test_a_device_that_wakes_replaces_its_dead_socket_and_catches_up(zoe, lea, network, match):
    async with watching(zoe, match) as watcher:
        await watcher.is_on_socket()
        network.drops_frames = ("up", "down")
        missed = await lea.react(match.id, Reaction.HURRY)
        await until(lambda: network.dropped)
        network.drops_frames = ()
        watcher.feed.reconnect()
        await watcher.reaches(missed.version)
        assert watcher.feed.on_socket

    assert [event.body.reaction for event in watcher.events] == [Reaction.HURRY]
    assert (network.handshakes, network.http_play) == (2, [])


async def test_a_restart_and_then_a_restored_backup_are_both_followed_on_a_new_socket(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"

    async def restart(while_down):
        await asyncio.to_thread(server.stop)
        await until(lambda: watcher.failures)
        while_down()
        await asyncio.to_thread(server.start)
        await watcher.is_on_socket()
        watcher.failures.clear()

    def restore():
        shutil.rmtree(data)
        backup.rename(data)

    with VirageServer(tmp_path) as server:
        async with player(server.url, "Zoé") as zoe, player(server.url, "Léa") as lea:
            match = await start(zoe, lea)
            async with watching(zoe, match) as watcher:
                await watcher.is_on_socket()
                await restart(lambda: shutil.copytree(data, backup))
                await watcher.feed.move(match, match.legal_moves[-1])
                assert watcher.latest.version == match.version + 1

                await restart(restore)
                assert (watcher.latest.version, watcher.latest.view) == (match.version, match.view)
                again = await watcher.feed.move(watcher.latest, watcher.latest.legal_moves[0])
                assert (watcher.latest.version, watcher.latest.events) == (match.version + 1, again.events)


async def test_a_spectator_follows_with_no_token(network, lea, match):
    async with Client(network.url) as stranger, watching(stranger, match) as watcher:
        await watcher.is_on_socket()
        await watcher.reaches((await lea.resign(match.id)).version)

    assert (watcher.latest.you, watcher.latest.view.hand, watcher.latest.result.winners) == (None, None, [0])


async def test_a_revoked_token_ends_the_following_with_its_error(zoe, match):
    async with aclosing(zoe.follow(match.id)) as matches:
        await anext(matches)
        await zoe.create_token()
        await zoe.revoke_token(next(token.id for token in await zoe.tokens() if token.current))
        with pytest.raises(ApiError, match="unauthenticated"):
            await anext(matches)


async def test_following_an_unknown_match_is_not_found(zoe):
    with pytest.raises(ApiError, match="not_found"):
        await anext(zoe.follow("nowhere"))


async def test_following_gives_up_after_its_retries(network, match):
    async with Client(network.url, retries=1) as client, aclosing(client.follow(match.id)) as matches:
        await anext(matches)
        network.cut()
        with pytest.raises(UnreachableError):
            await anext(matches)


async def test_closing_the_client_ends_its_following_and_leaves_no_task(network, match):
    before = asyncio.all_tasks()
    async with Client(network.url) as client:
        matches = client.follow(match.id)
        await anext(matches)

    with pytest.raises(UnreachableError, match="closed"):
        await anext(matches)
    await until(lambda: asyncio.all_tasks() <= before)
