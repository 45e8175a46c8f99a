"""Positions written out in a test. Cards are named in a string, with spaces between them."""

import pytest

from tests.engine.mille_bornes.position import LONG_SHOE, cards
from virage_engine.game import IllegalMoveError
from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_classic.state import Match, Race
from virage_engine.mille_bornes_classic.tables import count_sides, trip_for
from virage_engine.rng import Rng, seed_from


def car(distance=0, *, rolling=True, hazards="", safeties="", coups="", two_hundreds=0):
    """`coups` are further safeties, laid by coup fourré."""
    made = Car.on_the_grid()
    made.distance, made.rolling, made.two_hundreds = distance, rolling, two_hundreds
    made.safeties, made.coups_fourres = tuple(cards(f"{safeties} {coups}")), tuple(cards(coups))
    for hazard in cards(hazards):
        made.take_hit(hazard)
    return made


def position(*hands, cars=(), shoe=LONG_SHOE, discards="", turn=0, totals=(), **options):
    """`turn` has drawn and is to move. The shoe is written from the top. Cars not given are rolling.

    With `totals`, it is the second hand.
    """
    sides = count_sides(len(hands))
    all_cars = [*cars, *(car() for _ in range(sides - len(cars)))]
    held = [cards(hand) for hand in hands]
    race = Race(all_cars, held, cards(shoe)[::-1], cards(discards), trip_for(len(hands)), turn)
    points = tuple((total,) for total in totals) or ((),) * sides
    return Match(Options(**options), Rng(seed_from("position")), race, len(points[0]) + 1, 0, points)


def make(match, *moves):
    """Make the moves, and give all their events."""
    return [event for move in moves for event in GAME.apply(match, move)]


def refusal(match, move):
    """The reason that a move is refused, or None. Listing and applying must agree."""
    if move in GAME.legal_moves(match):
        GAME.apply(match.copy(), move)
        return None
    with pytest.raises(IllegalMoveError) as refused:
        GAME.apply(match, move)
    return refused.value.reason
