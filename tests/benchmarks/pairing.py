"""The CPU time to pair each round of a competition, and how often entrants meet again.

python -m tests.benchmarks.pairing
"""

import time

from tests.api.competitions.made_up import meetings, started, with_results
from tests.support.api import SCRAP_RACER
from virage_api.domain.competitions import changes

CASES = [(entrants, size) for entrants in (12, 40, 200) for size in (2, 4, 8)]


def main():
    print("| Entrants | Table | Format | Rounds | Slowest round | Repeats |")
    print("|---|---|---|---|---|---|")
    for entrants, size in CASES:
        for form in ("swiss", "round_robin"):
            competition, slowest = started(entrants, form, size, SCRAP_RACER), 0
            while len(competition.rounds) < competition.total_rounds:
                began = time.process_time()
                competition = changes.go_on(competition, 0)
                slowest = max(slowest, time.process_time() - began)
                competition = with_results(competition)
            met = meetings(competition.rounds)
            repeats = met.total() - len(met)
            rounds = competition.total_rounds
            print(
                f"| {entrants} | {size} | {form} | {rounds} | {slowest:.2f} s | {repeats} of {met.total()} |"
            )


if __name__ == "__main__":
    main()
