"""What must hold at every move of any race, beyond what the conformance suite asks of every game."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random
from typing import get_args

from tests.engine.scrap_racer.kit import BOARDS
from virage_engine.game import Setup
from virage_engine.rng import Rng, seed_from
from virage_engine.scrap_racer.events import BoostUsed, Cause, Event, Finished, Moved, ScrapCleared
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.moves import Stop
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.places import Place
from virage_engine.scrap_racer.track import CENTRE, GRID, HOME


@cache
def races():
    """Each board with each number of seats: the events, with the spectator's view before and after."""
    played = []
    for number, (board, seats) in enumerate(product(BOARDS, range(2, 9))):
        race, events = GAME.start(Setup(seats, Options(*board, laps=number % 2 + 1), seed_from(number)))
        first, random = GAME.view(race, None), Random(number)
        while race.moves:
            events += GAME.apply(race, random.choice(race.moves))
            spots = [racer.spot for racer in race.racers if GRID < racer.spot < HOME and racer.spot != CENTRE]
            assert len(spots) == len(set(spots)), "two racers share a space"
        played.append((first, events, GAME.view(race, None)))
    return played


def count(events, kind):
    return sum(isinstance(event, kind) for event in events)


def test_no_boost_is_made_or_lost_but_by_being_used():
    for _, events, last in races():
        lying = sum(space.boost for space in last.track.spaces)
        held = sum(len(racer.boosts) for racer in last.racers)
        assert last.supply + lying + held + count(events, BoostUsed) == 24


def test_no_scrap_is_made_or_lost_but_by_being_cleared():
    for first, events, last in races():
        tokens = [pile.value for pile in last.track.piles for _ in range(pile.left)]
        tokens += [value for racer in last.racers for value in racer.scrap]
        tokens += [space.scrap for space in last.track.spaces] + (
            last.track.pit.scrap if last.track.pit else []
        )
        tokens += [event.value for event in events if isinstance(event, ScrapCleared)]
        assert sorted(filter(None, tokens)) == [pile.value for pile in first.track.piles for _ in range(4)]


def test_the_movements_alone_lead_each_racer_from_the_grid_to_where_it_ended():
    for first, events, last in races():
        places = {racer.racer: Place(racer.lane, racer.space) for racer in first.racers}
        for event in events:
            if isinstance(event, Moved):
                assert event.start == places[event.racer]
                places[event.racer] = event.path[-1] if event.path else event.start
        assert places == {racer.racer: Place(racer.lane, racer.space) for racer in last.racers}


def test_a_racer_is_announced_once_as_finished():
    for _, events, last in races():
        announced = [event.racer for event in events if isinstance(event, Finished)]
        assert sorted(announced) == sorted(racer.racer for racer in last.racers if racer.lane == "finished")


def test_these_races_meet_every_event_and_every_cause():
    events = [event for _, events, _ in races() for event in events]
    assert set(map(type, events)) == set(get_args(Event))
    assert {event.cause for event in events if isinstance(event, Moved)} == set(Cause)


def test_each_stop_ends_where_the_view_said():
    random, checked = Random(0), Counter()
    for seed in range(12):
        race, _ = GAME.start(Setup(5, Options(), seed_from(seed)))
        while race.moves:
            stops = GAME.view(race, None).stops
            assert [Stop(stop.route, stop.ability) for stop in stops] == [
                m for m in race.moves if m.type == "stop"
            ]
            assert len({stop.end for stop in stops}) == len(stops)
            for stop in stops:
                events = GAME.apply(race.copy(), Stop(stop.route, stop.ability))
                last = [event for event in events if isinstance(event, Moved)][stop.ability]
                assert (last.path or [last.start])[-1] == stop.end
                checked[stop.route, stop.ability] += 1
            GAME.apply(race, random.choice(race.moves))
    assert len(checked) >= 3


def test_a_view_is_the_same_whatever_the_seed():
    race, _ = GAME.start(Setup(4, Options(laps=1), seed_from(0)))
    random = Random(0)
    while race.moves:
        other = race.copy()
        other.rng = Rng(seed_from("another"))
        assert GAME.view(other, 0) == GAME.view(race, 0)
        GAME.apply(race, random.choice(race.moves))
