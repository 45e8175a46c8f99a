"""What is in the box, and what each card does to which."""

from enum import StrEnum

LIMITED_KM = 50
MOST_TWO_HUNDREDS = 2
HAND_SIZE = 6


class Card(StrEnum):
    """Five distances, five hazards, five remedies and four safeties."""

    KM25 = "km25"
    KM50 = "km50"
    KM75 = "km75"
    KM100 = "km100"
    KM200 = "km200"
    RED_LIGHT = "red_light"
    SPEED_LIMIT = "speed_limit"
    OUT_OF_GAS = "out_of_gas"
    FLAT_TIRE = "flat_tire"
    ACCIDENT = "accident"
    GREEN_LIGHT = "green_light"
    END_OF_LIMIT = "end_of_limit"
    GASOLINE = "gasoline"
    SPARE_TIRE = "spare_tire"
    REPAIRS = "repairs"
    RIGHT_OF_WAY = "right_of_way"
    EXTRA_TANK = "extra_tank"
    PUNCTURE_PROOF = "puncture_proof"
    DRIVING_ACE = "driving_ace"


# The cards that rules single out. A global is several times quicker to read than an enum's member.
KM25 = Card.KM25
KM200 = Card.KM200
RED_LIGHT = Card.RED_LIGHT
SPEED_LIMIT = Card.SPEED_LIMIT
GREEN_LIGHT = Card.GREEN_LIGHT
RIGHT_OF_WAY = Card.RIGHT_OF_WAY

COPIES = {
    Card.KM25: 10,
    Card.KM50: 10,
    Card.KM75: 10,
    Card.KM100: 12,
    Card.KM200: 4,
    Card.RED_LIGHT: 5,
    Card.SPEED_LIMIT: 4,
    Card.OUT_OF_GAS: 3,
    Card.FLAT_TIRE: 3,
    Card.ACCIDENT: 3,
    Card.GREEN_LIGHT: 14,
    Card.END_OF_LIMIT: 6,
    Card.GASOLINE: 6,
    Card.SPARE_TIRE: 6,
    Card.REPAIRS: 6,
    Card.RIGHT_OF_WAY: 1,
    Card.EXTRA_TANK: 1,
    Card.PUNCTURE_PROOF: 1,
    Card.DRIVING_ACE: 1,
}
DECK = tuple(card for card, copies in COPIES.items() for _ in range(copies))

KM = {Card.KM25: 25, Card.KM50: 50, Card.KM75: 75, Card.KM100: 100, Card.KM200: 200}
DISTANCE_CARDS = sum(COPIES[card] for card in KM)

MEMO = (
    (Card.RED_LIGHT, Card.GREEN_LIGHT, Card.RIGHT_OF_WAY),
    (Card.SPEED_LIMIT, Card.END_OF_LIMIT, Card.RIGHT_OF_WAY),
    (Card.OUT_OF_GAS, Card.GASOLINE, Card.EXTRA_TANK),
    (Card.FLAT_TIRE, Card.SPARE_TIRE, Card.PUNCTURE_PROOF),
    (Card.ACCIDENT, Card.REPAIRS, Card.DRIVING_ACE),
)
"""The memo card: each hazard, its remedy and its safety."""

REMEDY_FOR = {hazard: remedy for hazard, remedy, _ in MEMO}
SAFETY_FOR = {hazard: safety for hazard, _, safety in MEMO}
CURES = {remedy: hazard for hazard, remedy, _ in MEMO}
COVERS = {
    safety: tuple(hazard for hazard, its_safety in SAFETY_FOR.items() if its_safety is safety)
    for safety in SAFETY_FOR.values()
}

HAZARDS = frozenset(REMEDY_FOR)
REMEDIES = frozenset(CURES)
SAFETIES = frozenset(COVERS)
