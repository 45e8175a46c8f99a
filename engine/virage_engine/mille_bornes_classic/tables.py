"""What the number of seats decides: the sides, the deck and the length of the trip."""

from virage_engine.mille_bornes_common.cards import DECK, HAND_SIZE, HAZARDS, Card

SEAT_COUNTS = (2, 3, 4, 6)
SHORT_TRIP = 700
LONG_TRIP = 1000
_MOST_SEATS_ALONE = 3


def count_sides(seats: int) -> int:
    """Partners sit opposite each other, so a seat's side is its number modulo this."""
    return seats if seats <= _MOST_SEATS_ALONE else seats // 2


def deck_for(seats: int) -> list[Card]:
    """Players on their own leave out one of each hazard."""
    deck = list(DECK)
    if seats <= _MOST_SEATS_ALONE:
        for hazard in HAZARDS:
            deck.remove(hazard)
    return deck


def shoe_after_deal(seats: int) -> int:
    return len(deck_for(seats)) - seats * HAND_SIZE


def trip_for(seats: int) -> int:
    return LONG_TRIP if seats == 4 else SHORT_TRIP
