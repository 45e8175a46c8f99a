"""Our own client, its example and the arena, given what their users may really give them."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

from tests.support.hosted import Hosted
from virage_api.cli.arena import arena
from virage_client.api import ApiError, Client, NewMatch
from virage_client.api.transport import Response

EXAMPLE = Path(__file__).parents[2] / "examples/bot.py"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("server")) as running:
        yield running


def answering(*answers):
    bodies = iter(answers)

    async def send(_):
        return Response(200, json.dumps(next(bodies)).encode())

    return Client("", transport=SimpleNamespace(send=send))


async def test_a_match_that_a_restore_took_back_is_followed_from_there(hosted):
    match = hosted.api.new_player().create()
    answers = [match | {"version": version} for version in (9, 9, 4)]
    client = answering(*answers, match | {"version": 5, "status": "abandoned"})
    assert [seen.version async for seen in client.follow(match["id"])] == [9, 4, 5]


@pytest.mark.parametrize("later", [{"game": "bobsleigh"}, {"options": {"track": "moon"}}])
async def test_a_later_servers_game_or_rules_are_named_as_such_and_not_asked_for_again(hosted, later):
    match = hosted.api.new_player().create("scrap-racer")
    with pytest.raises(ApiError, match=r"unknown_game.*(bobsleigh|moon)"):
        await anext(answering(match | later).follow(match["id"]))


async def test_a_mistyped_game_is_an_api_error_with_picks_too():
    with pytest.raises(ApiError, match="choose from mille-bornes"):
        await answering().create_match(NewMatch("mille_bornes", 2, picks=["yoshi"]))


async def test_a_token_from_a_file_and_the_address_from_the_guide_work(hosted):
    zoe = hosted.api.new_player()
    async with Client(f"{hosted.url}/api/v1/", f"{zoe.token}\r\n") as client:
        assert (await client.player()).id == zoe.id


async def test_no_pick_is_dropped_or_read_letter_by_letter(hosted):
    async with Client(hosted.url, hosted.api.new_player().token) as client:
        match = await client.create_match(NewMatch("mille-bornes", 2, picks="yoshi"))
        assert match.seats[0].picks == ["yoshi"]
        with pytest.raises(ApiError, match="`pawn`"):
            await client.create_match(NewMatch("mille-bornes", 2, picks=["yoshi", "peach"]))


@pytest.mark.parametrize(
    "call",
    [
        lambda client: client.hint(SimpleNamespace(id="a", game="mille-bornes", rules_version=1)),
        lambda client: client.history.record("a"),
        lambda client: client.history.analysis("a"),
    ],
)
async def test_a_strange_answer_is_an_api_error(call):
    with pytest.raises(ApiError, match="bad_answer"):
        await call(answering(None))


def test_the_example_bot_explains_a_wrong_command(hosted):
    def complaint(*arguments):
        run = subprocess.run([sys.executable, EXAMPLE, *arguments], capture_output=True, text=True)
        assert run.returncode == 1
        return run.stderr

    assert complaint().startswith("A bot that plays any game")
    assert complaint(hosted.url, "AAAA2222") == "No open match has that invite code.\n"


@pytest.mark.parametrize(
    ("source", "status"),
    [("class Bot:\n    def choose(self, *_):\n        raise SystemExit(0)", 1), ("raise SystemExit(0)", 2)],
)
def test_a_bot_that_exits_is_no_success_in_the_arena(tmp_path, monkeypatch, source, status):
    (tmp_path / f"quitter{status}.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    app = typer.Typer()
    app.command()(arena)
    outcome = CliRunner().invoke(app, ["mille-bornes", f"quitter{status}:Bot", "rookie", "--matches", "1"])
    assert (outcome.exit_code, "called sys.exit()" in outcome.stderr) == (status, True)
