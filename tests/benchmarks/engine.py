"""Random playouts a second: each game beside RLCard's Uno (Python) and OpenSpiel's Crazy Eights (C++).

    python -m tests.benchmarks.engine [--rounds 7] [--seconds 0.5]      (needs the `bench` extra)

A step lists the legal moves and applies a random one. Dealing is timed too. The sides take turns, each figure
is the median of its rounds in CPU time, and each ratio is the median of the rounds' own ratios.
"""

import argparse
import json
from random import Random
from statistics import median
from time import process_time

import pyspiel
from rlcard.games.uno.game import UnoGame

from virage_engine.game import Setup
from virage_engine.registry import all_games

SEATS = 4
YARDSTICK = "rlcard-uno"


def ours(game):
    options = game.types.options()

    def playout(random):
        state, _ = game.start(Setup(SEATS, options, random.randbytes(32).hex()))
        steps = 0
        while moves := game.legal_moves(state):
            game.apply(state, random.choice(moves))
            steps += 1
        return steps

    return playout


def uno(step):
    game = UnoGame(num_players=SEATS)
    game.np_random.seed(0)

    def playout(random):
        game.init_game()
        steps = 0
        while not game.is_over():
            step(game, random.choice(game.get_legal_actions()))
            steps += 1
        return steps

    return playout


def crazy_eights():
    game = pyspiel.load_game("crazy_eights", {"players": SEATS})

    def playout(random):
        """Each card dealt or drawn is a step of its own here, and counts."""
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
        return steps

    return playout


def steps_a_second(playout, random, seconds):
    steps, start = 0, process_time()
    while (spent := process_time() - start) < seconds:
        steps += playout(random)
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5)
    arguments = parser.parse_args()
    sides = {game.id: ours(game) for game in all_games()} | {
        YARDSTICK: uno(UnoGame.step),
        # Uno's own `step` also builds the next player's observation. This side goes round it.
        "rlcard-uno-rules-only": uno(lambda game, action: game.round.proceed_round(game.players, action)),
        "openspiel-crazy-eights": crazy_eights(),
    }
    random, rates = Random(0), {name: [] for name in sides}
    for _ in range(arguments.rounds):
        for name, playout in sides.items():
            rates[name].append(steps_a_second(playout, random, arguments.seconds))
    figures = {
        name: {
            "steps_per_second": round(median(rounds)),
            "to_rlcard": round(median(a / b for a, b in zip(rounds, rates[YARDSTICK], strict=True)), 2),
        }
        for name, rounds in rates.items()
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
