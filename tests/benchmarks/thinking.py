"""How long each expert thinks, in CPU time, over whole matches of four: python -m tests.benchmarks.thinking"""

import json
from statistics import fmean, quantiles
from time import process_time

from virage_engine.arena import Entrant, enter, play
from virage_engine.game import Setup
from virage_engine.registry import all_games
from virage_engine.rng import seed_from

MATCHES = 20


class Timed:
    def __init__(self, bot):
        self.bot, self.ms = bot, []

    def choose(self, view, moves, events, random):
        began = process_time()
        move = self.bot.choose(view, moves, events, random)
        if len(moves) > 1:
            self.ms.append(1000 * (process_time() - began))
        return move


def figures(game):
    expert = Timed(game.levels["expert"].bot)
    seated = [Entrant("expert", expert), *[enter(game, "standard")] * 3]
    for match in range(MATCHES):
        list(play(game, Setup(len(seated), game.types.options(), seed_from(f"thinking {match}")), seated))
    cuts = quantiles(expert.ms, n=100)
    times = {"mean": fmean(expert.ms), "p50": cuts[49], "p90": cuts[89], "p99": cuts[98]}
    return {"decisions": len(expert.ms)} | {f"{name}_ms": round(ms) for name, ms in times.items()}


if __name__ == "__main__":
    print(json.dumps({game.id: figures(game) for game in all_games()}))
