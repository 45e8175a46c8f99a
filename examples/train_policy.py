"""Train a policy for Mille Bornes by playing against `random`, with NumPy alone.

    python examples/train_policy.py [--matches 3000] [--seed 0]

It needs the `rl` extra. The policy is a softmax over the legal actions, and it learns by REINFORCE: after each
batch of matches, the actions of those that went better than expected become more likely. The only feedback is
the environment's reward, 1 for a win and -1 for a loss.
"""

import argparse
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

import virage_rl

GAME = "mille-bornes"
WEIGHTS = Path("policy.npy")
BATCH = 20
LEARNING_RATE = 0.1
TEST_SEEDS_FROM = 1_000_000
TEST_MATCHES = 1000


class Trained(virage_rl.PolicyBot):
    """The saved policy as a bot: virage-bot arena mille-bornes examples.train_policy:Trained rookie"""

    game = GAME

    def __init__(self, weights: np.ndarray | None = None) -> None:
        self.weights = np.load(WEIGHTS) if weights is None else weights

    def act(self, observation: np.ndarray, mask: np.ndarray, random: Random) -> int:
        """The likeliest action. Equals are drawn by lot, so a policy that has learned nothing plays at random."""
        expected = chances(self.weights, observation, mask)
        return random.choice(np.flatnonzero(expected == expected.max()).tolist())


def chances(weights: np.ndarray, observation: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Of each action. One that the mask rules out has none."""
    scores = np.where(mask, weights @ observation, -np.inf)
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def play(
    env: virage_rl.GymnasiumEnv, weights: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, float]:
    """One match. Returns the direction in which the weights make its actions more likely, and its reward."""
    observation, info = env.reset()
    observations, surprises, over = [], [], False
    while not over:
        expected = chances(weights, observation, info["action_mask"])
        chosen = rng.multinomial(1, expected)
        observations.append(observation)
        surprises.append(chosen - expected)
        observation, reward, over, _, info = env.step(chosen.argmax())
    return np.array(surprises).T @ np.array(observations), reward


def train(matches: int, seed: int) -> np.ndarray:
    env, rng = virage_rl.gym_env(GAME, opponent="random"), np.random.default_rng(seed)
    env.reset(seed=seed)
    weights = np.zeros((env.action_space.n, *env.observation_space.shape))
    squares = np.zeros_like(weights)
    for batch in range(1, matches // BATCH + 1):
        directions, rewards = map(
            np.array, zip(*(play(env, weights, rng) for _ in range(BATCH)), strict=True)
        )
        gradient = np.tensordot(rewards - rewards.mean(), directions, axes=1) / BATCH
        # AdaGrad: a weight that is seldom used takes larger steps.
        squares += gradient**2
        weights += LEARNING_RATE * gradient / (np.sqrt(squares) + 1e-3)
        if batch % 20 == 0:
            print(f"{batch * BATCH} matches: won {np.mean(rewards > 0):.0%} of the last {BATCH}")
    return weights


def win_rate(weights: np.ndarray, matches: int) -> float:
    """Against `random`, on deals that training never saw. A tie is not a win."""
    env, bot, wins = virage_rl.gym_env(GAME, opponent="random"), Trained(weights), 0
    for seed in range(TEST_SEEDS_FROM, TEST_SEEDS_FROM + matches):
        (observation, info), random, over = env.reset(seed=seed), Random(seed), False
        while not over:
            observation, reward, over, _, info = env.step(bot.act(observation, info["action_mask"], random))
        wins += reward > 0
    return wins / matches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=3000, help="to train on")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    weights = train(arguments.matches, arguments.seed)
    np.save(WEIGHTS, weights)
    print(f"Saved {WEIGHTS} after {process_time():.0f} s of CPU time.")
    rate = win_rate(weights, TEST_MATCHES)
    print(f"It wins {rate:.1%} of {TEST_MATCHES} new matches against random.")


if __name__ == "__main__":
    main()
