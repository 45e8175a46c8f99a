"""A side's prospects in a hand, as numbers from about 0 to 1. They take every seat's cards as known."""

from virage_engine.mille_bornes_classic.bots.standard import remedies_wanted
from virage_engine.mille_bornes_classic.state import Race
from virage_engine.mille_bornes_classic.tables import LONG_TRIP
from virage_engine.mille_bornes_common.cards import (
    COVERS,
    CURES,
    DECK,
    GREEN_LIGHT,
    KM,
    REMEDY_FOR,
    RIGHT_OF_WAY,
    SAFETIES,
    SAFETY_FOR,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes_common.finish import fuel, routes

_STOPS = [hazard for hazard in REMEDY_FOR if hazard is not SPEED_LIMIT]
_RIVAL_FEATURES = 10
"""The first so many of a side's own features are also given to its rivals."""


def describe(race: Race) -> list[list[float]]:
    """For each side: its own features, the main ones of the rival that has driven furthest, and the table's."""
    sides = range(len(race.cars))
    held = [[card for hand in race.hands[side :: len(sides)] for card in hand] for side in sides]
    own = [_own_features(race, side, held) for side in sides]
    table = [
        len(race.shoe) / len(DECK),
        not race.shoe,
        race.trip == LONG_TRIP,
        len(sides) > 2,
        len(race.hands) > len(sides),
    ]
    first, second, *_ = sorted(sides, key=lambda side: -race.cars[side].distance)
    return [own[side] + own[second if side == first else first][:_RIVAL_FEATURES] + table for side in sides]


def _own_features(race: Race, side: int, held: list[list[Card]]) -> list[float]:
    car, cards = race.cars[side], held[side]
    left, kms = race.trip - car.distance, fuel(car, cards)
    route = routes(kms).get(left) if sum(kms) >= left else None
    in_hand = [card for card in cards if card in SAFETIES]
    cover = {*car.safeties, *in_hand}
    lacking = [
        card for card in remedies_wanted(car) if card not in cards and SAFETY_FOR[CURES[card]] not in cover
    ]
    has_green = GREEN_LIGHT in cards or RIGHT_OF_WAY in cover
    stuck = bool(lacking) and not car.rolling and CURES[lacking[0]] is not SPEED_LIMIT
    threats = [card for other in held if other is not cards for card in other if card in SAFETY_FOR]
    live = [card for card in threats if card is not SPEED_LIMIT and SAFETY_FOR[card] not in cover]
    return [
        left / LONG_TRIP,
        left <= KM[Card.KM200],
        1 / len(route) if route else 0,
        min(sum([km for km in kms if km <= left]), left) / 400,
        car.rolling,
        stuck,
        not car.distance,
        len(cover) / 2,
        min(len(live), 3) / 2,
        side == race.side,
        stuck and lacking[0] is not GREEN_LIGHT,
        stuck and lacking[0] not in race.shoe,
        car.speed_limit,
        REMEDY_FOR[SPEED_LIMIT] in lacking,
        has_green,
        RIGHT_OF_WAY in cover,
        sum([REMEDY_FOR[hazard] in cards or SAFETY_FOR[hazard] in cover for hazard in _STOPS]) / 4,
        any(REMEDY_FOR[hazard] not in cards for hazard in live),
        len(in_hand) / 2,
        sum([any(hazard in threats for hazard in COVERS[safety]) for safety in in_hand]),
        not car.two_hundreds,
        race.extended_by == side,
    ]
