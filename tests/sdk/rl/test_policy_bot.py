import json
from random import Random

import numpy as np
import pytest

import virage_rl
from examples import train_policy
from tests.sdk.commands import virage_bot
from tests.sdk.rl.tables import SHORT, any_legal
from virage_engine import arena, codec
from virage_engine.game import Setup
from virage_engine.registry import GAME_IDS, get_game

POLICY = """
from virage_rl import PolicyBot

class FirstLegal(PolicyBot):
    game = "mille-bornes"

    def act(self, observation, mask, random):
        return mask.argmax()
"""


class AnyLegal(virage_rl.PolicyBot):
    def __init__(self, game):
        self.game, self.calls = game, []

    def act(self, observation, mask, random):
        self.calls.append((observation, mask, any_legal(mask, random)))
        return np.int64(self.calls[-1][-1])


def first_turn(game_id):
    game = get_game(game_id)
    state, events = game.start(Setup(2, seed=0))
    return game.view(state, game.to_act(state)), game.legal_moves(state), events, Random(0)


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_in_the_arena_a_policy_gets_what_it_got_in_training(game_id):
    bot, env = AnyLegal(game_id), virage_rl.env(game_id, 4, options=SHORT[game_id])
    list(arena.play(get_game(game_id), Setup(4, SHORT[game_id], 3), [arena.Entrant("policy", bot)] * 4))
    env.reset(seed=3)
    for observation, mask, action in bot.calls:
        assert np.array_equal(env.last()[0]["observation"], observation)
        assert np.array_equal(env.last()[0]["action_mask"], mask)
        env.step(action)
    assert all(env.terminations.values())


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_views_and_moves_that_came_as_json_give_the_same_choices(game_id):
    game, bot = get_game(game_id), AnyLegal(game_id)
    state, _ = game.start(Setup(2, SHORT[game_id], 0))
    for number in range(60):
        view, moves = game.view(state, game.to_act(state)), game.legal_moves(state)
        sent_view, sent_moves = json.loads(json.dumps(codec.dump([view, moves])))
        read = codec.load(game.types.view, sent_view), codec.load(list[game.types.move], sent_moves)
        move = bot.choose(*read, (), Random(number))
        assert move == bot.choose(view, moves, (), Random(number))
        assert np.array_equal(bot.calls[-1][0], bot.calls[-2][0])
        game.apply(state, move)


def test_a_policy_plays_a_match_online(tmp_path, server):
    (tmp_path / "policy.py").write_text(POLICY)
    played = virage_bot(
        tmp_path, "play", "policy.py", "--server", server.url, "--game", "mille-bornes", "--against", "rookie"
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert "against rookie. Replay: " in played.stdout


def test_another_game_or_a_masked_action_is_named():
    bot = AnyLegal("scrap-racer")
    with pytest.raises(TypeError, match="AnyLegal plays scrap-racer, and this is not a view of that game"):
        bot.choose(*first_turn("mille-bornes"))
    bot.act = lambda *_: 5
    with pytest.raises(ValueError, match=r"AnyLegal chose action 5, but the mask allows only \[0\]"):
        bot.choose(*first_turn("scrap-racer"))


def test_the_example_learns_and_what_it_saves_plays_in_the_arena(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(train_policy, "TEST_MATCHES", 60)
    monkeypatch.setattr("sys.argv", ["train_policy.py", "--matches", "300"])
    train_policy.main()
    assert "of 60 new matches against random" in capsys.readouterr().out
    assert train_policy.win_rate(np.zeros_like(np.load("policy.npy")), 60) < 0.65
    game = get_game("mille-bornes")
    entrants = [arena.enter(game, name) for name in ("examples.train_policy:Trained", "random")]
    assert sum(arena.winners_of(game, entrants, None, "example", match) == [0] for match in range(60)) >= 48
