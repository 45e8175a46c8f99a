"""`virage-bot play`, as a process of its own, against a real server."""

import pickle
import re
import signal
import stat
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from tests.sdk.commands import running, virage_bot
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, ok
from tests.support.servers import VirageServer, eventually, free_port
from virage_api.lib import limits
from virage_bot.cli import main
from virage_bot.online.addresses import Address, read_invitation, read_server
from virage_bot.online.pace import Pace
from virage_bot.online.session import MOST_SOCKETS
from virage_bot.online.token_file import read_token, usual_path
from virage_engine.codec import load
from virage_engine.game import Setup
from virage_engine.registry import GAME_IDS, get_game

BOTS = """
import os, pickle, re
from virage_engine.registry import get_game

class First:
    def choose(self, view, moves, events, random):
        return moves[0]

class Spy:
    def choose(self, view, moves, events, random):
        with open("seen.txt", "a") as seen:
            print(pickle.dumps([view, moves, events, type(random)]).hex(), file=seen)
        bot = get_game(type(view).__module__.split(".")[1].replace("_", "-")).levels["standard"].bot
        return bot.choose(view, moves, events, random)

class Moody:
    def choose(self, view, moves, events, random):
        if view.options.open_start:
            print("stuck")
            re.match("(a+)+b", "a" * 99)
        if view.options.strict_discard:
            return 1 / 0 if len(events) > 6 else os._exit(3)
        return moves[0]
"""
READY = "Ctrl-C stops."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path


@pytest.fixture
def host(server):
    return Api.at(server.url).new_player()


def id_of(bot):
    return re.search(r"\(id (\w+)\)", bot.wait_for(READY))[1]


def play_out(host, match, moves=10_000):
    while moves and (match := host.my_turn(match))["status"] != "finished":
        if match["status"] == "waiting":
            host.read(match, after=match["version"], wait=20)
        else:
            ok(host.send(match))
            moves -= 1
    return match


def seen_by_spy(folder):
    return [pickle.loads(bytes.fromhex(line)) for line in (folder / "seen.txt").read_text().split()]


def questions_in(record, seat):
    """What the arena would have given that seat's bot at each of its moves."""
    game = get_game(record["game"])
    options = load(game.types.options, record["options"])
    state, events = game.start(Setup(len(record["seats"]), options, record["seed"]))
    for made in record["moves"]:
        if made["seat"] == seat:
            yield [game.view(state, seat), tuple(game.legal_moves(state)), tuple(events), Random]
        events += game.apply(state, load(game.types.move, made["move"]))


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_bot_is_asked_online_exactly_what_it_is_asked_in_the_arena(folder, server, host, game):
    run = virage_bot(
        folder, "play", "bots:Spy", "--server", server.url, "--game", game, "--against", "Rookie"
    )
    assert (run.returncode, run.stderr) == (0, "")
    record = ok(host.get(re.search(r"against rookie\. Replay: \S+(/history/\w+)", run.stdout)[1]))
    seen = seen_by_spy(folder)
    assert (record["seats"][0]["name"], record["seats"][0]["automated"]) == ("Spy", True)
    assert seen == list(questions_in(record, 0))


def test_it_joins_by_a_code_as_typed_and_accepts_a_rematch_but_no_other_game(folder, server, host):
    table = host.create()
    code = f" {table['invite_code'][:4]}-{table['invite_code'][4:]} ".lower()
    with running(
        folder, "play", "bots:First", "--server", server.url, "--join", code, "--game", MILLE_BORNES
    ) as bot:
        other = host.create(SCRAP_RACER, invite=[id_of(bot)])
        play_out(host, table)
        play_out(host, host.act(table, "rematch"))
        bot.wait_for("Replay:", 2)
        assert host.read(other)["declined"] == [id_of(bot)]
        bot.process.send_signal(signal.SIGINT)
        assert (bot.process.wait(10), "Traceback" in bot.printed) == (0, False)


def test_a_stuck_or_crashing_move_holds_up_no_other_match(folder, server, host):
    with running(folder, "play", "bots:Moody", "--server", server.url) as bot:
        stuck = host.create(invite=[id_of(bot)], options={"open_start": True, "first_seat": 1})
        bot.wait_for("stuck")
        play_out(host, host.create(invite=[id_of(bot)], options={"strict_discard": True, "first_seat": 1}))
        play_out(host, host.create(invite=[id_of(bot)]))
        printed = bot.wait_for("Replay:", 2)
        assert host.read(stuck)["to_act"] == 1
        assert (printed.count("raised ZeroDivisionError"), printed.count("ended its process")) == (1, 1)
        assert printed.count("Moves played at random") == 1
        bot.process.send_signal(signal.SIGINT)
        assert bot.process.wait(10) == 0


def test_a_move_is_played_before_the_clock_runs_out(folder, server, host):
    with running(folder, "play", "bots:Moody", "--server", server.url) as bot:
        table = host.create(
            invite=[id_of(bot)], options={"open_start": True, "first_seat": 1}, turn_seconds=5
        )
        assert "re.match" in bot.wait_for("took more than")
        eventually(lambda: host.read(table)["to_act"] == 0)
        assert "timed_out" not in [event["type"] for event in host.read(table, after=0)["events"]]


def test_it_carries_on_after_it_is_killed_and_after_the_server_is(folder):
    with VirageServer(folder / "server") as server:
        host = Api.at(server.url).new_player()
        table = host.create(options={"first_seat": 0})
        command = ["play", "bots:Spy", "--join", f"{server.url}/join/{table['invite_code']}"]
        with running(folder, *command) as first:
            player_id = id_of(first)
            play_out(host, table, moves=3)
        second_table = host.create(invite=[player_id])
        with running(folder, *command) as bot:
            assert id_of(bot) == player_id
            play_out(host, table, moves=3)
            server.kill()
            bot.wait_for("Waiting for the server.")
            server.start()
            for each in (table, second_table, host.create(invite=[player_id])):
                play_out(host, each)
            bot.wait_for("Replay:", 3)
        seen = seen_by_spy(folder)
        assert all(each in seen for each in questions_in(ok(host.get(f"/history/{table['id']}")), 1))


def test_it_plays_more_matches_than_the_server_allows_it_sockets(folder):
    with VirageServer(folder / "server", rate_limit=True) as server:
        host = Api.at(server.url).new_player()
        with running(folder, "play", "bots:First", "--server", server.url) as bot:
            tables = [host.create(invite=[id_of(bot)]) for _ in range(MOST_SOCKETS + 20)]
            bot.wait_for("Watch:", len(tables))
            play_out(host, tables[0])
            play_out(host, tables[-1])
            bot.wait_for("Replay:", 2)


def test_it_takes_its_seat_back_from_a_stand_in(folder, server, host):
    owner = Api.at(server.url).new_player("Away", automated=True)
    (folder / "token").write_text(owner.token)
    table = host.create(turn_seconds=5)
    owner.join(table)
    while not (match := host.my_turn(table))["seats"][1]["away"]:
        ok(host.send(match))
    with running(folder, "play", "bots:First", "--server", server.url, "--token-file", "token"):
        eventually(lambda: not host.read(table)["seats"][1]["away"])


def test_a_private_server_takes_its_code_from_a_flag_or_from_a_link(folder):
    with VirageServer(folder / "server", "--members-code", "blue otter 2026") as server:
        table = Api.at(server.url).new_player(code="blue otter 2026").create(seats=3)
        link = f"{server.url}/join/{table['invite_code']}"
        refused = virage_bot(folder, "play", "bots:First", "--join", link)
        assert (refused.returncode, "--members-code" in refused.stderr) == (1, True)
        with (
            running(folder, "play", "bots:First", "--join", f"{link}#members=blue%20otter%202026") as one,
            running(folder, "play", "bots:Spy", "--join", link, "--members-code", "Blue Otter 2026") as two,
        ):
            assert "against Zoé, Spy" in one.wait_for("Watch:")
            assert "otter" not in one.printed + two.wait_for("Watch:").lower()


def test_the_quickest_bot_stays_under_the_servers_limit_and_never_waits_long():
    pace, times = Pace(), [0.0]
    for _ in range(5000):
        times.append(times[-1] + pace.delay(times[-1]))
    most, window = limits.MOVES.most - limits.MOVES.block, limits.MOVES.window_ms / 1000
    assert all(later - earlier > window for earlier, later in zip(times, times[most:], strict=False))
    assert max(later - earlier for earlier, later in pairwise(times)) < 0.1
    assert times[300] == 0


def test_its_token_is_private_and_a_wrong_one_is_never_replaced(folder, server, host):
    command = ["play", "bots:First", "--server", server.url, "--join", "AAAA2222"]
    first, again = virage_bot(folder, *command), virage_bot(folder, *command)
    [path] = folder.rglob("*.token")
    assert (first.returncode, first.stderr) == (
        1,
        "No table or competition on this server has the code AAAA2222.\n",
    )
    assert (first.stdout[:9], again.stdout[:9], stat.S_IMODE(path.stat().st_mode)) == (
        "Signed up",
        "Signed in",
        0o600,
    )
    assert read_token(path) not in first.stdout + again.stdout
    assert "Signed in as Léa" in virage_bot(folder, *command, "--token-file", path, "--name", "Léa").stdout
    for content, message in [
        ("a" * 40, "To sign up afresh, delete that file"),
        ("my notes", "other than a token"),
    ]:
        path.write_text(content)
        refused = virage_bot(folder, *command)
        assert (refused.returncode, message in refused.stderr, path.read_text()) == (1, True, content)


def test_each_server_bot_and_name_has_a_token_file():
    usual = usual_path("https://a.test", "hasty:Hasty", None)
    assert usual == usual_path("https://a.test", "./hasty.py:Hasty", None)
    assert usual == usual_path("https://a.test", f"{Path.cwd() / 'hasty.py'}:Hasty", None)
    assert usual_path("https://a.test", "ada/bot.py", None) != usual_path(
        "https://a.test", "bob/bot.py", None
    )
    assert usual != usual_path("https://b.test", "hasty:Hasty", None)
    assert usual != usual_path("https://a.test", "other:Hasty", None)
    assert usual.parent == usual_path("https://a.test", "hasty:Hasty", "../Ada").parent
    assert usual != usual_path("https://a.test", "hasty:Hasty", "Hasty 2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_token_is_read_as_an_editor_saves_it(tmp_path, encoding):
    token = "vrg_" + "a-B" * 10
    (tmp_path / "token").write_text(f' "{token}"\r\n', encoding)
    assert read_token(tmp_path / "token") == token


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (" 'HTTPS://Club.Test:443/' ", "https://club.test"),
        ("club.test/api/v1", "https://club.test"),
        ("localhost:8000", "http://localhost:8000"),
        ("192.168.1.20:8000/join/K7QF2M9X", "http://192.168.1.20:8000"),
    ],
)
def test_a_server_is_read_as_it_is_typed(typed, server):
    assert read_server(typed).server == server


def test_a_link_gives_the_server_and_both_codes():
    link = "<https://club.test/enter/K7QF2M9X/?utm=chat#members=caf%C3%A9%20%2B1>"
    assert read_invitation(link) == Address("https://club.test", "K7QF2M9X", "enter", "café +1")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bots:First", "Give --server, or a whole link"),
        ("bots:First --server ftp://127.0.0.1", "give an address such as"),
        ("bots:First --server 127.0.0.1:port", "give an address such as"),
        ("bots:First --join {url}/match/abc", "a link that has /join/CODE or /enter/CODE"),
        ("bots:First --server {url} --against rookie", "--against needs --game"),
        (
            "bots:First --server {url} --game mille-bornes --against me",
            "takes one of rookie, standard, expert",
        ),
        ("bots:First --server {url} --matches 2", "--matches goes with --against"),
        ("bots --server {url}", "give module:Class or a .py file"),
        ("bots:Absent --server {url}", "Can't load bots:Absent: AttributeError"),
    ],
)
def test_a_wrong_command_says_why_before_signing_up(folder, server, monkeypatch, line, message):
    monkeypatch.chdir(folder)
    result = CliRunner().invoke(main, ["play", *line.format(url=server.url).split(), "--token-file", "token"])
    assert (result.exit_code, (folder / "token").exists()) == (2, False)
    assert message in result.stderr


def test_a_first_run_that_cannot_sign_up_says_why_and_leaves_no_file(folder, server):
    for flags, message in [
        (["--server", f"127.0.0.1:{free_port()}"], "Can't sign up: No answer from"),
        (["--server", server.url, "--name", "x" * 33], "the limit is 32"),
        (["--server", server.url, "--token-file", "bots.py/token"], "the token file"),
    ]:
        run = virage_bot(folder, "play", "bots:First", *flags)
        assert (run.returncode, message in run.stderr) == (1, True), run.stderr
    assert not list(folder.rglob("*token*"))
