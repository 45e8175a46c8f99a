"""Steps a second in each game's PettingZoo environment, beside PettingZoo's own Texas Hold'em.

    python -m tests.benchmarks.rl [--rounds 15] [--seconds 0.2] [--seats 2]      (needs the `bench` extra)

Both sides run the same loop of `agent_iter`, `last` and `step`, with a random legal action. Resets are timed too,
and so are the empty steps that end a match, but only moves are counted. The sides take turns, each figure is the
median of its rounds in CPU time, and each ratio is the median of the rounds' own ratios.

`bare` has no wrappers on either side, and `wrapped` has on both the three that Hold'em comes in.
`as_shipped` is each side as its users get it: ours has no wrappers, and checks actions and resets itself.
"""

import argparse
import json
from random import Random
from statistics import median
from time import process_time

import pettingzoo
from pettingzoo.utils import wrappers

import virage_rl
from virage_engine.registry import GAME_IDS

YARDSTICK = "texas_holdem"
COMPARISONS = {"bare": ("bare", "bare"), "wrapped": ("wrapped", "wrapped"), "as_shipped": ("bare", "wrapped")}


def texas_holdem(seats):
    return pettingzoo.make("aec", "classic/texas_holdem-v4", num_players=seats)


def wrapped(env):
    env = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


def steps_a_second(env, random, seconds):
    steps, start = 0, process_time()
    while (spent := process_time() - start) < seconds:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(random.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.2)
    parser.add_argument("--seats", type=int, default=2, choices=(2, 3, 4))
    arguments = parser.parse_args()
    envs = {
        (YARDSTICK, "bare"): texas_holdem(arguments.seats).unwrapped,
        (YARDSTICK, "wrapped"): texas_holdem(arguments.seats),
    }
    for game in GAME_IDS:
        envs[game, "bare"] = virage_rl.env(game, arguments.seats)
        envs[game, "wrapped"] = wrapped(virage_rl.env(game, arguments.seats))
    for env in envs.values():
        env.reset(seed=0)  # Only once: Hold'em builds itself anew for each seed.
    random, rates = Random(0), {side: [] for side in envs}
    for _ in range(arguments.rounds):
        for side, env in envs.items():
            rates[side].append(steps_a_second(env, random, arguments.seconds))
    figures = {name: {"steps_per_second": {}} for name, _ in envs}
    for (name, wrapping), rounds in rates.items():
        figures[name]["steps_per_second"][wrapping] = round(median(rounds))
    for game in GAME_IDS:
        figures[game]["to_texas_holdem"] = {
            name: round(
                median(a / b for a, b in zip(rates[game, ours], rates[YARDSTICK, theirs], strict=True)), 2
            )
            for name, (ours, theirs) in COMPARISONS.items()
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
