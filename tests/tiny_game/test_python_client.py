"""Tiny Race through the real server with the Python client, and on a device with no screen."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from tests.support.devices import bare_device, reading
from tests.tiny_game import v1, v2
from tests.tiny_game.app import registered_with_board
from tests.tiny_game.model import Moved, Options
from tests.tiny_game.registration import TINY_RACE, register, registered
from tests.tiny_game.upgraded import NAMES, upgraded_server
from virage_client.api import ApiError, Client, NewMatch
from virage_client.app.router import NOT_FOUND, resolve
from virage_client.boards import registry as boards
from virage_client.connection import OfflineMatches, connect
from virage_client.features.history.replay_model import ReplayModel
from virage_client.features.history.wording import finishing_order, outcome_text
from virage_client.features.lobby.match_form import PERSON, MatchForm
from virage_client.features.table.commentary import result_title
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_engine.game import Result

EN = Texts("en", "virage_client.features.history.locales")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    with upgraded_server(tmp_path_factory.mktemp("tiny")) as running:
        yield running


@pytest.fixture
def with_board():
    with registered_with_board():
        yield


@pytest.fixture
async def clients(upgraded, with_board):
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(Client(upgraded.url, each.token)) for each in upgraded.players]


def longest_step(match):
    return [move for move in match.legal_moves if move.type == "play"][-1]


async def play_to_the_end(client, match_id):
    """Partners take the longest step, and their rivals the shortest."""
    async for match in client.follow(match_id):
        if match.legal_moves:
            await client.move(match, match.legal_moves[0] if match.you % 2 else longest_step(match))
    return match


async def test_the_game_states_its_table_sizes_teams_and_lack_of_analysis(clients):
    [game] = [game for game in await clients[0].games() if game.id == TINY_RACE]

    assert (game.rules_version, game.seat_counts, game.bots, game.analysis) == (
        2,
        [2, 4],
        ["standard"],
        False,
    )
    assert game.teams == {"2": [0, 1], "4": [0, 1, 0, 1]}


async def test_a_match_on_version_1_is_played_recorded_and_replayed_by_its_own_rules(upgraded, clients):
    match_id = upgraded.playing["id"]
    assert v1.Play(3) in (await clients[0].match(match_id)).legal_moves

    ends = await asyncio.gather(*(play_to_the_end(client, match_id) for client in clients))

    assert ends[0].result == Result([0, 2], [1, 3, 1, 3], "reached_goal", [7, 2, 7, 2])
    assert [result_title(end, NAMES, EN) for end in ends] == ["You win!", "Zoé and Léa win"] * 2
    history = clients[0].history
    record, replay = await history.record(match_id), await history.replay(match_id)
    assert (record.rules_version, replay.move(1), replay.events(1)) == (1, v1.Play(3), [Moved(0, 3)])

    model = ReplayModel(record, replay, boards.get_board(TINY_RACE, Look(EN)), NAMES, EN)
    assert model.caption(len(replay.items) - 1) == "Zoé and Léa win. Zoé moves to 7."
    assert (model.race().sides, model.race().places) == ([[0, 2], [1, 3]], [1, 3])
    without_pieces = replace(record, seats=[replace(seat, picks=[]) for seat in record.seats])
    assert len({line.colour for line in replace(model, record=without_pieces).race().lines}) == 2

    async with asyncio.timeout(60):
        while not (rows := [row for row in (await history.matches()).items if row.id == match_id]):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    order = finishing_order(rows[0], EN).replace("\u00a0", " ")
    assert order == "1st Zoé and Léa (7 points) · 2nd Max and Tom (2 points)"
    assert [outcome_text(rows[0], seat, EN) for seat in rows[0].seats] == ["Won", "Lost"] * 2


async def test_a_hint_on_version_1_is_one_of_that_versions_moves(upgraded, clients):
    match = await clients[0].match(upgraded.against_a_bot["id"])

    for _ in range(20):
        hint = await clients[0].hint(match)
        assert hint in v1.GAME.all_moves
        if isinstance(hint, v1.Play):
            return
        await clients[0].move(match, v1.Play(1))
        async for match in clients[0].follow(match.id):  # noqa: B020
            if match.legal_moves:
                break
    pytest.fail("Every hint was a roll, which both versions have.")


async def test_an_invitation_states_its_version_and_takes_a_pawn_of_this_game(upgraded, clients):
    invite = await clients[2].invite(upgraded.waiting["invite_code"])
    joined = await clients[2].join(invite.match_id, upgraded.waiting["invite_code"], ["snail"])

    assert (invite.rules_version, joined.rules_version, joined.seats[1].picks) == (1, 1, ["snail"])


async def test_a_new_match_has_the_moves_and_scores_of_version_2(clients):
    new = NewMatch(TINY_RACE, 2, Options(goal=2), bots=["standard"])
    match = await clients[0].create_match(new)

    assert (await clients[0].move(match, v2.Play(2))).result.scores == [12, 0]


async def test_a_client_without_a_matchs_rules_says_so_and_does_not_guess(upgraded):
    match = upgraded.players[0].create(TINY_RACE, 2)
    with registered(newest=1):
        async with Client(upgraded.url) as client:
            with pytest.raises(ApiError, match=r"unknown_game.*rules version 2"):
                await anext(client.follow(match["id"]))


async def test_an_offline_match_saved_on_version_1_goes_on_under_it():
    device = bare_device()
    with registered(newest=1):
        new = NewMatch(TINY_RACE, 4, Options(goal=3), bots=["standard"] * 3)
        match_id = OfflineMatches(device.storage).create(new, ["Zoé"])
        register(newest=2)
        connection = connect(device, match_id)
        async with reading(connection) as reader:
            match = await reader.my_turn()
            assert await connection.hint() in match.legal_moves
            await connection.move(v1.Play(3))
            end = await reader.my_turn()

    assert ([seat.team for seat in end.seats], end.result.scores) == ([0, 1, 0, 1], [3, 0, 3, 0])
    assert result_title(end, NAMES, EN) == "You win!"


@pytest.mark.usefixtures("with_board")
def test_an_offline_match_needs_one_of_the_games_table_sizes():
    with pytest.raises(ApiError, match="Tiny Race takes 2 or 4"):
        OfflineMatches(bare_device().storage).create(NewMatch(TINY_RACE, 3, bots=["standard"] * 2), ["Zoé"])


@pytest.mark.usefixtures("with_board")
def test_the_form_can_seat_a_friend_as_the_partner_between_two_bots():
    form = (
        MatchForm.of(TINY_RACE, online=True).with_seats(4).with_rival(0, "standard").with_rival(2, "standard")
    )

    assert (form.rivals[1], form.teams[2]) == (PERSON, form.teams[0])
    assert form.request().bots_by_seat == {1: "standard", 3: "standard"}


def test_a_board_has_routes_only_while_it_is_registered_and_cannot_be_replaced():
    route = f"/new/{TINY_RACE}"
    with registered_with_board():
        assert resolve(route, named=True).arguments == (TINY_RACE,)
        assert [boards.can_show(TINY_RACE, version) for version in (1, 2, 3)] == [True, True, False]
        with pytest.raises(ValueError, match="already"):
            boards.register(TINY_RACE, "somewhere.else")
    assert resolve(route, named=True) == NOT_FOUND
