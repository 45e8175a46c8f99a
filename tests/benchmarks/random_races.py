"""Random races of Scrap Racer, through every number of seats and every mix of options, to see that all end.

python -m tests.benchmarks.random_races [RACES]
"""

import json
import sys
from itertools import cycle, islice, product
from random import Random

from tests.engine.scrap_racer.kit import BOARDS
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options

MOST_MOVES = 20_000
MIXES = list(product(BOARDS, range(1, 6), range(GAME.min_seats, GAME.max_seats + 1)))


def main(races):
    random, ended, lengths = Random(0), 0, []
    for number, (board, laps, seats) in enumerate(islice(cycle(MIXES), races)):
        race, _ = GAME.start(Setup(seats, Options(*board, laps=laps), seed_from(f"random race {number}")))
        moves = 0
        while race.moves and moves < MOST_MOVES:
            GAME.apply(race, random.choice(race.moves))
            moves += 1
        ended += GAME.result(race) is not None
        lengths.append(moves)
    print(
        json.dumps(
            {"races": races, "ended": ended, "mixes": min(races, len(MIXES)), "most_moves": max(lengths)}
        )
    )
    return ended == races


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000))
