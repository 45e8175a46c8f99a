"""How many turns a lone racer, with no ability and no boost, needs to finish from each place of a track.

It is worked out for each track by value iteration, so it knows what Stop, the mud and the line really cost.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.bots.dice import FACES, DiceTree
from virage_engine.scrap_racer.bots.worth import TURN
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.cards import CRASH_DECKS
from virage_engine.scrap_racer.chain import MUD
from virage_engine.scrap_racer.components import Section, Who
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.setup import start
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.track import GRID, HOME, LAP, SEGMENT, Track, roads
from virage_engine.scrap_racer.travel import Leg, stops, trace_push

SOLVED_LAPS = 2
"""Further from the finish, each lap is like the next."""
SWEEPS = 2
MOST_DICE = 4

Pace: TypeAlias = tuple[list[float], list[float]]
"""Turns by distance: on the main track, and in the detour."""


@dataclass(frozen=True, slots=True)
class _Ways:
    """Where a turn from one place can end."""

    drives: list[list[Leg]]
    """The choices for each total."""
    crashes: list[list[tuple[float, Leg]]]
    """For each deck, each card's chance and where it leads."""
    slides: list[Leg]
    """Where the mud sends a racer that lands here."""


@lru_cache(maxsize=512)
def turns_to_finish(track: Track, laps: int) -> Pace:
    if laps <= SOLVED_LAPS:
        return _Solver(track, laps).solve()
    main, detour = turns_to_finish(track, laps - 1)
    # The grid shields the first few spaces from crash cards, so the laps are spliced beyond them.
    splice = 2 * SEGMENT
    lap = main[splice] - main[splice + LAP]
    return (
        [turns + lap for turns in main[: LAP + splice]] + main[splice:],
        [turns + lap for turns in detour[: LAP + splice]] + detour[splice:],
    )


class _Solver:
    def __init__(self, track: Track, laps: int) -> None:
        race, _ = start(Setup(3, Options(laps=laps), seed_from("an empty track")))
        race.track = track
        self.ways = {place: _ways_from(race, *place) for place in _places(track, laps)}
        guess = [1 + (laps * LAP - distance) / TURN for distance in range(laps * LAP + 1)]
        self.turns = (guess, guess.copy())

    def solve(self) -> Pace:
        for _ in range(SWEEPS):
            for (distance, spot), ways in self.ways.items():
                change = self._best_turn(ways) - self.turns[spot > LAP][distance]
                self.turns[spot > LAP][distance] += change
                if spot <= LAP:
                    # The places behind are wrong by about as much. Mending them now saves many sweeps.
                    for lane in self.turns:
                        lane[:distance] = [turns + change for turns in lane[:distance]]
        return self.turns

    def _best_turn(self, ways: _Ways) -> float:
        drives = [min(map(self._landing, legs)) for legs in ways.drives]
        crashes = [sum([chance * self._landing(leg) for chance, leg in deck]) for deck in ways.crashes]
        tree = DiceTree(lambda total, _, __: -drives[total], lambda double, _: -crashes[(double - 1) // 2])
        return 1 - tree.roll(0, (), MOST_DICE - 1)

    def _landing(self, leg: Leg) -> float:
        path, spot, distance, _ = leg
        if path and spot < HOME and (slides := self.ways[distance, spot].slides):
            return sum(map(self._resting, slides)) / len(slides)
        return self._resting(leg)

    def _resting(self, leg: Leg) -> float:
        _, spot, distance, _ = leg
        return 0.0 if spot >= HOME else self.turns[spot > LAP][distance]


def _places(track: Track, laps: int) -> list[tuple[int, int]]:
    """Every distance and spot short of the finish, the furthest first."""
    ahead, into_pit, _ = roads(track.fork)
    places = set()
    for road in (ahead, into_pit):
        distance, spot = 0, GRID
        while distance <= laps * LAP:
            places.add((distance, spot))
            spot, gain = road[spot]
            distance += gain
    return sorted(places, reverse=True)


def _ways_from(race: Race, distance: int, spot: int) -> _Ways:
    racer = race.racers[0]
    racer.distance, racer.spot, racer.abilities = distance, spot, ()
    drives = [
        [leg for _, leg in stops(race, racer, total, 0)] for total in range(sum(FACES[-MOST_DICE:]) + 1)
    ]
    crashes = []
    for deck in CRASH_DECKS:
        cards = todays_box().stock.decks[deck]
        size = sum(card.copies for card in cards)
        crashes.append(
            [
                (card.copies / size, trace_push(race, racer, card.steps * (card.who is Who.YOU)))
                for card in cards
            ]
        )
    slides = []
    if race.track.section_at(spot) is Section.MUD:
        count, way = MUD[(spot - 1) % SEGMENT]
        slides = [trace_push(race, racer, way * sum(dice)) for dice in product(FACES, repeat=count)]
    return _Ways(drives, crashes, slides)
