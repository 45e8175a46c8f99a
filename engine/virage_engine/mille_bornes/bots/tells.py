"""What a player's moves give away about their hand.

Someone who discards while stopped holds no remedy, at least among the cards that they held then. So each card
of a hand gets the set of cards that it is unlikely to be, which grows for as long as it is held.
"""

from collections.abc import Sequence

from virage_engine.mille_bornes.bots.standard import HOME_STRAIGHT_KM
from virage_engine.mille_bornes.cards import (
    GOAL,
    GREEN_LIGHT,
    HAND_SIZE,
    HAZARDS,
    KM,
    KM25,
    KM200,
    REMEDY_FOR,
    SAFETY_FOR,
    Card,
)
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
from virage_engine.mille_bornes.legality import why_not_drive, why_not_hit
from virage_engine.mille_bornes.state import Car
from virage_engine.mille_bornes.view import View

_FROM_THE_HAND = (Started, Drove, Attacked, CoupFourrePlayed, Remedied, SafetyLaid, Discarded)
# Any further from the finish, nobody has a reason to hold back their longest card.
_PLANNING_KM = 2 * HOME_STRAIGHT_KM


def read_hands(view: View, events: Sequence[Event]) -> list[list[set[Card]]]:
    """For each seat and each of its cards, oldest first, the cards that it is unlikely to be."""
    cars = [Car.on_the_grid(player.pawn) for player in view.players]
    hands: list[list[set[Card]]] = [[set() for _ in range(HAND_SIZE)] for _ in cars]
    for event in events:
        if isinstance(event, Drew):
            hands[event.seat].append(set())
        elif isinstance(event, (*_FROM_THE_HAND, HazardLanded)):
            if not isinstance(event, HazardLanded):
                _take(hands[event.seat], event.card)
            passed_over = _passed_over(cars, event)
            for unlikely in hands[event.seat]:
                unlikely.update(passed_over)
            _follow(cars[event.seat], event)
    # With only part of the story, nothing can be told.
    if [len(hand) for hand in hands] != [player.hand_size for player in view.players]:
        return [[set() for _ in range(player.hand_size)] for player in view.players]
    return hands


def _take(hand: list[set[Card]], card: Card) -> None:
    """Remove the oldest card that it could have been. If there is none, this player was misread."""
    oldest = next((index for index, unlikely in enumerate(hand) if card not in unlikely), None)
    if oldest is None:
        hand[:] = [set() for _ in hand[1:]]
    else:
        del hand[oldest]


def _passed_over(cars: list[Car], event: Event) -> list[Card]:
    """The cards that a sensible player would have played instead."""
    if isinstance(event, HazardLanded):
        return [SAFETY_FOR[event.card]]
    if not isinstance(event, Drove | Discarded):
        return []
    car = cars[event.seat]
    if not car.started:
        return [GREEN_LIGHT]
    rivals = [rival for rival in cars if rival is not car]
    drivable = [card for card in KM if not why_not_drive(car, card)]
    if isinstance(event, Discarded):
        cures = [
            cure[hazard] for hazard in HAZARDS if car.suffers(hazard) for cure in (REMEDY_FOR, SAFETY_FOR)
        ]
        # A 25 is often kept for the finish.
        return cures + [card for card in drivable if card is not KM25] + _attacks_on(rivals)
    leader = max(rivals, key=lambda rival: rival.distance)
    longer = [card for card in drivable if KM[card] > KM[event.card] and GOAL - car.distance > _PLANNING_KM]
    return longer + (_attacks_on([leader]) if leader.started and not leader.hazard else [])


def _attacks_on(targets: list[Car]) -> list[Card]:
    return [hazard for hazard in HAZARDS for target in targets if not why_not_hit(target, hazard)]


def _follow(car: Car, event: Event) -> None:
    """Keep up with what decides which cards a car may play or suffer."""
    if isinstance(event, Started | Drove):
        car.started = True
    if isinstance(event, Drove):
        car.distance = event.distance
        car.two_hundreds += event.card is KM200
    elif isinstance(event, HazardLanded):
        car.suffer(event.card)
    elif isinstance(event, Remedied):
        car.lift(event.hazard)
    elif isinstance(event, SafetyLaid | CoupFourrePlayed):
        car.safeties += (event.card,)
        for hazard in event.lifted:
            car.lift(hazard)
