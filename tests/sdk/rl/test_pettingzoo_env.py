import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import virage_rl
from tests.sdk.rl.tables import SHORT, TABLES, any_legal
from virage_engine.game import Setup, SetupError
from virage_engine.registry import UnknownGameError, get_game


def endings(env):
    """Each agent's reward and `info`, once the match is over."""
    found = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        assert (terminated, truncated) == (True, False)
        found[agent] = reward, info
        env.step(None)
    return [found[agent] for agent in env.possible_agents]


def first_observations(env, seed):
    env.reset(seed=seed)
    seen = [env.last()[0]["observation"].tolist()]
    env.reset()
    return [*seen, env.last()[0]["observation"].tolist()]


@pytest.mark.parametrize(("game_id", "seats"), TABLES)
def test_it_plays_the_engines_match_and_rewards_each_side(game_id, seats):
    game, env, random = get_game(game_id), virage_rl.env(game_id, seats, options=SHORT[game_id]), Random(0)
    state, _ = game.start(Setup(seats, SHORT[game_id], 42))
    env.reset(seed=42)
    while (seat := game.to_act(state)) is not None:
        observation, reward, terminated, _, info = env.last()
        view = game.view(state, seat)
        legal = env.encoding.actions(view, game.legal_moves(state))
        assert (env.agent_selection, reward, terminated, info) == (f"player_{seat}", 0, False, {})
        assert np.array_equal(observation["observation"], env.encoding.observe(view))
        assert observation["action_mask"].nonzero()[0].tolist() == sorted(legal)
        action = any_legal(observation["action_mask"], random)
        game.apply(state, legal[action])
        env.step(action)
    result = game.result(state)
    assert len({game.teams(seats)[seat] for seat in result.winners}) == 1
    for seat, (reward, info) in enumerate(endings(env)):
        assert reward == (1 if seat in result.winners else -1)
        assert (info["place"], info["reason"]) == (result.places[seat], result.reason)
        assert info.get("score") == (result.scores and result.scores[seat])


def test_a_shared_first_place_is_worth_nothing():
    env = virage_rl.env("mille-bornes")
    env.reset(seed=0)
    discards = np.array([name.startswith("discard") for name in env.encoding.action_names])
    while not env.last()[2]:
        env.step((env.last()[0]["action_mask"] * discards).argmax())
    assert endings(env) == [(0, {"reason": "shoe_exhausted", "place": 1})] * 2


def test_an_agent_that_is_not_to_act_sees_its_own_view_and_an_empty_mask():
    game, env = get_game("mille-bornes"), virage_rl.env("mille-bornes", options={"first_seat": 0})
    env.reset(seed=1)
    state, _ = game.start(Setup(2, {"first_seat": 0}, 1))
    seen = env.observe("player_1")
    assert np.array_equal(seen["observation"], env.encoding.observe(game.view(state, 1)))
    assert not seen["action_mask"].any()


def test_a_masked_action_loses_the_match_for_its_side_and_says_so_once(caplog):
    env = virage_rl.env("mille-bornes-classic", 4, options={"first_seat": 1})
    detail = "Seat 1 chose accept, which its action mask rules out, and so lost the match."
    for seed in range(2):
        env.reset(seed=seed)
        env.step(env.encoding.action_names.index("accept"))
        assert env.render().endswith(detail)
        info = {"reason": "illegal_action", "detail": detail}
        assert endings(env) == [(0, info), (-1, info)] * 2
    assert [message.startswith(detail) for message in caplog.messages] == [True]


@pytest.mark.parametrize("action", [-1, 33, None, 0.0, "roll", np.array([0, 1])])
def test_what_is_no_action_is_refused_and_the_match_goes_on(action):
    env = virage_rl.env("scrap-racer")
    env.reset(seed=0)
    before = env.render()
    with pytest.raises(ValueError, match="action: expected a whole number from 0 to 32, got "):
        env.step(action)
    assert env.render() == before


def test_a_seed_decides_this_match_and_the_next():
    env = virage_rl.env("mille-bornes")
    first, second = first_observations(env, 0)
    assert first != second
    assert first_observations(env, np.int64(0)) == [first, second] != first_observations(env, 1)


def test_a_pickled_environment_goes_on_alone():
    env = virage_rl.env("scrap-racer")
    env.reset(seed=0)
    before, twin = env.render(), pickle.loads(pickle.dumps(env))
    twin.step(0)
    assert env.render() == before != twin.render()
    env.step(0)
    assert env.render() == twin.render()


def test_it_asks_for_a_reset_before_a_match_and_after_one():
    env = virage_rl.env("mille-bornes")
    for call in (env.last, env.agent_iter, env.render, lambda: env.step(0)):
        with pytest.raises(ResetNeeded, match="no match yet"):
            call()
    env.reset(seed=0)
    env.step(env.encoding.action_names.index("accept"))
    endings(env)
    with pytest.raises(ResetNeeded, match="is over"):
        env.step(None)


def test_in_the_human_mode_each_position_is_printed(capsys):
    env, quiet = (virage_rl.env("scrap-racer", render_mode=mode) for mode in ("human", "ansi"))
    texts = []
    for call in (lambda env: env.reset(seed=0), lambda env: env.step(0)):
        call(env)
        call(quiet)
        texts.append(quiet.render())
    assert capsys.readouterr().out.strip().split("\n\n") == texts
    assert texts[0].endswith("to act: 0 roll")


@pytest.mark.parametrize("make", [virage_rl.env, virage_rl.gym_env])
def test_bad_settings_are_refused_as_it_is_made(make):
    with pytest.raises(UnknownGameError, match="no environment for 'chess': choose from mille-bornes, "):
        make("chess")
    with pytest.raises(SetupError, match="seats: expected 2, 3, 4 or 6, got 5"):
        make("mille-bornes-classic", seats=5)
    with pytest.raises(SetupError, match="laps: expected 1 to 5, got 9"):
        make("scrap-racer", options={"laps": 9})
    with pytest.raises(SetupError, match=r"laps: give the game's options to env\(\)"):
        make("scrap-racer").reset(options={"laps": 1})


def test_an_unknown_render_mode_is_refused():
    with pytest.raises(ValueError, match="render_mode: expected 'ansi', 'human' or None, got 'rgb_array'"):
        virage_rl.env("mille-bornes", render_mode="rgb_array")


@pytest.mark.parametrize("missing", ["gymnasium", "pettingzoo"])
def test_without_the_extra_the_import_says_how_to_get_it(missing):
    code = f"import sys; sys.modules[{missing!r}] = None; import virage_rl"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.splitlines()[
        -1
    ]
    assert f"needs the rl extra, and {missing} is missing" in error
    assert 'pip install "./client/sdk[rl]"' in error
