from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import virage_rl
from tests.sdk.rl.tables import SHORT, any_legal
from virage_engine.arena import ArenaError
from virage_engine.game import SeatError, Setup
from virage_engine.registry import GAME_IDS, get_game


class Spy:
    """Plays at random, and notes what it was given."""

    def __init__(self):
        self.seats, self.events = set(), ()

    def choose(self, view, moves, events, random):
        self.seats.add(view.seat)
        self.events = events
        return random.choice(moves)


def play(env, seed):
    """At random. Returns every observation, and the last reward and `info`."""
    (observation, info), random, seen, over = env.reset(seed=seed), Random(0), [], False
    while not over:
        assert np.array_equal(env.action_masks(), info["action_mask"])
        seen.append(observation.tolist())
        observation, reward, over, truncated, info = env.step(any_legal(info["action_mask"], random))
        assert not truncated
        assert over or (reward, list(info)) == (0, ["action_mask"])
    assert not info.pop("action_mask").any()
    return seen, reward, info


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("opponent", ["random", "rookie", "standard"])
def test_a_seed_repeats_a_whole_match_whose_reward_agrees_with_the_place(game, opponent):
    env = virage_rl.gym_env(game, opponent=opponent, seats=3, options=SHORT[game])
    seen, reward, info = play(env, 7)
    assert reward == (1 if info["place"] == 1 else -1)
    assert play(env, np.int64(7)) == (seen, reward, info)


def test_a_bot_that_searches_can_be_the_opponent():
    env = virage_rl.gym_env("mille-bornes", "expert")
    _, info = env.reset(seed=0)
    for _ in range(5):
        _, _, over, _, info = env.step(info["action_mask"].argmax())
    assert not over


def test_a_seed_deals_what_it_does_in_the_engine():
    game, env = get_game("mille-bornes"), virage_rl.gym_env("mille-bornes", seat=1, options={"first_seat": 1})
    state, _ = game.start(Setup(2, {"first_seat": 1}, 42))
    assert np.array_equal(env.reset(seed=42)[0], env.encoding.observe(game.view(state, 1)))


def test_your_seat_is_drawn_for_each_match_unless_you_name_it():
    for seat, expected in [(None, {0, 1, 2}), (2, {2})]:
        env, taken = virage_rl.gym_env("mille-bornes", seats=3, seat=seat), set()
        for seed in range(20):
            env.reset(seed=seed)
            taken.add(env.seat)
        assert taken == expected


def test_your_partner_and_your_opponents_are_different_bots_and_get_the_events():
    opponent, partner = Spy(), Spy()
    options = SHORT["mille-bornes-classic"]
    play(
        virage_rl.gym_env(
            "mille-bornes-classic", opponent, seats=6, seat=1, partner=partner, options=options
        ),
        0,
    )
    assert (opponent.seats, partner.seats) == ({0, 2, 3, 5}, {4})
    assert opponent.events[0].type == "dealt"


def test_a_masked_action_loses_the_match_which_then_needs_a_reset():
    env = virage_rl.gym_env("mille-bornes")
    with pytest.raises(ResetNeeded, match="no match yet"):
        env.step(0)
    _, info = env.reset(seed=0)
    observation, reward, over, truncated, info = env.step(info["action_mask"].argmin())
    assert (reward, over, truncated, info["reason"]) == (-1, True, False, "illegal_action")
    assert observation in env.observation_space
    with pytest.raises(ResetNeeded, match="is over"):
        env.step(0)


def test_a_bad_bot_or_seat_is_refused_as_it_is_made():
    with pytest.raises(ArenaError, match="There is no bot 'champion': choose from random, rookie"):
        virage_rl.gym_env("mille-bornes", "champion")
    with pytest.raises(TypeError, match="an instance with a method choose"):
        virage_rl.gym_env("mille-bornes", Spy)
    with pytest.raises(SeatError, match="seat: expected 0 to 1, or None to draw one, got 2"):
        virage_rl.gym_env("mille-bornes", seat=2)
