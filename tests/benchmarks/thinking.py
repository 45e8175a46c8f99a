"""How long each expert thinks, in CPU time, over whole matches of four.

    python -m tests.benchmarks.thinking [GAME...] [--matches 20]

For a game of several rounds it also compares a move in the tenth round with one in the first. That is timed as
offline play does it, with the question written and read back, so it includes whatever the past costs.
"""

import argparse
import json
from dataclasses import replace
from itertools import count
from random import Random
from statistics import fmean, quantiles
from time import process_time

from virage_client.device.bot_search import encode_search, run_search
from virage_engine.arena import enter, play
from virage_engine.game import Setup, needs_events
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import seed_from

SEATS = 4
LATE_ROUND = 10
LONG_MATCHES = {"mille-bornes-classic": {"target_points": 10_000}}
"""Options with which rookies, who score slowly, often reach the late round."""


class Timed:
    def __init__(self, bot):
        self.bot, self.ms = bot, []

    def choose(self, view, moves, events, random):
        began = process_time()
        move = self.bot.choose(view, moves, events, random)
        if len(moves) > 1:
            self.ms.append(1000 * (process_time() - began))
        return move


def thinking(game, matches):
    expert = enter(game, "expert")
    timed = Timed(expert.bot)
    seated = [replace(expert, bot=timed), *[enter(game, "standard")] * (SEATS - 1)]
    for match in range(matches):
        list(play(game, Setup(SEATS, game.types.options(), seed_from(f"thinking {match}")), seated))
    cuts = quantiles(timed.ms, n=100)
    times = {"mean": fmean(timed.ms), "p50": cuts[49], "p90": cuts[89], "p99": cuts[98]}
    return {"decisions": len(timed.ms)} | {f"{name}_ms": round(ms, 1) for name, ms in times.items()}


def questions(game, number):
    """Seat 0's decisions in a long match between rookies, by round, each as `encode_search` takes it."""
    options = game.types.options(**LONG_MATCHES[game.id])
    state, events = game.start(Setup(SEATS, options, seed_from(f"long {number}")))
    asked, random = {1: [], LATE_ROUND: []}, Random(number)
    while (seat := game.to_act(state)) is not None:
        view, moves = game.view(state, seat), game.legal_moves(state)
        if seat == 0 and len(moves) > 1 and game.round_number(state) in asked:
            past = events.copy() if needs_events(game.levels["expert"]) else []
            asked[game.round_number(state)].append((view, moves, past, random))
        events += game.apply(state, game.levels["rookie"].bot.choose(view, moves, (), random))
    return asked


def late_against_early(game, matches):
    ms, found = {1: [], LATE_ROUND: []}, 0
    for number in count():
        asked = questions(game, number)
        if not asked[LATE_ROUND]:
            continue
        for round_number, times in ms.items():
            for question in asked[round_number]:
                began = process_time()
                run_search(encode_search(game, "expert", *question))
                times.append(1000 * (process_time() - began))
        if (found := found + 1) == matches:
            break
    first, late = fmean(ms[1]), fmean(ms[LATE_ROUND])
    return {
        "first_round_ms": round(first, 1),
        "tenth_round_ms": round(late, 1),
        "ratio": round(late / first, 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", default=GAME_IDS)
    parser.add_argument("--matches", type=int, default=20)
    arguments, figures = parser.parse_args(), {}
    for game in map(get_game, arguments.games):
        figures[game.id] = thinking(game, arguments.matches)
        if game.id in LONG_MATCHES:
            figures[game.id] |= late_against_early(game, 2 * arguments.matches)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
