"""Where a movement would end. Nothing here changes the race."""

from typing import TypeAlias

from virage_engine.scrap_racer.components import Ability, Bonus
from virage_engine.scrap_racer.moves import Route, Stop
from virage_engine.scrap_racer.places import Halt
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import CENTRE, GRID, HOME, LAP, Road, roads

Leg: TypeAlias = tuple[list[int], int, int, Halt | None]
"""The spots entered, the spot and the distance at the end, and what halted the racer, if anything did."""

PLAIN_STOP = Stop(Route.TRACK, ability=False)
_STEP_STOP = Stop(Route.TRACK, ability=True)
_PIT_STOP = Stop(Route.PIT, ability=False)
_PIT_STEP_STOP = Stop(Route.PIT, ability=True)

# Python 3.11 is slow to read a member from its enum, and these are read for every die.
_SPRINTER, _DRIFTER, _DAREDEVIL = Ability.SPRINTER, Ability.DRIFTER, Ability.DAREDEVIL
_STEPPING = frozenset({_SPRINTER, _DRIFTER, _DAREDEVIL})


def trace(race: Race, spot: int, distance: int, steps: int, road: Road, pays: bool = True) -> Leg:
    """Go `steps` along a road. A token costs its value to enter, and bars the way to whoever never `pays`."""
    scrap, stop, finish = race.board.scrap, race.track.stop, race.laps * LAP
    path: list[int] = []
    while steps:
        onto, gain = road[spot]
        reached = distance + gain
        if reached > finish:
            path += range(HOME, HOME + steps)
            return path, path[-1], distance + steps, None
        if reached <= 0:
            return [*path, GRID] if distance else path, GRID, 0, Halt.GRID
        toll = scrap[onto]
        if toll and (toll > steps or not pays):
            return path, spot, distance, Halt.SCRAP
        steps -= toll or 1
        spot, distance = onto, reached
        path.append(spot)
        if spot == stop:
            return path, spot, distance, Halt.STOP
        if spot == CENTRE:
            return path, spot, distance, Halt.PIT
    return path, spot, distance, None


def trace_push(race: Race, racer: Racer, steps: int) -> Leg:
    """Any movement but a drive. It keeps to the racer's lane, and goes back if `steps` is negative."""
    ahead, _, behind = roads(race.track.fork)
    return trace(race, racer.spot, racer.distance, abs(steps), ahead if steps > 0 else behind)


def dice_total(dice: tuple[int, ...], bonus: Bonus | None) -> int:
    return sum(dice) + max(dice) if bonus and dice and bonus is Bonus.TURBO else sum(dice)


def ability_steps(race: Race, racer: Racer, drive: Leg, dice: int) -> int:
    """How much further a racer may go after a drive of so many dice."""
    _, spot, _, halt = drive
    if halt or spot >= HOME:
        return 0
    steps, numbers = 0, race.numbers
    for ability in racer.abilities:
        if ability is _SPRINTER and spot <= LAP and race.track.is_straight(spot):
            steps += numbers.sprinter_steps
        elif ability is _DRIFTER and spot <= LAP and not race.track.is_straight(spot):
            steps += numbers.drifter_steps
        elif ability is _DAREDEVIL and dice >= numbers.daredevil_dice:
            steps += numbers.daredevil_steps
    return steps


def trace_ability(race: Race, drive: Leg, steps: int) -> Leg:
    _, spot, distance, _ = drive
    ahead, _, _ = roads(race.track.fork)
    return trace(race, spot, distance, steps, ahead, pays=False)


def may_have_a_choice(race: Race, racer: Racer, total: int) -> bool:
    """False when only the plain stop is possible, which spares tracing it."""
    fork = race.track.fork
    near_fork = fork is not None and (fork - racer.distance) % LAP < total
    return near_fork or not _STEPPING.isdisjoint(racer.abilities)


def stops(race: Race, racer: Racer, total: int, dice: int) -> list[tuple[Stop, Leg]]:
    """Each way to drive a total that ends somewhere different, with its last leg. The plain one is first."""
    fork = race.track.fork
    ahead, into_pit, _ = roads(fork)
    drive = trace(race, racer.spot, racer.distance, total, ahead)
    found = [(PLAIN_STOP, drive)]
    if steps := ability_steps(race, racer, drive, dice):
        _add(found, _STEP_STOP, trace_ability(race, drive, steps))
    if racer.spot == fork or fork in drive[0]:
        drive = trace(race, racer.spot, racer.distance, total, into_pit)
        _add(found, _PIT_STOP, drive)
        if steps := ability_steps(race, racer, drive, dice):
            _add(found, _PIT_STEP_STOP, trace_ability(race, drive, steps))
    return found


def _add(found: list[tuple[Stop, Leg]], stop: Stop, leg: Leg) -> None:
    if all(other[1] != leg[1] for _, other in found):
        found.append((stop, leg))
