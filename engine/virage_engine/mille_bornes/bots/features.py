"""A position, described from each seat in the terms that the evaluator has weights for.

The position is taken just before the draw of the seat to act, and the order of the shoe plays no part.
Cards that a reshuffle will bring back count as part of the shoe.
A change here needs new weights: `python engine/tools/train_mille_bornes.py`.
"""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from virage_engine.mille_bornes.bots.finish import fuel, routes
from virage_engine.mille_bornes.bots.reshuffles import cards_to_return
from virage_engine.mille_bornes.cards import (
    GOAL,
    GREEN_LIGHT,
    HAND_SIZE,
    KM,
    LIMITED_KM,
    MEMO,
    REMEDY_FOR,
    SAFETY_FOR,
    SPACE_KM,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes.state import Car, Race

Feature: TypeAlias = tuple[str | int, ...]
"""A name, then any particulars, then an amount."""

# The three breakdowns have the same numbers of cards, so they share their weights.
_SORT = dict.fromkeys(REMEDY_FOR, "breakdown") | {Card.RED_LIGHT: "light", SPEED_LIMIT: "limit"}
_WIDEST_GAP = 16


def describe(race: Race) -> list[list[Feature]]:
    to_draw = race.shoe + cards_to_return(race, race.cars)
    hands, shoe = race.hands.copy(), Counter(to_draw)
    if race.drawn:
        hands[race.turn] = hands[race.turn][:-1]
        shoe[race.drawn] += 1
    seats = len(hands)
    held = [card for hand in hands for card in hand]
    fuels = list(map(fuel, race.cars, hands))
    spaces = [car.distance // SPACE_KM for car in race.cars]
    reach = [
        min(car.distance + sum(kms), GOAL) // SPACE_KM for car, kms in zip(race.cars, fuels, strict=True)
    ]
    rounds = (len(to_draw) + len(held) * race.options.play_out) // seats
    table: list[Feature] = [
        ("rounds", seats, rounds if rounds < 2 * HAND_SIZE else HAND_SIZE + rounds // 2),
        ("distance in shoe", seats, race.options.play_out, sum([shoe.get(card, 0) for card in KM]) // seats),
    ]
    described = []
    for seat, car in enumerate(race.cars):
        rival_reach = max(reach[:seat] + reach[seat + 1 :])
        described.append(
            [
                *table,
                ("wait", seats, (seat - race.turn) % seats),
                ("spaces", spaces[seat]),
                ("reach", reach[seat]),
                ("rival reach", rival_reach),
                ("lead", _gap(spaces[seat] - max(spaces[:seat] + spaces[seat + 1 :]))),
                ("lead in reach", _gap(reach[seat] - rival_reach)),
                *_road(car, fuels[seat], shoe),
                *_trouble(car, hands[seat], fuels[seat], shoe),
                *_battle(car, hands[seat], held, shoe, seats),
            ]
        )
    return described


def _gap(spaces: int) -> int:
    return max(-_WIDEST_GAP, min(spaces, _WIDEST_GAP)) + _WIDEST_GAP


def _road(car: Car, kms: tuple[int, ...], shoe: Mapping[Card, int]) -> list[Feature]:
    left, totals = GOAL - car.distance, routes(kms)
    if totals.get(left):  # A retired car may have no distance left to go.
        finish: Feature = ("finish in hand", totals[left][0] > LIMITED_KM, len(totals[left]))
    else:
        draws = sum([shoe.get(card, 0) for card, km in KM.items() if left - km in totals])
        finish = ("finishing draws", min(left // 100, 4), min(draws, 4 + draws // 3))
    return [
        finish,
        ("25s", left <= 300, min(kms.count(25), 3)),
        ("50s", left <= 300, min(kms.count(50), 3)),
        ("distance cards", len(kms)),
        ("200s", car.two_hundreds + kms.count(200), shoe.get(Card.KM200, 0)),
    ]


def _trouble(car: Car, hand: list[Card], kms: tuple[int, ...], shoe: Mapping[Card, int]) -> list[Feature]:
    """What holds the car back now, and how near the cure is."""
    if not car.started:
        stop: Feature = ("not started", int(GREEN_LIGHT in hand))
    elif car.hazard:
        stop = ("stopped", *_cure(car.hazard, hand, shoe))
    else:
        stop = ("rolling", len(kms))
    limit = ("limited", *_cure(SPEED_LIMIT, hand, shoe)) if car.speed_limit else ("unlimited", 0)
    return [stop, limit]


def _cure(hazard: Card, hand: list[Card], shoe: Mapping[Card, int]) -> Feature:
    if SAFETY_FOR[hazard] in hand:
        return ("safety", 0)
    if REMEDY_FOR[hazard] in hand:
        return ("remedy", 0)
    return ("waiting", shoe.get(REMEDY_FOR[hazard], 0) + shoe.get(SAFETY_FOR[hazard], 0))


def _battle(
    car: Car, hand: list[Card], held: list[Card], shoe: Mapping[Card, int], seats: int
) -> list[Feature]:
    """For each hazard: the car's cover, the copies that rivals hold and those yet to be drawn."""
    features: list[Feature] = []
    stops = 0
    for hazard, remedy, safety in MEMO:
        own = hand.count(hazard)
        stops += own * (hazard is not SPEED_LIMIT)
        if safety in car.safeties:
            features.append(("safe", _SORT[hazard], 0))
            continue
        cover = "safety" if safety in hand else max(0, min(hand.count(remedy) - car.suffers(hazard), 2))
        features.append(
            ("exposed", _SORT[hazard], cover, min(held.count(hazard) - own, 2), shoe.get(hazard, 0))
        )
    features.append(("attacks", seats, min(hand.count(SPEED_LIMIT), 2), min(stops, 3)))
    return features
