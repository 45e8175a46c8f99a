"""Questions that several parts of the board ask of a view."""

from virage_engine.scrap_racer.components import Ability, Bonus
from virage_engine.scrap_racer.events import Duelled, Event, RaceStarted
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.view import RacerView, View

FACES = 6


def place_of(racer: RacerView) -> Place:
    return Place(racer.lane, racer.space)


def racer_named(view: View, name: Ability) -> RacerView:
    return next(racer for racer in view.racers if racer.racer == name)


def actor_of(event: Event | None, view: View) -> RacerView | None:
    """Whom an event is about."""
    if event is None or isinstance(event, RaceStarted):
        return None
    return racer_named(view, event.winner.racer if isinstance(event, Duelled) else event.racer)


def decider(view: View) -> RacerView:
    """The racer that the question is put to, which at the pit may not be the one whose turn it is."""
    return view.racers[view.active_racer if view.deciding_racer is None else view.deciding_racer]


def own_racer(view: View) -> RacerView | None:
    """The viewer's racer or, of two, the one that acts next."""
    in_turn = [decider(view), *view.racers[view.active_racer :], *view.racers]
    return next((racer for racer in in_turn if racer.seat == view.seat), None)


def hand_of(racer: RacerView, view: View) -> list[Bonus]:
    """Those of its cards that the viewer can see."""
    held = zip(view.hand or (), view.hand_owners, strict=True)
    return [card for card, owner in held if view.racers[owner].racer == racer.racer]


def lap_of(racer: RacerView, view: View) -> int | None:
    """The lap being run, or None once home."""
    return None if racer.lane is Lane.FINISHED else min(racer.laps + 1, view.laps)


def markers_needed(racer: RacerView, view: View) -> int:
    tinkers = Ability.TINKERER in racer.abilities
    return view.numbers.tinkerer_markers if tinkers else view.numbers.markers_per_card


def is_double(dice: list[int]) -> bool:
    return bool(dice) and dice[-1] in dice[:-1]
