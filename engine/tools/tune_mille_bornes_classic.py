"""Tune the expert's rules of thumb in classic Mille Bornes, and rewrite `bots/style.json`.

    python engine/tools/tune_mille_bornes_classic.py [STEPS]

It starts from the numbers in that file. Each step nudges some of them up and down, plays the same deals both ways
against standard bots, and moves towards the side that scored more (SPSA). The result is the mean of the steps.
"""

import json
import sys
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from virage_engine.mille_bornes_classic import bots
from virage_engine.mille_bornes_classic.bots.playout import Drivers, play_on
from virage_engine.mille_bornes_classic.bots.standard import Driver
from virage_engine.mille_bornes_classic.bots.style import Style, tuned
from virage_engine.mille_bornes_classic.bots.veteran import Veteran
from virage_engine.mille_bornes_classic.match import score_of
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_classic.race import deal
from virage_engine.mille_bornes_classic.state import Match
from virage_engine.mille_bornes_classic.tables import deck_for
from virage_engine.rng import Rng, seed_from

SEATS = (2, 4, 2, 4, 3, 6)
NUDGE = 0.4
"""Of each number's size at the start."""
NUDGED_SHARE = 0.3
RATE = 6e-6
"""How much of a nudge is kept, for each point that it gained."""
FAR_FROM_THE_END = Options(target_points=10_000)


def lead(style: Style, seats: int, deal_number: int) -> float:
    """The points by which a veteran's side beats the mean of its standard rivals, in one hand."""
    deck, random = deck_for(seats), Random(deal_number)
    random.shuffle(deck)
    race = deal(deck, seats, random.randrange(seats), [])
    match = Match(FAR_FROM_THE_END, Rng(seed_from("unused")), race, 1, race.turn, ((),) * len(race.cars))
    drivers: Drivers = [partial(Veteran, style=style), *[Driver] * (len(race.cars) - 1)]
    play_on(match, drivers)
    ours, *theirs = (score.points for score in score_of(race, match.totals))
    return ours - fmean(theirs)


def moved(style: Style, nudges: dict[str, float], share: float) -> Style:
    return replace(style, **{name: getattr(style, name) + share * nudge for name, nudge in nudges.items()})


def main(steps: int) -> None:
    style, random = tuned(), Random(0)
    sizes = {name: NUDGE * abs(value) for name, value in asdict(style).items()}
    mean = dict.fromkeys(sizes, 0.0)
    for step in range(steps):
        nudges = {
            name: random.choice((-size, size))
            for name, size in sizes.items()
            if random.random() < NUDGED_SHARE
        }
        seats = SEATS[step % len(SEATS)]
        gain = lead(moved(style, nudges, 1), seats, step) - lead(moved(style, nudges, -1), seats, step)
        style = moved(style, nudges, RATE * gain)
        for name in mean:
            mean[name] += getattr(style, name) / steps
    text = json.dumps({name: float(f"{value:.2g}") for name, value in mean.items()}, indent=2) + "\n"
    Path(bots.__file__).with_name("style.json").write_text(text)
    print(text)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30_000)
