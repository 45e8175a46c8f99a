import asyncio
import json
import re
import sys
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.relay import Relay
from virage_client.api import ApiError, Client, NewMatch, Status, UnreachableError, wire
from virage_client.api.events import Declined, Nudged
from virage_client.api.transport import Response
from virage_engine.registry import GAME_IDS, get_game

ROOT = Path(__file__).parents[3]


@pytest.fixture
async def api(server):
    async with Client(server.url) as client:
        await client.sign_up("Zoé 🦊")
        yield client


class Canned:
    """A transport that gives these answers in turn."""

    def __init__(self, *answers):
        self.answers = list(answers)

    async def send(self, request):
        return self.answers.pop(0)


async def run_python(*arguments):
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=asyncio.subprocess.PIPE)
    try:
        printed, _ = await asyncio.wait_for(process.communicate(), 120)
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0
    return printed.decode()


@pytest.mark.parametrize("game", GAME_IDS)
async def test_the_example_bot_plays_a_whole_match(server, api, game):
    printed = await run_python(ROOT / "examples/bot.py", server.url, game)
    match = await api.match(re.search(r"/match/(\S+)", printed)[1])
    assert (match.game, match.status, match.seats[0].automated) == (game, Status.FINISHED, True)


async def test_the_example_bot_joins_by_invite(server, api):
    table = await api.create_match(NewMatch("mille-bornes", 2))
    bot = asyncio.create_task(run_python(ROOT / "examples/bot.py", server.url, table.invite_code))
    async for match in api.follow(table.id):
        if match.status is Status.PLAYING:
            await api.resign(table.id)
    assert "winners=[1]" in await bot


async def test_a_friendly_is_nudged_and_its_rematch_declined(server, api):
    async with Client(server.url) as leo:
        player = await leo.sign_up("Léo")
        table = await api.create_match(NewMatch("mille-bornes", 2, {"first_seat": 0}, rated=False))
        assert (table.unrated_reason, (await leo.invite(table.invite_code)).rated) == ("friendly", False)
        started = await leo.join(table.id, table.invite_code)
        assert (await leo.nudge(table.id)).seats[0].nudged
        assert [event.body for event in (await api.match(table.id, started.version)).events] == [Nudged(0, 1)]
        await api.resign(table.id)
        again = await api.rematch(table.id)
        assert (await leo.decline(again.id)).declined == [player.id]
        assert (await api.match(again.id, again.version)).events[0].body == Declined(player.id)


def test_a_rated_match_is_asked_for_as_a_server_of_release_1_expects():
    assert "rated" not in wire.write_new_match(NewMatch("mille-bornes", 2))


def test_only_the_options_that_differ_are_sent_so_that_an_older_server_knows_them_all():
    options = get_game("mille-bornes").types.options(play_out=True)
    assert wire.write_new_match(NewMatch("mille-bornes", 2, options))["options"] == {"play_out": True}


async def test_a_seat_is_asked_for_and_then_changed(server, api):
    match = await api.create_match(NewMatch("mille-bornes-classic", 6))
    async with Client(server.url) as guest:
        await guest.sign_up("Sam")
        assert (await guest.join(match.id, match.invite_code, seat=3)).you == 3
        assert (await api.join(match.id, seat=1)).host == (await guest.invite(match.invite_code)).host == 1
        with pytest.raises(ApiError) as refusal:
            await guest.join(match.id, seat=1)
    assert (refusal.value.code, refusal.value.reason) == ("taken", "seat")


async def test_the_guides_example_runs(server):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/python-client.md").read_text(), re.DOTALL)[1]
    assert "winners" in await run_python("-c", example.replace("http://127.0.0.1:8000", server.url))


async def test_a_player_is_renamed_moved_to_another_device_and_deleted(server, api):
    assert (await api.update_player(name="Zoë")).name == "Zoë"
    async with Client(server.url) as other:
        assert await other.redeem_transfer((await api.create_transfer()).code) == await api.player()
        await api.revoke_token(next(token.id for token in await other.tokens() if token.current))
        with pytest.raises(ApiError, match="unauthenticated"):
            await other.player()
    assert (await api.create_token("laptop")).token
    await api.delete_player()
    assert api.token is None


@pytest.mark.parametrize("game", [game for game in GAME_IDS if get_game(game).pieces.names])
async def test_pieces_are_picked_on_creating_and_on_joining(server, api, game):
    first, second, *_ = get_game(game).pieces.names
    table = await api.create_match(NewMatch(game, 4, picks=[first], visibility="public"))
    async with Client(server.url) as guest:
        await guest.sign_up("Léa")
        invite = await guest.invite(table.invite_code.lower())
        joined = await guest.join(invite.match_id, picks=[second])
        assert [seat.picks for seat in joined.seats[:2]] == [[first], [second]]
        assert table.id in [summary.id for summary in (await guest.matches()).items]
        assert (await guest.leave(table.id)).seats[1].empty
    assert (await api.start(table.id)).status is Status.PLAYING


async def test_a_turn_is_announced_with_a_clock_and_a_hint(api):
    table = await api.create_match(
        NewMatch("scrap-racer", 2, bots=["rookie"], bot_delay_ms=0, turn_seconds=60)
    )
    turns = await api.turns()
    while not turns.items:
        turns = await api.turns(turns.tag)
    match = await api.match(turns.items[0].id)
    assert match.id == table.id
    assert 0 < match.seconds_left <= 60
    assert await api.hint(match) in match.legal_moves


async def test_a_refusal_names_its_code_and_its_cause(api):
    with pytest.raises(ApiError, match=r"invalid_request: .*seats") as refusal:
        await api.create_match(NewMatch("mille-bornes", 99))
    assert (refusal.value.status, refusal.value.passing) == (400, False)


async def test_what_people_type_stays_one_part_of_the_address(api):
    for code in ("../games", "a?b#c", "é /", "..", "."):
        with pytest.raises(ApiError) as refusal:
            await api.invite(code)
        assert refusal.value.status in (400, 404)


async def test_a_match_is_created_once_though_the_first_answer_is_lost(server, api):
    with Relay(server.url) as network:
        async with Client(network.url, api.token) as client:
            network.loses_answers = True
            creating = asyncio.create_task(client.create_match(NewMatch("mille-bornes", 2)))
            while not (await api.matches()).items:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await asyncio.sleep(0.1)
            network.loses_answers = False
            created = await creating
    assert [match.id for match in (await api.matches()).items] == [created.id]


async def test_no_answer_is_an_error_that_names_the_server(server):
    with Relay(server.url) as network:
        network.cut()
        async with Client(network.url) as client:
            with pytest.raises(UnreachableError, match=network.url):
                await client.games()


@pytest.mark.parametrize(
    "answer",
    [
        Response(200, b"<html>Sign in</html>"),
        Response(200, b"[1]"),
        Response(200, b"{}"),
        Response(502, b"Bad"),
    ],
)
async def test_an_answer_from_something_else_is_an_api_error(answer):
    with pytest.raises(ApiError, match="bad_answer"):
        await Client("", transport=Canned(answer)).games()


async def test_a_busy_server_says_when_to_come_back():
    busy = Response(503, json.dumps({"code": "unavailable", "detail": "Redis is away."}).encode(), "2")
    with pytest.raises(ApiError) as refusal:
        await Client("", transport=Canned(busy)).games()
    assert (refusal.value.passing, refusal.value.retry_after) == (True, 2)


@pytest.mark.parametrize("game", GAME_IDS)
def test_fields_events_and_moves_of_a_later_release_are_left_out(server, game):
    player = Api.at(server.url).new_player()
    sent = player.read(player.my_turn(player.create(game, bots=["rookie"], bot_delay_ms=0)), after=0)
    novelties = [
        {"version": 1, "type": "fireworks"},
        {"version": 1, "type": "reacted", "seat": 0, "reaction": "wow"},
    ]
    later = sent | {
        "weather": "rain",
        "view": sent["view"] | {"weather": "rain"},
        "seats": [seat | {"flag": "fr"} for seat in sent["seats"]],
        "events": novelties + [event | {"loud": True} for event in sent["events"]],
        "legal_moves": [{"type": "honk"}, *sent["legal_moves"]],
    }
    match = wire.read_match(later)
    assert match == wire.read_match(sent)
    assert (len(match.events), len(match.legal_moves)) == (len(sent["events"]), len(sent["legal_moves"]))


async def test_the_answers_of_release_1_are_read_without_teams_scores_or_rules_versions(server):
    def as_in_release_1(answer, *lacking):
        added = {"team", "teams", "seat_counts", "analysis", "scores", *lacking}
        body = json.loads(
            answer.text, object_hook=lambda fields: {k: fields[k] for k in fields.keys() - added}
        )
        return Client("", transport=Canned(Response(200, json.dumps(body).encode())))

    zoe = Api.at(server.url).new_player()
    waiting, ended = zoe.create(seats=3), zoe.act(zoe.create(bots=["rookie"]), "resign")

    [game, *_] = await as_in_release_1(zoe.get("/games")).games()
    invite = await as_in_release_1(zoe.get(f"/invites/{waiting['invite_code']}"), "rules_version").invite("")
    match = await as_in_release_1(zoe.get(f"/matches/{ended['id']}")).match("")

    assert (game.seat_counts, game.teams["3"], game.analysis) == ([2, 3, 4], [0, 1, 2], True)
    assert (invite.rules_version, [seat.side for seat in invite.seats]) == (1, [0, 1, 2])
    assert (match.result.winners, match.result.scores) == ([1], None)
