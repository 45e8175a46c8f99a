"""Scrap Racer's balance: each racer's wins, against a fair share, in races between standard bots.

python engine/tools/balance_scrap_racer.py [RACES] [--seats N]
"""

import argparse
from collections import Counter

from virage_engine.arena import wilson
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.bots.standard import decide
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options

MOST_RACES = 1_000_000
SEATS = range(3, 9)
"""Two seats are left out: each drives two racers, so no one racer wins."""


def report(races: int, seats: int) -> None:
    starts: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    by_order: Counter[int] = Counter()
    rounds = moves = 0
    for number in range(races):
        race, _ = GAME.start(Setup(seats, Options(), seed_from(f"balance {number}")))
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
        low, high = (seats * bound for bound in wilson(rate, starts[name]))
        print(f"| `{name}` | {starts[name]} | {wins[name]} | {seats * rate:.2f} | {low:.2f} to {high:.2f} |")
    print("By turn order:", ", ".join(f"{seats * by_order[index] / races:.2f}" for index in range(seats)))
    print(f"A race averages {rounds / races:.1f} rounds and {moves / races:.0f} moves.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure each racer's share of the wins.")
    parser.add_argument("races", nargs="?", type=int, default=4000, help="default: 4000")
    parser.add_argument("--seats", type=int, choices=SEATS, default=4, help="default: 4")
    asked = parser.parse_args()
    if not 1 <= asked.races <= MOST_RACES:
        parser.error(f"races must be from 1 to {MOST_RACES}")
    report(asked.races, asked.seats)


if __name__ == "__main__":
    main()
