"""Each event's animation: a card leaves a hand, is shown in the middle, and lands on its pile."""

from copy import copy
from dataclasses import replace
from typing import TypeAlias

from virage_client.boards.mille_bornes_common.circuit_geometry import SPACE_KM
from virage_client.boards.mille_bornes_common.table import AnyTable, Flight, Place
from virage_client.boards.protocol import AnimationStep, Cue
from virage_engine.mille_bornes_common.cards import KM, Card
from virage_engine.mille_bornes_common.events import (
    Attacked,
    CoupFourrePlayed,
    Discarded,
    Drew,
    Drove,
    HazardLanded,
    Remedied,
    SafetyLaid,
    Started,
)
from virage_engine.mille_bornes_common.piles import PendingAttack

FLIGHT_MS = 220
STRIDE_MS = 130
_MOUNT = 0.04
"""How long a card is drawn at its starting place. Flutter needs that frame to animate from."""
SHOWN = 0.55
_STRIDE_KM = 2 * SPACE_KM

Steps: TypeAlias = list[AnimationStep[AnyTable]]
_Laid: TypeAlias = Started | Drove | Remedied | SafetyLaid | CoupFourrePlayed | Discarded | HazardLanded


def animate(table: AnyTable, event: object, reduced_motion: bool) -> Steps:
    """The steps of an event. With `reduced_motion`, a card is shown and then appears on its pile without sliding."""
    if isinstance(event, Drew):
        return _draw(table, event.seat, reduced_motion)
    if isinstance(event, Attacked):
        table = table.without_card(event.seat, event.card)
        aimed = replace(table, turn=None, pending_attack=PendingAttack(event.card, event.seat, event.target))
        return [
            *_leaving(table, Flight(event.card, "hand", event.seat), reduced_motion),
            AnimationStep(aimed, SHOWN, Cue.CARD),
        ]
    return _lay(table, event, reduced_motion) if isinstance(event, _Laid) else []


def _draw(table: AnyTable, seat: int, reduced_motion: bool) -> Steps:
    table = replace(table, turn=seat, shoe=table.shoe - 1)
    after = AnimationStep(table.with_more_cards(seat, 1), 0)
    if reduced_motion:
        return [after]
    return [
        AnimationStep(replace(table, flight=Flight(None, "shoe", seat)), _MOUNT),
        AnimationStep(replace(table, flight=Flight(None, "hand", seat)), FLIGHT_MS / 1000),
        after,
    ]


def _leaving(table: AnyTable, flight: Flight, reduced_motion: bool) -> Steps:
    """The step that starts a card at its owner's hand. The viewer's own card needs none: it was shown when tapped."""
    if reduced_motion or flight.seat == table.seat:
        return []
    return [AnimationStep(replace(table, flight=flight), _MOUNT)]


def _lay(table: AnyTable, event: _Laid, reduced_motion: bool) -> Steps:
    seat, coup = event.seat, isinstance(event, CoupFourrePlayed)
    flight = Flight(event.card, "shown", seat, coup)
    table = replace(table, pending_attack=None)
    steps: Steps = []
    if not isinstance(event, HazardLanded):
        table = table.without_card(seat, event.card)
        steps += _leaving(table, flight._replace(place="hand"), reduced_motion)
        seconds = 1.3 if coup else SHOWN / 4 if seat == table.seat else SHOWN
        steps.append(AnimationStep(replace(table, flight=flight), seconds, Cue.FANFARE if coup else Cue.CARD))
    if not reduced_motion:
        steps.append(
            AnimationStep(replace(table, flight=flight._replace(place=_pile(event))), FLIGHT_MS / 1000)
        )
    after = _landed(table, event)
    if isinstance(event, Drove) and not reduced_motion:
        for km in range(table.car_of(seat).distance + _STRIDE_KM, event.distance, _STRIDE_KM):
            on_the_way = copy(after.car_of(seat))
            on_the_way.distance = km
            steps.append(AnimationStep(after.with_car_of(seat, on_the_way), STRIDE_MS / 1000))
    return [*steps, AnimationStep(after, STRIDE_MS / 1000, _cue(event, table))]


def _cue(event: _Laid, table: AnyTable) -> Cue | None:
    own_car = table.seat in table.crew(table.car_number(event.seat))
    if isinstance(event, HazardLanded):
        return Cue.BAD if own_car else None
    if isinstance(event, Drove):
        return Cue.DRIVE
    return Cue.GOOD if own_car and isinstance(event, Started | Remedied | SafetyLaid) else None


def _pile(event: _Laid) -> Place:
    if isinstance(event, Discarded):
        return "discards"
    if isinstance(event, SafetyLaid | CoupFourrePlayed):
        return "safeties"
    if event.card in KM:
        return "piles"
    return "limit" if event.card is Card.SPEED_LIMIT else "battle"


def _landed(table: AnyTable, event: _Laid) -> AnyTable:
    """The car is the engine's own, so the card does to it what that game's rules say."""
    car, discards = copy(table.car_of(event.seat)), table.discards
    match event:
        case Discarded():
            discards += (event.card,)
        case Drove():
            car.drive(event.card)
        case HazardLanded():
            car.take_hit(event.card)
        case Started() | Remedied():
            car.remedy(event.card)
        case SafetyLaid():
            discards += car.protect(event.card)
        case CoupFourrePlayed():
            car.coups_fourres += (event.card,)
            discards += (*car.protect(event.card), event.hazard)
    return replace(table.with_car_of(event.seat, car), discards=discards)
