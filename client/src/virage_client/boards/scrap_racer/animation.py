"""How each event is played out: the views to draw on the way, and for how long."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar, assert_never

from virage_client.boards.protocol import Beat, Cue
from virage_client.boards.scrap_racer.queries import FACES, racer_named
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.components import Ability, Bonus
from virage_engine.scrap_racer.places import Halt, Lane, Place
from virage_engine.scrap_racer.view import Phase, View

Item = TypeVar("Item")

_STEP_SECONDS = 0.13
_READING_SECONDS = 0.8
_OWN_DIE_SECONDS = 0.2
"""Shorter than the die's tumble, which goes on by itself, so that the next tap isn't kept waiting."""

_PACE: dict[type[ev.Event], tuple[float, Cue | None]] = {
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


def animate(view: View, event: ev.Event, *, still: bool) -> Sequence[Beat[View]]:
    """With `still`, a racer appears at the end of its movement without travelling there."""
    view = replace(view, stops=[])
    if isinstance(event, ev.Moved):
        steps = _drive(view, event)
        return [Beat(steps[-1].view, _READING_SECONDS, steps[0].cue)] if still else steps
    seconds, cue = _PACE[type(event)]
    if isinstance(event, ev.Rolled | ev.BoostUsed) and event.seat == view.seat and not event.double:
        seconds = _OWN_DIE_SECONDS
    return [Beat(_after(view, event), seconds, cue)] if seconds else []


def _drive(view: View, event: ev.Moved) -> list[Beat[View]]:
    """A beat a space, then a pause: a longer one when there is a halt to read about."""
    beats = [
        Beat(_with_racer(view, event.racer, lane=place.lane, space=place.space), _STEP_SECONDS)
        for place in event.path
    ]
    if beats:
        beats[0] = replace(beats[0], cue=Cue.DRIVE)
        view = _with_racer(
            beats[-1].view,
            event.racer,
            distance=event.distance,
            laps=max(0, event.distance - 1) // len(view.track.spaces),
            held=event.halt is Halt.STOP,
        )
    return [
        *beats,
        Beat(_ranked(view, event.racer) if beats else view, _READING_SECONDS if event.halt else 0.35),
    ]


def _after(view: View, event: ev.Event) -> View:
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
            return view
        case ev.BonusPlayed() | ev.BonusDrawn() | ev.BoostUsed() | ev.BoostTaken() | ev.PitVisited():
            return _after_kit(view, event)
        case ev.ScrapTaken() | ev.ScrapDropped() | ev.ScrapCleared():
            return _after_scrap(view, event)
    return view


def _after_kit(
    view: View, event: ev.BonusPlayed | ev.BonusDrawn | ev.BoostUsed | ev.BoostTaken | ev.PitVisited
) -> View:
    racer = racer_named(view, event.racer)
    match event:
        case ev.BonusPlayed():
            view = _with_racer(view, event.racer, cards=racer.cards - 1)
            held = _less(
                list(zip(view.hand or (), view.hand_owners, strict=True)), (event.card, view.active_racer)
            )
            hand = view.hand and [card for card, _ in held]
            return replace(view, bonus=event.card, hand=hand, hand_owners=[owner for _, owner in held])
        case ev.BonusDrawn():
            return _with_racer(view, event.racer, cards=racer.cards + 1, markers=event.markers)
        case ev.BoostUsed():
            view = _with_racer(view, event.racer, boosts=_less(racer.boosts, event.boost))
            return _with_dice(view, [*view.dice[:-1], event.die])
        case ev.BoostTaken():
            view = _with_racer(view, event.racer, boosts=[*racer.boosts, event.boost])
            return view if event.space is None else _with_space(view, event.space, boost=False)
        case ev.PitVisited():
            if event.ability is None or (pit := view.track.pit) is None:
                return view
            track = replace(view.track, pit=replace(pit, tiles=_less(pit.tiles, event.ability)))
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
            _with_racer(view, event.racer, scrap=_less(held, event.value)), event.place, event.value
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
    """Places by distance. Level racers keep their order, with the pit and then the newcomer behind."""
    order = sorted(view.racers, key=lambda r: (-r.distance, r.lane is Lane.PIT, r.racer == arrived, r.place))
    places = {racer.racer: place for place, racer in enumerate(order, 1)}
    return replace(view, racers=[replace(racer, place=places[racer.racer]) for racer in view.racers])


def _less(items: list[Item], item: Item) -> list[Item]:
    """Without one `item`, which may be unknown yet: a card drawn and played since the last true view."""
    rest = list(items)
    if item in rest:
        rest.remove(item)
    return rest
