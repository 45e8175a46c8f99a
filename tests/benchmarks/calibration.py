"""Whether the analysis's chances come true: of the positions rated 70%, are about 70% won?

    python -m tests.benchmarks.calibration [GAME...] [--matches 1500] [--positions 2]

Standard bots play at tables of two to four. Each position is rated as the analysis of that match would rate it.
"""

import argparse
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import fmean

from virage_engine.analysis import chances
from virage_engine.arena import enter, play
from virage_engine.game import Setup
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import seed_from
from virage_engine.seating import sides_of

TABLES = (2, 3, 4)


def forecasts(game, matches, positions):
    """For each side at a few positions of each match: the match, its chance, and its share of the win."""
    for match in range(matches):
        seats = TABLES[match % len(TABLES)]
        setup = Setup(seats, game.types.options(), seed_from(f"calibration {match}"))
        states = [game.copy(state) for _, state in play(game, setup, [enter(game, "standard")] * seats)]
        winners, sides = game.result(states.pop()).winners, sides_of(game, seats)
        winning = [side for side in sides if side[0] in winners]
        for state in Random(match).sample(states, positions):
            rated = chances(game, state, len(states) + 1)
            for side in sides:
                yield match, rated[side[0]].value, (side in winning) / len(winning)


def row(band, cases):
    """The margin counts matches as independent, and the positions within one as not."""
    rated, won = fmean(chance for _, chance, _ in cases), fmean(win for _, _, win in cases)
    by_match = defaultdict(float)
    for match, _, win in cases:
        by_match[match] += win - won
    margin = 1.96 * sqrt(sum(total**2 for total in by_match.values())) / len(cases)
    low, high = max(0, 10 * band - 5), min(10 * band + 5, 100)
    return f"| {low} to {high}% | {len(cases):,} | {rated:.1%} | {won:.1%} ± {100 * margin:.1f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", default=GAME_IDS)
    parser.add_argument("--matches", type=int, default=1500)
    parser.add_argument("--positions", type=int, default=2)
    arguments = parser.parse_args()
    for game in map(get_game, arguments.games):
        bands = defaultdict(list)
        for case in forecasts(game, arguments.matches, arguments.positions):
            bands[round(case[1] * 10)].append(case)
        print(f"{game.name}\n\n| Rated | Cases | Mean rating | Won |\n|---|---|---|---|")
        print(*(row(band, bands[band]) for band in sorted(bands)), sep="\n", end="\n\n", flush=True)


if __name__ == "__main__":
    main()
