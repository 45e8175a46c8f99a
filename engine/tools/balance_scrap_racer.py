"""Scrap Racer's balance: each racer's wins, against a fair share, in races between four standard bots.

python engine/tools/balance_scrap_racer.py [RACES]
"""

import sys
from collections import Counter

from virage_engine.arena import wilson
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.bots.standard import decide
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options

SEATS = 4


def main(races: int) -> None:
    starts: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    by_order: Counter[int] = Counter()
    rounds = moves = 0
    for number in range(races):
        race, _ = GAME.start(Setup(SEATS, Options(), seed_from(f"balance {number}")))
        while race.moves:
            GAME.apply(race, decide(race))
            moves += 1
        winner = next(racer for racer in race.racers if GAME.standings(race)[racer.seat] == 1)
        starts.update(racer.name for racer in race.racers)
        wins[winner.name] += 1
        by_order[winner.index] += 1
        rounds += race.turn.round
    print("| Racer | Races | Wins | Share of fair | 95% interval |\n|---|---|---|---|---|")
    for name in sorted(starts, key=lambda name: -wins[name] / starts[name]):
        rate = wins[name] / starts[name]
        low, high = (SEATS * bound for bound in wilson(rate, starts[name]))
        print(f"| `{name}` | {starts[name]} | {wins[name]} | {SEATS * rate:.2f} | {low:.2f} to {high:.2f} |")
    print("By turn order:", ", ".join(f"{SEATS * by_order[index] / races:.2f}" for index in range(SEATS)))
    print(f"A race averages {rounds / races:.1f} rounds and {moves / races:.0f} moves.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4000)
