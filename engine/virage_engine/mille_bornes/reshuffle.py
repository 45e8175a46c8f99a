"""The `reshuffle` option: what goes into a new shoe.

The discards alone would not do. The deck has 3,500 km for four cars, and once the 25s are all laid, a car at
975 km can never finish. So laid distance goes back too, and the pawns keep the count.
"""

from collections.abc import Sequence

from virage_engine.mille_bornes.cards import KM200, Card
from virage_engine.mille_bornes.state import Car

MOST_RESHUFFLES = 3


def goes_back(distance_card: Card) -> bool:
    """A 200 stays with its car, where it counts towards the limit of two."""
    return distance_card is not KM200


def cards_to_reshuffle(discards: Sequence[Card], cars: Sequence[Car]) -> list[Card]:
    """In the order that the shuffle starts from: the discards, then each seat's distance, all oldest first."""
    return [*discards, *(card for car in cars for card in car.distance_cards if goes_back(card))]
