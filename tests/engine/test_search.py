from random import Random

import pytest

from virage_engine.search import FIRST_WORLDS, Mean, best_move


class Worlds:
    """Each move is its own true worth, seen through luck that a world shares and noise that it doesn't."""

    def __init__(self, noise, seed=0):
        self.noise, self.random, self.simulations = noise, Random(seed), 0

    def __call__(self, moves):
        self.simulations += len(moves)
        luck = self.random.gauss(0, 1)
        return [move + luck + self.random.gauss(0, self.noise) for move in moves]


def test_a_mean_comes_with_its_standard_error():
    assert Mean.of([0, 0, 1, 1]) == Mean(0.5, pytest.approx(12**-0.5))


def test_a_small_edge_is_found_through_much_shared_luck():
    found = [best_move([0.5, 0.45, 0.53, 0.3, 0.48], Worlds(0.05, seed), 600) for seed in range(30)]
    assert found.count(0.53) >= 28


@pytest.mark.parametrize("budget", [0, 3, 5, 11, 100, 777])
def test_the_budget_is_never_overspent(budget):
    worlds = Worlds(noise=1)
    best_move([0.5] * 5, worlds, budget)
    assert worlds.simulations <= budget


def test_a_forced_move_costs_nothing():
    worlds = Worlds(noise=1)
    assert (best_move([0.2], worlds, 1000), worlds.simulations) == (0.2, 0)


def test_an_obvious_move_costs_one_stage():
    worlds = Worlds(noise=0.01)
    assert (best_move([0.1, 0.9, 0.2], worlds, 1000), worlds.simulations) == (0.9, 3 * FIRST_WORLDS)


def test_among_equals_the_first_is_chosen():
    assert best_move("abc", lambda moves: [0.5] * len(moves), 100) == "a"
