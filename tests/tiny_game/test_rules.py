"""Tiny Race in the engine alone: its two versions, and the shared code that works by side."""

from random import Random

import pytest

from tests.tiny_game import v1, v2
from tests.tiny_game.model import Options
from tests.tiny_game.registration import TINY_RACE, registered
from virage_engine import analysis, arena, registry
from virage_engine.codec import CodecError, load
from virage_engine.game import NoAnalysisError, Result, Setup
from virage_engine.outcome import outcome
from virage_engine.rng import seed_from

FOUR_SEATS = Setup(4, Options(goal=4), seed_from("tiny"))


def after(game, *steps):
    race, _ = game.start(FOUR_SEATS)
    for count in steps:
        game.apply(race, load(game.types.move, {"type": "play", "steps": count}))
    return race


class Stepper:
    """Takes the longest step that it can, up to `most`."""

    def __init__(self, most):
        self.most = most

    def choose(self, view, moves, events, random):
        return [move for move in moves if move.type == "play" and move.steps <= self.most][-1]


class TinyRaceWithAnalysis(v1.TinyRace):
    def imagine(self, view, events):
        raise AssertionError("The first position has no decision to judge.")

    def estimate(self, race, random):
        first_team = random.random()
        return [first_team, 1 - first_team] * 2


def test_partners_move_one_piece_and_share_a_place_and_a_score():
    assert v1.GAME.result(after(v1.GAME, 2, 1, 2)) == Result(
        [0, 2], [1, 3, 1, 3], "reached_goal", [4, 1, 4, 1]
    )


def test_the_same_moves_score_differently_under_version_2():
    assert v2.GAME.result(after(v2.GAME, 2, 1, 2)).scores == [14, 1, 14, 1]


@pytest.mark.parametrize(
    ("move", "has_it", "lacks_it"),
    [({"type": "play", "steps": 3}, v1.GAME, v2.GAME), ({"type": "catch_up"}, v2.GAME, v1.GAME)],
)
def test_each_version_has_a_move_that_the_other_lacks(move, has_it, lacks_it):
    assert load(has_it.types.move, move) in has_it.legal_moves(after(has_it, 2))
    with pytest.raises(CodecError):
        load(lacks_it.types.move, move)


def test_scores_survive_a_resignation():
    result = outcome(v1.GAME, after(v1.GAME, 3, 1), [0, 2], range(4))
    assert result == Result([1, 3], [3, 1, 3, 1], "resignation", [3, 1, 3, 1])


def test_the_arena_counts_a_win_in_full_for_each_partner():
    entrants = [arena.Entrant(f"steps of {most}", Stepper(most)) for most in (3, 1, 3, 1)]
    results = [arena.winners_of(v1.GAME, entrants, Options(), "0", match) for match in range(4)]
    table = [(score.wins, score.ties, score.win_rate) for score in arena.scores("abcd", results)]
    assert table == [(4, 0, 1), (0, 0, 0)] * 2


def test_analysis_gives_partners_one_chance_and_the_sides_chances_add_up_to_1():
    [start] = analysis.analyse(TinyRaceWithAnalysis(), FOUR_SEATS, [])
    assert start.chances[:2] == start.chances[2:]
    assert sum(start.chances[:2]) == pytest.approx(1)
    assert start.chances[0] == pytest.approx(0.5, abs=0.05)


def test_analysis_needs_both_imagine_and_estimate():
    class OnlyEstimates(v1.TinyRace):
        estimate = TinyRaceWithAnalysis.estimate

    offered = [game.has_analysis for game in (v1.GAME, OnlyEstimates(), TinyRaceWithAnalysis())]
    assert offered == [False, False, True]
    with pytest.raises(NoAnalysisError, match="Tiny Race has no analysis"):
        v1.GAME.estimate(after(v1.GAME), Random(0))


def test_registering_a_later_version_makes_it_the_default_and_keeps_the_first():
    with registered(newest=1):
        assert registry.get_game(TINY_RACE) is v1.GAME
        registry.register(TINY_RACE, {2: v2.__name__})
        assert (registry.get_game(TINY_RACE), registry.get_game(TINY_RACE, 1)) == (v2.GAME, v1.GAME)
        assert registry.game_ids() == (*registry.GAME_IDS, TINY_RACE)
        assert registry.all_games()[-1] is v2.GAME
        assert registry.all_versions()[-2:] == [v1.GAME, v2.GAME]
    assert registry.game_ids() == registry.GAME_IDS
    with pytest.raises(registry.UnknownGameError):
        registry.get_game(TINY_RACE)


@pytest.mark.usefixtures("tiny_race")
def test_a_registered_version_cant_be_replaced():
    with pytest.raises(ValueError, match="Rules version 1 of tiny-race is already"):
        registry.register(TINY_RACE, {1: v2.__name__})
    assert registry.get_game(TINY_RACE, 1) is v1.GAME


@pytest.mark.usefixtures("tiny_race")
def test_rules_registered_under_the_wrong_number_are_refused():
    registry.register(TINY_RACE, {3: v2.__name__})
    with pytest.raises(ValueError, match="as rules version 3 of tiny-race, but its GAME is version 2"):
        registry.get_game(TINY_RACE)
