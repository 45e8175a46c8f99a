"""A game written against release 1's protocol: it doesn't subclass `Game`, and has no teams or scores."""

from types import SimpleNamespace

import pytest

from virage_engine import analysis, arena
from virage_engine.game import Result, Setup
from virage_engine.mille_bornes.game import GAME
from virage_engine.outcome import outcome
from virage_engine.rng import seed_from

MEMBERS = """
    id name rules_version min_seats max_seats types pieces levels rates box pieces_per_seat check_options start
    to_act legal_moves apply interrupt view seat_fields standings result copy picks progress highlights figures
    imagine estimate
"""
OLD_GAME = SimpleNamespace(**{name: getattr(GAME, name) for name in MEMBERS.split()})
SETUP = Setup(3, GAME.types.options(), seed_from("release 1"))
ROOKIES = [arena.enter(OLD_GAME, "rookie")] * 3


def test_the_arena_plays_it():
    def table(game):
        results = [arena.winners_of(game, ROOKIES, SETUP.options, "0", match) for match in range(3)]
        return arena.scores("abc", results)

    assert table(OLD_GAME) == table(GAME)
    assert sum(score.win_rate for score in table(OLD_GAME)) == pytest.approx(1, abs=0.001)


def test_a_seat_can_resign_from_it():
    state, _ = OLD_GAME.start(SETUP)
    assert outcome(OLD_GAME, state, [0], {0, 1}) is None
    assert outcome(OLD_GAME, state, [0, 1], {0, 1}) == Result([2], [3, 2, 1], "resignation")


def test_it_can_be_analysed():
    moves = [move for move, _ in arena.play(OLD_GAME, SETUP, ROOKIES)]
    [position] = analysis.analyse(OLD_GAME, SETUP, moves, 5, 6)
    assert [position] == list(analysis.analyse(GAME, SETUP, moves, 5, 6))
    assert sum(position.chances) == pytest.approx(1)
