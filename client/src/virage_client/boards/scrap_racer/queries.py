"""Small queries on a view, shared by several parts of the board."""

from virage_client.boards.scrap_racer.course import PIT_CENTRE
from virage_engine.scrap_racer.components import Ability, Bonus
from virage_engine.scrap_racer.events import Duelled, Event, RaceStarted
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import RacerView, StopView, View

FACES = 6


def place_of(racer: RacerView) -> Place:
    return Place(racer.lane, racer.space)


def racer_named(view: View, name: Ability) -> RacerView:
    return next(racer for racer in view.racers if racer.racer == name)


def actor_of(event: Event | None, view: View) -> RacerView | None:
    """The racer that an event is about."""
    if event is None or isinstance(event, RaceStarted):
        return None
    return racer_named(view, event.winner.racer if isinstance(event, Duelled) else event.racer)


def deciding_racer(view: View) -> RacerView:
    """The racer that must decide now. At the pit, it may not be the one whose turn it is."""
    return view.racers[view.active_racer if view.deciding_racer is None else view.deciding_racer]


def own_racer(view: View) -> RacerView | None:
    """The viewer's racer or, of two, the one that acts next."""
    in_turn = [deciding_racer(view), *view.racers[view.active_racer :], *view.racers]
    return next((racer for racer in in_turn if racer.seat == view.seat), None)


def hand_of(racer: RacerView, view: View) -> list[Bonus]:
    """The racer's bonus cards that the viewer can see."""
    held = zip(view.hand or (), view.hand_owners, strict=True)
    return [card for card, owner in held if view.racers[owner].racer == racer.racer]


def lap_of(racer: RacerView, view: View) -> int | None:
    """The lap that the racer is on, or None once it has finished."""
    return None if racer.lane is Lane.FINISHED else min(racer.laps + 1, view.laps)


def markers_needed(racer: RacerView, view: View) -> int:
    tinkers = Ability.TINKERER in racer.abilities
    return view.numbers.tinkerer_markers if tinkers else view.numbers.markers_per_card


def spaces_to(stop: StopView, view: View) -> int:
    """How many spaces the racer would drive to a stop.

    The detour's five spaces count as six in the standings, so the step off its centre adds two to `gain`.
    """
    leaves_centre = stop.gain > 0 and place_of(deciding_racer(view)) == Place(Lane.PIT, PIT_CENTRE)
    return stop.gain - leaves_centre


def room_for_boosts(racer: RacerView, view: View) -> int:
    return view.numbers.max_boosts - len(racer.boosts)


def is_double(dice: list[int]) -> bool:
    return bool(dice) and dice[-1] in dice[:-1]
