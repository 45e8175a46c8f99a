"""Each event's animation: the views to draw, and how long to show each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar, assert_never

from virage_client.boards.protocol import AnimationStep, Cue
from virage_client.boards.scrap_racer.queries import FACES, racer_named
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.components import Ability, Bonus
from virage_engine.scrap_racer.places import Halt, Lane, Place
from virage_engine.scrap_racer.view import Phase, View

Item = TypeVar("Item")

_STEP_SECONDS = 0.13
_READING_SECONDS = 0.8
_OWN_DIE_SECONDS = 0.2
"""Shorter than the die's spin, which finishes by itself, so that the player can tap again sooner."""

_TIMING: dict[type[ev.Event], tuple[float, Cue | None]] = {
    ev.RaceStarted: (0, None),
    ev.TurnStarted: (0.25, None),
    ev.BonusPlayed: (1.5, Cue.CARD),
    ev.Rolled: (0.5, Cue.DICE),
    ev.BoostUsed: (0.9, Cue.DICE),
    ev.DieDropped: (0.9, Cue.GOOD),
    ev.Crashed: (1.1, Cue.CRASH),
    ev.BonusDrawn: (0.9, Cue.CARD),
    ev.CardDrawn: (1.7, Cue.CARD),
    ev.BoostTaken: (0.7, Cue.GOOD),
    ev.MudRolled: (1.3, Cue.DICE),
    ev.Duelled: (1.5, Cue.DICE),
    ev.ScrapTaken: (0.7, Cue.GOOD),
    ev.ScrapDropped: (0.8, Cue.CARD),
    ev.ScrapCleared: (0.7, None),
    ev.PitVisited: (1.3, Cue.GOOD),
    ev.LapCompleted: (0.9, Cue.GOOD),
    ev.Finished: (1.4, Cue.FANFARE),
}


def animate(view: View, event: ev.Event, *, reduced_motion: bool) -> Sequence[AnimationStep[View]]:
    """The steps of an event. With `reduced_motion`, a racer jumps to the end of its movement."""
    view = replace(view, stops=[])
    if isinstance(event, ev.Moved):
        steps = _drive(view, event)
        return [AnimationStep(steps[-1].view, _READING_SECONDS, steps[0].cue)] if reduced_motion else steps
    seconds, cue = _TIMING[type(event)]
    if isinstance(event, ev.Rolled | ev.BoostUsed) and event.seat == view.seat and not event.double:
        seconds = _OWN_DIE_SECONDS
    return [AnimationStep(_after(view, event), seconds, cue)] if seconds else []


def _drive(view: View, event: ev.Moved) -> list[AnimationStep[View]]:
    """One step for each space, then a pause, which is longer if the racer was halted and there is text to read."""
    steps = [
        AnimationStep(_with_racer(view, event.racer, lane=place.lane, space=place.space), _STEP_SECONDS)
        for place in event.path
    ]
    if steps:
        steps[0] = replace(steps[0], cue=Cue.DRIVE)
        view = _with_racer(
            steps[-1].view,
            event.racer,
            distance=event.distance,
            laps=max(0, event.distance - 1) // len(view.track.spaces),
            held=event.halt is Halt.STOP,
        )
    return [
        *steps,
        AnimationStep(
            _ranked(view, event.racer) if steps else view, _READING_SECONDS if event.halt else 0.35
        ),
    ]


def _after(view: View, event: ev.Event) -> View:
    """The view after an event other than a movement."""
    match event:
        case ev.TurnStarted(racer=name):
            index = view.racers.index(racer_named(view, name))
            view = replace(view, active_racer=index, deciding_racer=index, round=event.round, bonus=None)
            return replace(_with_dice(_with_racer(view, name, held=False), []), phase=Phase.START)
        case ev.Rolled():
            return _with_dice(view, [*view.dice, event.die])
        case ev.DieDropped():
            return _with_dice(view, view.dice[:-1])
        case ev.Crashed():
            return _with_racer(view, event.racer, markers=event.markers)
        case ev.LapCompleted():
            for space in event.refilled:
                view = _with_space(view, space, boost=True)
            return replace(view, supply=view.supply - len(event.refilled))
        case ev.BonusPlayed() | ev.BonusDrawn() | ev.BoostUsed() | ev.BoostTaken() | ev.PitVisited():
            return _after_inventory_change(view, event)
        case ev.ScrapTaken() | ev.ScrapDropped() | ev.ScrapCleared():
            return _after_scrap(view, event)
    return view


def _after_inventory_change(
    view: View, event: ev.BonusPlayed | ev.BonusDrawn | ev.BoostUsed | ev.BoostTaken | ev.PitVisited
) -> View:
    racer = racer_named(view, event.racer)
    match event:
        case ev.BonusPlayed():
            view = _with_racer(view, event.racer, cards=racer.cards - 1)
            held = _without(
                list(zip(view.hand or (), view.hand_owners, strict=True)), (event.card, view.active_racer)
            )
            hand = view.hand and [card for card, _ in held]
            return replace(view, bonus=event.card, hand=hand, hand_owners=[owner for _, owner in held])
        case ev.BonusDrawn():
            return _with_racer(view, event.racer, cards=racer.cards + 1, markers=event.markers)
        case ev.BoostUsed():
            view = _with_racer(view, event.racer, boosts=_without(racer.boosts, event.boost))
            return _with_dice(view, [*view.dice[:-1], event.die])
        case ev.BoostTaken():
            view = _with_racer(view, event.racer, boosts=[*racer.boosts, event.boost])
            if event.space is None:
                return replace(view, supply=view.supply - 1)
            return _with_space(view, event.space, boost=False)
        case ev.PitVisited():
            if event.ability is None or (pit := view.track.pit) is None:
                return view
            track = replace(view.track, pit=replace(pit, tiles=_without(pit.tiles, event.ability)))
            return _with_racer(
                replace(view, track=track), event.racer, abilities=[*racer.abilities, event.ability]
            )
    assert_never(event)


def _after_scrap(view: View, event: ev.ScrapTaken | ev.ScrapDropped | ev.ScrapCleared) -> View:
    held = racer_named(view, event.racer).scrap
    if isinstance(event, ev.ScrapCleared):
        return _with_token(view, event.place, None)
    if isinstance(event, ev.ScrapDropped):
        return _with_token(
            _with_racer(view, event.racer, scrap=_without(held, event.value)), event.place, event.value
        )
    piles = [replace(pile, left=pile.left - (pile.space == event.space)) for pile in view.track.piles]
    view = _with_racer(view, event.racer, scrap=[*held, event.value])
    return replace(view, track=replace(view.track, piles=piles))


def _with_dice(view: View, dice: list[int]) -> View:
    turbo = max(dice, default=0) if view.bonus is Bonus.TURBO else 0
    chance = 0 if view.bonus is Bonus.ROLL_CAGE else len(set(dice)) / FACES
    return replace(view, phase=Phase.ROLLING, dice=dice, total=sum(dice) + turbo, crash_chance=chance)


def _with_racer(view: View, name: Ability, **changes: Any) -> View:
    return replace(view, racers=[replace(r, **changes) if r.racer == name else r for r in view.racers])


def _with_space(view: View, space: int, **changes: Any) -> View:
    spaces = list(view.track.spaces)
    spaces[space - 1] = replace(spaces[space - 1], **changes)
    return replace(view, track=replace(view.track, spaces=spaces))


def _with_token(view: View, place: Place, value: int | None) -> View:
    pit = view.track.pit
    if pit is None or place.lane is not Lane.PIT:
        return _with_space(view, place.space, scrap=value)
    scrap = [value if space == place.space else old for space, old in enumerate(pit.scrap, 1)]
    return replace(view, track=replace(view.track, pit=replace(pit, scrap=scrap)))


def _ranked(view: View, arrived: Ability) -> View:
    """Recompute places by distance. Among level racers, those in the pit and then the one that `arrived` go last."""
    order = sorted(view.racers, key=lambda r: (-r.distance, r.lane is Lane.PIT, r.racer == arrived, r.place))
    places = {racer.racer: place for place, racer in enumerate(order, 1)}
    return replace(view, racers=[replace(racer, place=places[racer.racer]) for racer in view.racers])


def _without(items: list[Item], item: Item) -> list[Item]:
    """The list less one `item`. It may be missing: a card can be drawn and played between two views from the
    server.
    """
    rest = list(items)
    if item in rest:
        rest.remove(item)
    return rest
