"""PettingZoo's and Gymnasium's own tests of an environment. Their warnings are failures here."""

from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import virage_rl
from tests.sdk.rl.tables import SHORT, TABLES
from virage_engine.registry import GAME_IDS

pytestmark = pytest.mark.filterwarnings(
    "error",
    # It is said of each agent once the match is over.
    "ignore:Action mask numpy array is all zeros",
)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_pettingzoos_api_test(game, seats):
    api_test(virage_rl.env(game, seats=seats, options=SHORT[game]))


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_pettingzoos_seed_test(game, seats):
    seed_test(partial(virage_rl.env, game, seats=seats), num_cycles=50)


@pytest.mark.parametrize("game", GAME_IDS)
def test_pettingzoos_render_test(game):
    render_test(partial(virage_rl.env, game))


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_gymnasiums_checker(game, seats):
    check_env(virage_rl.gym_env(game, seats=seats))


def test_gymnasium_runs_several_at_once_through_their_endings():
    envs = gymnasium.make_vec("virage_rl:Virage-v0", num_envs=3, game="mille-bornes", opponent="random")
    observations, info = envs.reset(seed=0)
    endings = 0
    for _ in range(150):
        observations, _, over, _, info = envs.step(info["action_mask"].argmax(axis=1))
        endings += over.sum()
        assert "detail" not in info
    assert observations in envs.observation_space
    assert endings >= 3
    assert not np.array_equal(observations[0], observations[1])
