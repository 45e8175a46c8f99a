"""`virage-bot arena`: round robins, forfeits and records."""

import json
import os
import pty
import re
import shlex
import signal
import subprocess
from collections import Counter
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from tests.sdk.commands import VIRAGE_BOT, running, virage_bot
from tests.support.servers import eventually
from virage_api.domain.history.schemas import Record
from virage_bot.arena.contest import Request, plan
from virage_bot.cli import main
from virage_client.features.history.records.file import read_file
from virage_client.features.history.records.replay import replay_match
from virage_engine import arena as engine
from virage_engine.codec import dump
from virage_engine.registry import get_game
from virage_engine.verify import verify

FAULTS = {
    "Crash": ("return {}['missing']", "raised KeyError: 'missing'"),
    "Cheat": ("return 'win'", "chose 'win', which is not one of the moves"),
    "Quit": ("sys.exit(0)", "called sys.exit()."),
    "Interrupt": ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    "Vanish": ("os._exit(0)", "ended its process (exit status 0)."),
    "Segfault": ("ctypes.string_at(0)", "ended its process (Segmentation fault"),
    "Stubborn": ("loop_and_catch_everything()", "took more than 0.5 s."),
    "InC": ("re.match('(a+)+b', 'a' * 99)", "took more than 0.5 s."),
}
HELPERS = """
import ctypes, os, re, sys

def loop_and_catch_everything():
    while True:
        try:
            while True:
                pass
        except BaseException:
            pass
"""
FIRST = "class First:\n    def choose(self, view, moves, events, random):\n        return moves[0]\n"
MESSY = """
import contextlib, dataclasses

def erase(value):
    if isinstance(value, list | tuple):
        for item in value:
            erase(item)
    if isinstance(value, list | dict):
        value.clear()
    for field in dataclasses.fields(value) if dataclasses.is_dataclass(value) else ():
        erase(getattr(value, field.name))
        with contextlib.suppress(dataclasses.FrozenInstanceError):
            setattr(value, field.name, None)

class Messy:
    def choose(self, view, moves, events, random):
        erase((view, moves, events[-9:]))
        return moves[0]
"""


def late_fault(name, statement):
    return (
        f"class {name}:\n    def choose(self, view, moves, events, random):\n"
        f"        if len(events) > 12:\n            {statement}\n        return moves[0]\n"
    )


@pytest.fixture
def folder(tmp_path, monkeypatch):
    classes = [late_fault(name, statement) for name, (statement, _) in FAULTS.items()]
    (tmp_path / "bots.py").write_text("\n".join([HELPERS, FIRST, *classes]))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def arena(line, *more):
    return CliRunner().invoke(main, ["arena", *line.split(), *more], catch_exceptions=False)


def by_name(result):
    return {bot["name"]: bot for bot in json.loads(result.stdout)["bots"]}


def records_in(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.iterdir())]


def test_one_table_has_the_results_of_the_engines_own_arena():
    game, names = get_game("mille-bornes"), ["rookie", "random", "standard"]
    entrants = [engine.enter(game, name) for name in names]
    results = [engine.winners_of(game, entrants, game.types.options(), "7", match) for match in range(12)]
    printed = arena("mille-bornes rookie random standard --matches 12 --seed 7 --json").stdout
    assert json.loads(printed)["bots"] == dump(engine.scores(names, results))


def test_a_round_robin_ranks_more_bots_than_a_table_seats_the_same_on_any_number_of_cores(folder):
    line = "mille-bornes random bots:First standard rookie random --round-robin --matches 6 --json --workers"
    one, two = (json.loads(arena(line, workers).stdout) for workers in "12")
    rates = [bot["win_rate"] for bot in one["bots"]]
    assert one == two
    assert (one["matches"], rates, sum(rates)) == (
        60,
        sorted(rates, reverse=True),
        pytest.approx(2.5, abs=0.001),
    )
    assert {(bot["matches"], bot["forfeits"]) for bot in one["bots"]} == {(24, 0)}
    assert all(bot["interval"][0] <= bot["win_rate"] <= bot["interval"][1] for bot in one["bots"])
    assert (one["bots"][0]["place"], one["bots"][-1]["name"]) == (1, "random")


@pytest.mark.parametrize(
    ("game", "seats", "bots"),
    [
        ("mille-bornes", 2, 12),
        ("mille-bornes", 3, 5),
        ("mille-bornes", 4, 13),
        ("mille-bornes-classic", 4, 5),
        ("mille-bornes-classic", 6, 4),
        ("scrap-racer", 8, 20),
    ],
)
def test_every_bot_sits_in_every_seat_equally_often_and_is_its_own_partner(game, seats, bots):
    names = [f"student{number}:Bot" for number in range(bots)]
    contest = plan(Request(game, names, None, "0", "{}", round_robin=True, seats=seats))
    matches, teams = list(contest.matches()), contest.game.teams(seats)
    sittings = Counter(each for match in matches for each in enumerate(match.bots))
    assert (len(sittings), len(set(sittings.values()))) == (seats * bots, 1)
    assert all(len(set(zip(teams, match.bots, strict=True))) == len(set(teams)) for match in matches)
    assert len({(match.setup.seed, match.bots) for match in matches}) == contest.size


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_forfeits_its_match_and_the_run_goes_on(folder, name):
    result = arena(
        f"mille-bornes bots:{name} rookie standard --round-robin --matches 2 --move-seconds 0.5 --json --records out"
    )
    bots, records = by_name(result), records_in(folder / "out")
    statement, summary = FAULTS[name]
    assert result.exit_code == 0
    assert [bots[each]["forfeits"] for each in (f"bots:{name}", "rookie", "standard")] == [4, 0, 0]
    assert bots[f"bots:{name}"]["wins"] == 0
    assert (
        result.stderr.count(f"Match 1: bots:{name} {summary}") == result.stderr.count("To play it again") == 1
    )
    assert records[0]["seed"] in result.stderr
    assert (statement in result.stderr) == (name not in ("Cheat", "Vanish"))
    assert "virage_bot" not in result.stderr
    assert Counter(verify(record).result.reason for record in records)["resignation"] == 4
    assert all(record["moves"] for record in records)


def test_the_command_that_is_shown_plays_just_that_match_again(folder):
    options = ["--options", '{"open_start": true}']
    whole = arena("mille-bornes rookie standard bots:Crash --round-robin --matches 2 --records all", *options)
    again = arena("--records one", *shlex.split(re.search(r"virage-bot arena (.+)", whole.stderr)[1]))
    [record] = records_in(folder / "one")
    assert (again.exit_code, "raised KeyError" in again.stderr, "Forfeits" in again.stdout) == (1, True, True)
    assert record["id"] == records_in(folder / "all")[1]["id"]


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("mille-bornes", 4, "{}"),
        ("mille-bornes-classic", 6, '{"target_points": 1}'),
        ("scrap-racer", 3, "{}"),
    ],
)
def test_the_other_sides_play_on_after_a_process_dies(folder, game, seats, options):
    more = "random" if seats == 4 else ""
    line = (
        f"{game} bots:Vanish rookie standard {more} --round-robin --seats {seats} --matches 2 --records out"
    )
    assert by_name(arena(line, "--json", "--options", options))["bots:Vanish"]["forfeits"] == 2
    for record in records_in(folder / "out"):
        result = verify(record).result
        places = {seat["name"]: place for seat, place in zip(record["seats"], result.places, strict=True)}
        assert result.reason != "resignation"
        assert places.pop("Vanish") > max(places.values())
        assert {move["by"] for move in record["moves"]} == {"player", "bot"}


def test_a_record_has_the_fields_of_the_servers_and_replaces_no_other(folder):
    for seed in "01":
        arena("scrap-racer rookie random --matches 1 --records out --seed", seed)
    first, _ = records_in(folder / "out")
    assert first.keys() == {field.name for field in msgspec.structs.fields(Record)}
    assert [seat.automated for seat in msgspec.convert(first, Record).seats] == [True, True]


async def test_the_app_replays_a_record_with_a_forfeit(folder):
    arena("mille-bornes bots:Crash rookie standard --matches 1 --records out")
    [path] = (folder / "out").iterdir()
    [match] = (await read_file(path.name, path.read_bytes())).matches
    record, replay = await replay_match(match, lambda _: None)
    assert [seat.name for seat in record.seats] == ["Crash", "rookie", "standard"]
    assert (len(replay.items), replay.items[-1].resigned) == (len(record.whole["moves"]) + 1, [0])


def test_one_students_broken_file_does_not_stop_the_class(folder):
    files = {
        "syntax.py": ("class Bot\n", "SyntaxError"),
        "empty.py": ("", "has no class with a method choose"),
        "two.py": (FIRST + FIRST.replace("First", "Second"), "has several bots: add one of :First, :Second."),
        "quits.py": ("import sys; sys.exit()", "called sys.exit()"),
        "dies.py": ("import os; os._exit(4)", "ended its process (exit status 4)"),
        "asks.py": ("input()", "EOFError"),
        "endless.py": ("while True: pass", "took more than 5 s."),
        "endless_init.py": (
            FIRST + "    def __init__(self):\n        while True: pass",
            "took more than 5 s.",
        ),
    }
    for name, (source, _) in files.items():
        (folder / name).write_text(source)
    (folder / "notepad.py").write_text(FIRST, "utf-16")
    messages = {name: said for name, (_, said) in files.items()}
    messages |= {"notepad.py": "saved as UTF-16", "absent.py": "there is no file"}
    (folder / "ansi.py").write_text(f"NAME = 'Zoé'\n{FIRST}", "cp1252")
    messages["ansi.py"] = "save ansi.py as UTF-8"
    line = "mille-bornes bots:First --round-robin --matches 2 --move-seconds 0.5 --json --workers 2"
    result = arena(line, *messages)
    bots = by_name(result)
    assert (result.exit_code, bots.pop("bots:First")["win_rate"]) == (0, 1)
    assert {(bot["forfeits"], bot["wins"]) for bot in bots.values()} == {(22, 0)}
    for name, message in messages.items():
        assert re.search(f"Can't load .*{name}.*{re.escape(message)}", result.stderr), name


def test_an_endless_loop_is_not_waited_for_in_every_match(folder):
    result = arena("mille-bornes bots:Stubborn rookie --round-robin --matches 200 --move-seconds 0.1 --json")
    assert by_name(result)["bots:Stubborn"]["forfeits"] == 200
    assert "forfeits the rest without playing" in result.stderr


def test_students_files_may_have_any_names_and_the_same_ones(folder):
    source = "import utils\n" + late_fault("Bot", "raise ValueError(utils.OWNER)")
    paths = ["ada/bot.py", "bob/bot.py", "Léa M/mon-bot v1.2.py", "eve/random.py"]
    for path in map(Path, paths):
        path.parent.mkdir()
        path.write_text(source, "utf-8-sig", newline="\r\n")
        path.with_name("utils.py").write_text(f"OWNER = {str(path)!r}")
    result = arena("mille-bornes --round-robin --matches 4 --workers 1", *paths)
    assert [path for path in paths if f"{path} raised ValueError: {path}" not in result.stderr] == []


def test_what_a_bot_prints_or_raises_stays_out_of_the_json_and_is_only_text(folder):
    source = "import os\nprint('hello')\n" + late_fault(
        "Bot", r"os.write(1, b'raw'); raise OSError('\x1b[2J')"
    )
    (folder / "noisy.py").write_text(source)
    run = virage_bot(folder, "arena", "mille-bornes", "noisy.py", "rookie", "--matches", 2, "--json")
    assert (run.returncode, json.loads(run.stdout)["matches"]) == (1, 2)
    assert ("hello" in run.stderr, "raw" in run.stderr, "OSError: ?[2J" in run.stderr) == (True, True, True)


def test_prints_can_be_hidden_and_faults_are_still_shown(folder):
    (folder / "noisy.py").write_text(
        "import os\nprint('hello')\n" + late_fault("Bot", "return print('hello')")
    )
    run = virage_bot(folder, "arena", "mille-bornes", "noisy.py", "rookie", "--matches", 2, "--hide-prints")
    assert ("hello" in run.stdout + run.stderr, "noisy.py chose None" in run.stderr) == (False, True)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("return", "end with a `return`"),
        ("return 0", "not its index"),
        ("import numpy; return numpy.ones(2)", "chose array([1., 1.]), which is not"),
    ],
)
def test_the_usual_wrong_answers_are_explained(folder, statement, message):
    (folder / "wrong.py").write_text(late_fault("Bot", statement))
    assert message in arena("mille-bornes wrong.py rookie --matches 1").stderr


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("mille-bornes", "{}"),
        ("mille-bornes-classic", '{"target_points": 1}'),
        ("scrap-racer", '{"laps": 1}'),
    ],
)
def test_a_bot_that_changes_its_arguments_changes_nothing_else(folder, game, options):
    (folder / "messy.py").write_text(MESSY)
    (folder / "tidy.py").write_text(FIRST)
    for bot in ("messy", "tidy"):
        line = f"{game} {bot}.py standard --matches 2 --workers 1 --records {bot}"
        assert arena(line, "--options", options).exit_code == 0
    messy, tidy = ([verify(record) for record in records_in(folder / bot)] for bot in ("messy", "tidy"))
    assert [(each.moves, each.result) for each in messy] == [(each.moves, each.result) for each in tidy]


def test_a_terminal_gets_a_progress_bar(folder):
    ours, theirs = pty.openpty()
    command = [*VIRAGE_BOT, "arena", "mille-bornes", "rookie", "random", "--matches", "4"]
    subprocess.run(command, stderr=theirs, stdout=subprocess.DEVNULL, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert re.search(rb"Playing +\[#+-+\] +2/4", terminal.read(10_000))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(folder, stop):
    def is_running(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            return ") Z" not in Path(f"/proc/{pid}/stat").read_text()

    (folder / "slow.py").write_text(
        HELPERS + late_fault("Bot", "print(f'<{os.getpid()}>'); loop_and_catch_everything()")
    )
    with running(folder, "arena", "mille-bornes", "slow.py", "rookie", "--move-seconds", 2) as command:
        pid = re.search(r"<(\d+)>", command.wait_for(">"))[1]
        command.process.send_signal(stop)
        assert command.process.wait(10) != 0
        eventually(lambda: not is_running(pid))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mille-bornes" + " random" * 5, "not 5. For more, add --round-robin."),
        ("mille-bornes random --round-robin", "needs at least 2 bots, not 1"),
        ("mille-bornes random master --round-robin", "There is no bot 'master'"),
        ("mille-bornes-classic random random --round-robin --seats 5", "takes 2, 3, 4 or 6 seats, not 5"),
        ("mille-bornes random random --seats 3", "--seats goes with --round-robin"),
        ("mille-bornes random random --round-robin --only 3", "--only goes without --round-robin"),
        ("mille-bornes random random random --round-robin --matches 400000", "more than 1,000,000 matches"),
        ("mille-bornes random random --move-seconds nan", "seconds from 0.01 to 3600"),
        ("mille-bornes random random --records bots.py", "bots.py: File exists."),
        ("mille-bornes random bots:Absent", "has no attribute 'Absent'"),
    ],
)
def test_a_contest_that_cannot_be_set_up_says_why(folder, line, message):
    result = arena(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
