"""Each event's animation: a card leaves a hand, is shown in the middle, and lands on its pile."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from virage_client.boards.protocol import AnimationStep, Cue
from virage_engine.mille_bornes.cards import KM, SPACE_KM, Card
from virage_engine.mille_bornes.events import (
    Attacked,
    CoupFourrePlayed,
    Discarded,
    Drew,
    Drove,
    Event,
    HazardLanded,
    Remedied,
    SafetyLaid,
    Started,
)
from virage_engine.mille_bornes.state import PendingAttack
from virage_engine.mille_bornes.view import PlayerView, View

FLIGHT_MS = 220
STRIDE_MS = 130
_MOUNT = 0.04
"""How long a card is drawn at its starting place. Flutter needs that frame to animate from."""
_SHOWN = 0.55
_STRIDE_KM = 2 * SPACE_KM

Place: TypeAlias = Literal["shoe", "hand", "shown", "battle", "limit", "piles", "safeties", "discards"]
_Laid: TypeAlias = Started | Drove | Remedied | SafetyLaid | CoupFourrePlayed | Discarded | HazardLanded


class Flight(NamedTuple):
    """A moving card, and the place where it is now."""

    card: Card | None
    """None for a face-down card."""
    place: Place
    seat: int
    coup_fourre: bool = False


@dataclass(slots=True)
class InFlight(View):
    """A view with one moving card."""

    flight: Flight


def _with_flight(view: View, flight: Flight) -> InFlight:
    return InFlight(**{field.name: getattr(view, field.name) for field in fields(View)}, flight=flight)


def _with_player(view: View, seat: int, **changes: Any) -> View:
    players = list(view.players)
    players[seat] = replace(players[seat], **changes)
    return replace(view, players=tuple(players))


def without_card(view: View, seat: int, card: Card) -> View:
    """The view with a card removed from a seat's hand."""
    if seat == view.seat and view.hand and card in view.hand:
        index = view.hand.index(card)
        view = replace(view, hand=view.hand[:index] + view.hand[index + 1 :], drawn=None)
    return _with_player(view, seat, hand_size=view.players[seat].hand_size - 1)


def animate(view: View, event: Event, reduced_motion: bool) -> list[AnimationStep[View]]:
    """The steps of an event. With `reduced_motion`, a card is shown and then appears on its pile without sliding."""
    if isinstance(event, Drew):
        return _draw(view, event.seat, reduced_motion)
    if isinstance(event, Attacked):
        view = without_card(view, event.seat, event.card)
        aimed = replace(
            view, turn=event.target, pending_attack=PendingAttack(event.card, event.seat, event.target)
        )
        return [
            *_leaving(view, Flight(event.card, "hand", event.seat), reduced_motion),
            AnimationStep(aimed, _SHOWN, Cue.CARD),
        ]
    return _lay(view, event, reduced_motion) if isinstance(event, _Laid) else []


def _draw(view: View, seat: int, reduced_motion: bool) -> list[AnimationStep[View]]:
    view = replace(view, turn=seat, shoe=view.shoe - 1)
    after = AnimationStep(_with_player(view, seat, hand_size=view.players[seat].hand_size + 1), 0)
    if reduced_motion:
        return [after]
    return [
        AnimationStep(_with_flight(view, Flight(None, "shoe", seat)), _MOUNT),
        AnimationStep(_with_flight(view, Flight(None, "hand", seat)), FLIGHT_MS / 1000),
        after,
    ]


def _leaving(view: View, flight: Flight, reduced_motion: bool) -> list[AnimationStep[View]]:
    """The step that starts a card at its owner's hand. The viewer's own card needs none: it was shown when tapped."""
    return (
        []
        if reduced_motion or flight.seat == view.seat
        else [AnimationStep(_with_flight(view, flight), _MOUNT)]
    )


def _lay(view: View, event: _Laid, reduced_motion: bool) -> list[AnimationStep[View]]:
    seat, coup = event.seat, isinstance(event, CoupFourrePlayed)
    flight = Flight(event.card, "shown", seat, coup)
    view = replace(view, pending_attack=None)
    steps: list[AnimationStep[View]] = []
    if not isinstance(event, HazardLanded):
        view = without_card(view, seat, event.card)
        steps += _leaving(view, flight._replace(place="hand"), reduced_motion)
        seconds = 1.3 if coup else _SHOWN / 4 if seat == view.seat else _SHOWN
        steps.append(AnimationStep(_with_flight(view, flight), seconds, Cue.FANFARE if coup else Cue.CARD))
    if not reduced_motion:
        steps.append(AnimationStep(_with_flight(view, flight._replace(place=_pile(event))), FLIGHT_MS / 1000))
    after = _landed(view, event)
    if isinstance(event, Drove) and not reduced_motion:
        for km in range(view.players[seat].distance + _STRIDE_KM, event.distance, _STRIDE_KM):
            steps.append(AnimationStep(_with_player(after, seat, distance=km), STRIDE_MS / 1000))
    return [*steps, AnimationStep(after, STRIDE_MS / 1000, _cue(event, view.seat))]


def _cue(event: _Laid, viewer: int | None) -> Cue | None:
    if isinstance(event, HazardLanded):
        return Cue.BAD if event.seat == viewer else None
    if isinstance(event, Drove):
        return Cue.DRIVE
    return Cue.GOOD if event.seat == viewer and isinstance(event, Started | Remedied | SafetyLaid) else None


def _pile(event: _Laid) -> Place:
    if isinstance(event, Discarded):
        return "discards"
    if isinstance(event, SafetyLaid | CoupFourrePlayed):
        return "safeties"
    if event.card in KM:
        return "piles"
    return "limit" if event.card is Card.SPEED_LIMIT else "battle"


def _landed(view: View, event: _Laid) -> View:
    seat, card, player = event.seat, event.card, view.players[event.seat]
    match event:
        case Discarded():
            return replace(view, discards=(*view.discards, card))
        case Drove():
            laid = (*player.distance_cards, card)
            return _with_player(
                view, seat, distance=event.distance, distance_cards=laid, two_hundreds=laid.count(Card.KM200)
            )
        case Started():
            return _with_player(view, seat, started=True, battle=(*player.battle, card))
        case HazardLanded():
            return _with_player(view, seat, battle=(*player.battle, card), **_hazard(card, on=True))
        case Remedied():
            return _with_player(view, seat, battle=(*player.battle, card), **_hazard(event.hazard, on=False))
        case _:
            return _protected(view, player, event)


def _hazard(hazard: Card, on: bool) -> dict[str, Any]:
    return {"speed_limit": on} if hazard is Card.SPEED_LIMIT else {"hazard": hazard if on else None}


def _protected(view: View, player: PlayerView, event: SafetyLaid | CoupFourrePlayed) -> View:
    newest_first, discards = list(reversed(player.battle)), view.discards + event.lifted
    for hazard in event.lifted:
        view = _with_player(view, event.seat, **_hazard(hazard, on=False))
        if hazard in newest_first:
            newest_first.remove(hazard)
    if isinstance(event, CoupFourrePlayed):
        view = _with_player(view, event.seat, coups_fourres=(*player.coups_fourres, event.card))
        discards += (event.hazard,)
    view = _with_player(
        view, event.seat, safeties=(*player.safeties, event.card), battle=tuple(newest_first[::-1])
    )
    return replace(view, discards=discards)
