"""How many turns a lone racer, with no ability and no boost, needs to finish from each place of a track.

It is worked out for each track by value iteration, so it knows what Stop, the mud and the line really cost.
"""

from functools import lru_cache
from itertools import product

from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.bots.dice import FACES, DiceTree
from virage_engine.scrap_racer.bots.worth import TURN
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.cards import crash_deck
from virage_engine.scrap_racer.chain import MUD
from virage_engine.scrap_racer.components import Section, Who
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.setup import start
from virage_engine.scrap_racer.track import GRID, HOME, LAP, SEGMENT, Track, roads
from virage_engine.scrap_racer.travel import Leg, stops, trace_push

SWEEPS = 2
"""Each sweep runs from the finish back, so only moves backwards rest on the sweep before."""
MOST_DICE = 4


@lru_cache(maxsize=256)
def turns_to_finish(track: Track, laps: int) -> tuple[list[float], list[float]]:
    """By distance: on the main track, and in the detour."""
    return _Solver(track, laps).solve()


class _Solver:
    def __init__(self, track: Track, laps: int) -> None:
        self.race, _ = start(Setup(3, Options(laps=laps), seed_from("an empty track")))
        self.race.track = track
        self.racer = self.race.racers[0]
        self.racer.abilities = ()
        guess = [1 + (laps * LAP - distance) / TURN for distance in range(laps * LAP + 1)]
        self.turns = (guess, guess.copy())
        self.slides: dict[int, float] = {}

    def solve(self) -> tuple[list[float], list[float]]:
        places = self._places()
        for _ in range(SWEEPS):
            for distance, spot in places:
                self.turns[spot > LAP][distance] = self._turn_from(spot, distance)
        return self.turns

    def _places(self) -> list[tuple[int, int]]:
        """Every distance and spot short of the finish, the furthest first."""
        ways, finish = roads(self.race.track.fork), self.race.laps * LAP
        places = set()
        for road in (ways.ahead, ways.into_pit):
            distance, spot = 0, GRID
            while distance <= finish:
                places.add((distance, spot))
                spot, gain = road[spot]
                distance += gain
        return sorted(places, reverse=True)

    def _turn_from(self, spot: int, distance: int) -> float:
        race, racer = self.race, self.racer
        racer.spot, racer.distance = spot, distance
        if race.track.section_at(spot) is Section.MUD:
            count, way = MUD[(spot - 1) % SEGMENT]
            ends = [trace_push(race, racer, way * sum(dice)) for dice in product(FACES, repeat=count)]
            self.slides[distance] = sum(map(self._resting, ends)) / len(ends)
        longest = sum(FACES[-MOST_DICE:])
        drives = [
            min([self._landing(leg) for _, leg in stops(race, racer, total, 0)])
            for total in range(longest + 1)
        ]
        crashes = [self._crash(double) for double in FACES[::2]]
        tree = DiceTree(lambda total, _, __: -drives[total], lambda double, _: -crashes[(double - 1) // 2])
        return 1 - tree.roll(0, (), MOST_DICE - 1)

    def _crash(self, double: int) -> float:
        cards = todays_box().stock.decks[crash_deck(double, soften=False)]
        ends = [trace_push(self.race, self.racer, card.steps if card.who is Who.YOU else 0) for card in cards]
        total = sum(card.copies * self._landing(leg) for card, leg in zip(cards, ends, strict=True))
        return total / sum(card.copies for card in cards)

    def _landing(self, leg: Leg) -> float:
        path, spot, distance, _ = leg
        return (
            self.slides[distance] if path and spot <= LAP and distance in self.slides else self._resting(leg)
        )

    def _resting(self, leg: Leg) -> float:
        _, spot, distance, _ = leg
        return 0.0 if spot >= HOME else self.turns[spot > LAP][distance]
