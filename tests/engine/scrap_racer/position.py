"""A position written out in a test, played with scripted dice and cards.

The track is the oval, bare unless the test lays something. Segments count from 1, so segment 3 is the curve of
spaces 7 to 9, and 4 the straight of 10 to 12. The detour leaves after space 18 and rejoins at 25.
"""

from dataclasses import dataclass, field, replace

import pytest

from virage_engine.game import IllegalMoveError, Setup
from virage_engine.rng import Rng, seed_from
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Card, Deck, Section, TrackId, Who
from virage_engine.scrap_racer.events import Moved
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.moves import (
    Crash,
    Pass,
    PlayBonus,
    Roll,
    Route,
    Stop,
    TakeAbility,
    UseBoost,
)
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.rules import start_turn
from virage_engine.scrap_racer.state import Racer
from virage_engine.scrap_racer.track import HOME, LAP, PIT, track_with

ROLL, PASS = Roll(), Pass()
STOP, STEP = Stop(Route.TRACK, False), Stop(Route.TRACK, True)
TURN_IN, TURN_IN_AND_STEP = Stop(Route.PIT, False), Stop(Route.PIT, True)
CRASH, SOFTEN = Crash(False), Crash(True)
FLIP, REROLL = UseBoost(Boost.FLIP, 0), UseBoost(Boost.REROLL, 0)
UP, DOWN = UseBoost(Boost.NUDGE, 1), UseBoost(Boost.NUDGE, -1)

PIT_DISTANCES = {"pit 1": 19, "pit 2": 20, "pit 3": 21, "pit 4": 23, "pit 5": 24}


def bonus(card):
    return PlayBonus(Bonus(card))


def take(ability):
    return TakeAbility(Ability(ability))


@dataclass(slots=True)
class Loaded(Rng):
    script: list[int] = field(default_factory=list)

    def die(self):
        assert self.script, "the rules rolled a die that the test didn't expect"
        return self.script.pop(0)


@dataclass
class Driver:
    """`at` is a total distance, or a space of the detour on the first lap, such as "pit 2"."""

    at: int | str = 0
    name: str | None = None
    """Without one, the racer has no ability."""
    also: str = ""
    boosts: str = ""
    hand: str = ""
    scrap: tuple[int, ...] = ()
    markers: int = 0
    held: bool = False


class Position:
    """Racers are in turn order. Each has its own seat, unless they are in two `teams`."""

    def __init__(self, *drivers, boosts=(), tokens=None, turn=0, laps=3, teams=False, pit=True, **sections):
        drivers = [each if isinstance(each, Driver) else Driver(each) for each in drivers]
        drivers += [Driver()] * (3 - len(drivers))
        seats = 2 if teams else len(drivers)
        options = Options(sections=tuple(map(Section, sections)), pit_stop=pit, laps=laps)
        self.race = race = GAME.start(Setup(seats, options, seed_from("position")))[0]
        race.rng = Loaded(race.rng.seed)
        race.track = _track(sections, pit)
        race.piles.supply = [8, 8, 8]
        race.board.boosts = [Boost.FLIP if spot in boosts else None for spot in range(HOME)]
        race.piles.supply[1] -= len(boosts)
        race.track = replace(race.track, boost_spaces=tuple(sorted({*race.track.boost_spaces, *boosts})))
        for where, value in (tokens or {}).items():
            race.board.scrap[_spot(where, laps)] = value
        spare = [name for name in reversed(Ability) if name not in [each.name for each in drivers]]
        race.racers = [_racer(index, seats, each, spare, laps) for index, each in enumerate(drivers)]
        race.last_round = any(racer.spot >= HOME for racer in race.racers)
        race.arrivals = len(drivers)
        self.events = []
        start_turn(race, race.racers[turn], 1, [])

    def __getitem__(self, index):
        return self.race.racers[index]

    def next_card(self, deck, steps=0, who="you", boosts=0):
        """Make a deck of nothing but this card."""
        decks = self.race.stock.decks | {Deck(deck): (Card(9, Who(who), steps, boosts),)}
        self.race.stock = replace(self.race.stock, decks=decks)
        self.race.piles.decks[Deck(deck)] = [9]
        return self

    def play(self, *moves, dice=()):
        """Make the moves, which must roll exactly these dice."""
        self.race.rng.script = list(dice)
        for move in moves:
            self.events += GAME.apply(self.race, move)
        assert not self.race.rng.script, "the rules didn't roll all of the test's dice"
        return self

    def roll(self, *dice, then=()):
        """Roll these dice for the turn. `then` are those that mud and duels will roll after a crash."""
        return self.play(*[ROLL] * len(dice), dice=[*dice, *then])

    def drive(self, *dice, stop=STOP, then=()):
        return self.roll(*dice).play(stop, dice=then)

    def crash_into(self, steps, who="you", then=()):
        """Roll a double 1, and draw this card."""
        return self.next_card("crash_1_2", steps, who).roll(1, 1, then=then)

    def refusal(self, move):
        with pytest.raises(IllegalMoveError) as refused:
            GAME.apply(self.race, move)
        return refused.value.reason

    @property
    def at(self):
        """Where each racer is, as `Driver.at` says it."""
        return [f"pit {each.spot - LAP}" if each.spot in PIT else each.distance for each in self.race.racers]

    @property
    def moves(self):
        return list(GAME.legal_moves(self.race))

    @property
    def view(self):
        return GAME.view(self.race, GAME.to_act(self.race))

    @property
    def tokens(self):
        return {spot: value for spot, value in enumerate(self.race.board.scrap) if value}

    @property
    def movements(self):
        """Each movement so far: the racer's index, the cause, and the distance reached."""
        names = [racer.name for racer in self.race.racers]
        return [(names.index(event.racer), event.cause, event.distance) for event in self.seen(Moved)]

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def _track(sections, pit):
    laid = {segment: Section(name) for name, segment in sections.items()}
    layout = todays_box().tracks[TrackId.OVAL]
    return track_with(TrackId.OVAL, layout, tuple(laid.get(segment) for segment in range(1, 15)), pit)


def _spot(at, laps):
    if at in PIT_DISTANCES:
        return LAP + int(at[-1])
    return HOME - 1 + at - laps * LAP if at > laps * LAP else at and (at - 1) % LAP + 1


def _racer(index, seats, driver, spare, laps):
    distance = PIT_DISTANCES.get(driver.at, driver.at)
    return Racer(
        index=index,
        seat=index % seats,
        name=Ability(driver.name) if driver.name else spare.pop(),
        arrived=index,
        abilities=tuple(map(Ability, f"{driver.name or ''} {driver.also}".split())),
        spot=_spot(driver.at, laps),
        distance=distance,
        best_laps=min(max(distance - 1, 0) // LAP, laps - 1),
        held=driver.held,
        boosts=tuple(map(Boost, driver.boosts.split())),
        scrap=driver.scrap,
        markers=driver.markers,
        hand=tuple(map(Bonus, driver.hand.split())),
    )
