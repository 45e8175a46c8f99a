"""The animation of the events that lay no card: the extension, the score and the next deal."""

from dataclasses import replace

from virage_client.boards.mille_bornes_common.animation import SHOWN, Steps
from virage_client.boards.mille_bornes_common.table import Table
from virage_client.boards.protocol import AnimationStep, Cue
from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.events import Dealt, Event, Extended, HandScored, TripCompleted
from virage_engine.mille_bornes_classic.tables import LONG_TRIP, shoe_after_deal, trip_for
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common.cards import HAND_SIZE

_SCORE_SECONDS = 2.5
"""The finished hand stays behind its score sheet for this long."""


def animate(table: Table[View], event: Event) -> Steps:
    match event:
        case Extended():
            return [AnimationStep(replace(table, goal=LONG_TRIP), 2 * SHOWN, Cue.FANFARE)]
        case TripCompleted():
            return [AnimationStep(table, 2 * SHOWN, Cue.FANFARE)]
        case HandScored():
            return [AnimationStep(replace(table, turn=None, view=_scored(table.view, event)), _SCORE_SECONDS)]
        case Dealt():
            return [AnimationStep(_cleared(table, event), SHOWN, Cue.CARD)]
    return []


def _scored(view: View, event: HandScored) -> View:
    sides = [
        replace(side, total=score.total, hand_points=(*side.hand_points, score.points))
        for side, score in zip(view.sides, event.sides, strict=True)
    ]
    return replace(view, sides=tuple(sides), last_score=event.sides)


def _cleared(table: Table[View], event: Dealt) -> Table[View]:
    """The new cards are secret, so they come only with the next view."""
    seats = len(table.hand_sizes)
    return replace(
        table,
        view=replace(table.view, hand_number=event.hand_number, trip=trip_for(seats)),
        hand=None if table.hand is None else (),
        drawn=None,
        hand_sizes=(HAND_SIZE,) * seats,
        shoe=shoe_after_deal(seats),
        discards=(),
        cars=tuple(Car.on_the_grid() for _ in table.cars),
        goal=trip_for(seats),
    )
