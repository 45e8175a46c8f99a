"""Quick game and Create, on a network that loses answers."""

from dataclasses import replace

import pytest

from tests.support.api import MILLE_BORNES
from tests.support.relay import Relay
from virage_client.api import ApiError, NewMatch
from virage_client.connection import OfflineMatches
from virage_client.features.home.home_screen import quick_game
from virage_client.features.home.online_matches import read_online_matches
from virage_client.features.lobby import creation
from virage_client.features.lobby.starting import start_on_device, start_online

TABLE = NewMatch(MILLE_BORNES, 2)


@pytest.fixture
def relay(server):
    with Relay(server.url) as running:
        yield running


@pytest.fixture
async def app(open_app, relay):
    return await open_app(relay.url, "Zoé")


async def lose_the_answer(app, relay):
    """Returns the match that was made all the same."""
    relay.loses_answers = True
    with pytest.raises(ApiError, match="unreachable"):
        await start_online(app, TABLE)
    relay.loses_answers = False
    [made] = (await app.api.matches()).items
    return made


async def routes(app):
    matches = [*(await app.api.matches()).items, *OfflineMatches(app.device.storage).unfinished()]
    return [f"/match/{match.id}" for match in matches]


async def test_creating_again_opens_the_same_match_even_after_a_reload(open_app, app, relay):
    made = await lose_the_answer(app, relay)
    reloaded = await open_app(relay.url, disk=app.device.host.disk)
    await start_online(reloaded, TABLE)
    assert await routes(reloaded) == [reloaded.navigation.current] == [f"/match/{made.id}"]
    assert reloaded.device.storage.get(creation.KEY) is None


@pytest.mark.parametrize(
    "start",
    [
        lambda app: start_online(app, replace(TABLE, seats=3)),
        lambda app: start_on_device(app, TABLE, ["Zoé", "Léo"]),
    ],
    ids=["online", "on the device"],
)
async def test_starting_a_different_match_takes_the_first_back(app, relay, start):
    made = await lose_the_answer(app, relay)
    await start(app)
    assert await routes(app) == [app.navigation.current] != [f"/match/{made.id}"]


async def test_a_quick_game_that_fell_back_leaves_no_match_on_the_server(app, relay):
    relay.loses_answers = True
    await quick_game(app, MILLE_BORNES)
    relay.loses_answers = False
    assert "POST /api/v1/matches" in relay.requests
    assert await routes(app) == [app.navigation.current]


async def test_a_withdrawal_that_found_no_network_is_made_before_my_matches_is_read(app, relay):
    await lose_the_answer(app, relay)
    relay.cut()
    await start_on_device(app, TABLE, ["Zoé", "Léo"])
    relay.up = True
    assert len((await app.api.matches()).items) == 1
    assert (await read_online_matches(app.device, app.player.id)).matches == []
    assert app.device.storage.get(creation.KEY) is None


async def test_a_match_that_was_seen_under_my_matches_is_never_taken_back(app, relay):
    made = await lose_the_answer(app, relay)
    await read_online_matches(app.device, app.player.id)
    await start_online(app, replace(TABLE, seats=3))
    assert await routes(app) == [app.navigation.current, f"/match/{made.id}"]


async def test_creating_again_does_not_open_a_match_that_has_ended_meanwhile(app, relay):
    made = await lose_the_answer(app, relay)
    await app.api.leave(made.id)
    await start_online(app, TABLE)
    assert await routes(app) == [app.navigation.current]


async def test_two_creations_that_were_answered_make_two_matches(app):
    await start_online(app, TABLE)
    await start_online(app, TABLE)
    assert len(await routes(app)) == 2
