import json
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

from virage_api.cli.arena import arena
from virage_engine.arena import Entrant, Score, enter, play, scores, wilson, winners_of
from virage_engine.game import RandomBot, Setup
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import seed_from

BOTS = """
class First:
    def choose(self, view, moves, events, random):
        return moves[0]

class Cheat:
    def choose(self, view, moves, events, random):
        return "win"

class Broken:
    def choose(self, view, moves, events, random):
        return 1 / 0

class Mute:
    pass
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    app = typer.Typer()
    app.command()(arena)
    return lambda line, *more: CliRunner().invoke(app, [*line.split(), *more])


def test_the_interval_is_wilsons():
    assert wilson(81 / 263, 263) == (0.2553, 0.3662)
    assert wilson(0, 20) == (0, 0.1611)


def test_a_shared_win_counts_for_its_share():
    first, _ = scores(["a", "b"], [[0], [0, 1], [1], [0]])
    assert first == Score("a", wins=2, ties=1, win_rate=0.625, interval=wilson(0.625, 4))


def test_the_same_bot_in_every_seat_wins_equally_because_seats_rotate_over_the_same_deals(run):
    summary = json.loads(run("mille-bornes standard standard standard --matches 12 --json").stdout)
    assert summary["matches"] == 12
    assert [bot["win_rate"] for bot in summary["bots"]] == [0.3333] * 3


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_seed_gives_the_same_result_on_any_number_of_cores(run, game):
    one, two = (run(f"{game} rookie random --matches 6 --seed 7 --json --workers {n}") for n in (1, 2))
    assert json.loads(one.stdout) == json.loads(two.stdout)


def test_partners_win_together_and_the_pairs_rates_add_up_to_one(run):
    line = 'mille-bornes-classic standard random standard random --matches 4 --json --options {"target_points":1}'
    first, second, third, fourth = json.loads(run(line).stdout)["bots"]
    assert (first, second) == (third, fourth)
    assert first["win_rate"] + second["win_rate"] == 1


@pytest.mark.parametrize(
    ("game_id", "given"),
    [("mille-bornes", True), ("mille-bornes-classic", False)],
)
def test_the_past_is_copied_only_for_a_bot_that_reads_it(game_id, given):
    class Spy:
        def choose(self, view, moves, events, random):
            pasts.append(events)
            return moves[0]

    game, pasts = get_game(game_id), []
    next(
        play(
            game,
            Setup(2, game.types.options(), seed_from(0)),
            [replace(enter(game, "expert"), bot=Spy())] * 2,
        )
    )
    assert [bool(events) for events in pasts] == [given]


@pytest.mark.parametrize("names", ["abab", "abba", "abbabb"])
def test_no_match_between_pairs_is_played_twice(names, monkeypatch):
    def record(game, setup, seated):
        played.append((setup.seed, *(entrant.name for entrant in seated)))
        return play(game, setup, seated)

    game, played = get_game("mille-bornes-classic"), []
    monkeypatch.setattr("virage_engine.arena.play", record)
    entrants = [Entrant(name, RandomBot()) for name in names]
    for match in range(len(names)):
        winners_of(game, entrants, game.types.options(target_points=1), "0", match)
    assert len(set(played)) == len(names)


def test_a_level_from_before_reads_events_is_given_the_past():
    game = SimpleNamespace(levels={"old": SimpleNamespace(bot=None, searches=True)})
    assert enter(game, "old").reads_events


def test_a_bot_in_the_current_folder_can_be_entered(run):
    result = run("mille-bornes my_bots:First random --matches 2")
    assert result.exit_code == 0
    assert "my_bots:First" in result.stdout
    assert "95% interval" in result.stdout


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("chess random random", 2, "There is no game 'chess'"),
        ("mille-bornes random", 2, "takes 2 to 4 bots, not 1"),
        ("mille-bornes-classic" + " random" * 5, 2, "not 5. Four or more play in pairs"),
        ("mille-bornes random master", 2, "no bot 'master': choose from random, rookie, standard, expert"),
        ("mille-bornes random nowhere:Bot", 2, "Can't load nowhere:Bot: ModuleNotFoundError"),
        ("mille-bornes random my_bots:Mute", 2, "my_bots:Mute has no method choose"),
        ("mille-bornes random random --matches 0", 2, "0 is not in the range"),
        ("mille-bornes random random --options {", 2, "--options is not JSON"),
        ('mille-bornes random random --options {"laps":2}', 2, "--options: laps: no such field"),
        ('mille-bornes random random --options {"first_seat":3}', 2, "--options: first_seat: with 2 seats"),
        ("mille-bornes random my_bots:Cheat", 1, "Match 1: my_bots:Cheat chose 'win', which is not one of"),
        ("mille-bornes random my_bots:Broken", 1, "return 1 / 0"),
    ],
)
def test_a_fault_is_named_with_nothing_on_standard_output(run, line, status, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
