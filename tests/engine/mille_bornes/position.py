"""Positions written out in a test. Cards are named in a string, with spaces between them."""

import pytest

from virage_engine.game import IllegalMoveError
from virage_engine.mille_bornes.cards import DECK, Card, Pawn
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import Attack, Discard, Play
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes.reshuffle import MOST_RESHUFFLES
from virage_engine.mille_bornes.rules import count_distance
from virage_engine.mille_bornes.state import Car, Race
from virage_engine.rng import Rng, seed_from

LONG_SHOE = "km25 " * 30
SIX = "km100 km100 km75 km75 km50 km50 "


def cards(names):
    return [Card(name) for name in names.split()]


def play(name):
    return Play(Card(name))


def discard(name):
    return Discard(Card(name))


def attack(name, target):
    return Attack(Card(name), target)


def car(distance=0, *, started=True, hazards="", safeties="", two_hundreds=0):
    made = Car.on_the_grid(Pawn.MARIO)
    made.distance, made.started, made.two_hundreds = distance, started, two_hundreds
    made.safeties, made.battle = tuple(cards(safeties)), tuple(cards(hazards))
    for hazard in made.battle:
        made.suffer(hazard)
    return made


def position(*hands, cars=(), shoe=LONG_SHOE, discards="", turn=0, **options):
    """`turn` has drawn and is to move. The shoe is written from the top. Cars not given have started."""
    all_cars = [*cars, *(car() for _ in hands[len(cars) :])]
    pile = cards(shoe)[::-1]
    held = [cards(hand) for hand in hands]
    race = Race(Options(**options), all_cars, held, pile, count_distance(pile), cards(discards), turn)
    if race.options.reshuffle:
        race.reshuffles_left, race.rng = MOST_RESHUFFLES, Rng(seed_from("position"))
    return race


def whole_deck(*hands, **table):
    """A position whose shoe holds every card that is nowhere else."""
    race = position(*hands, shoe="", **table)
    rest = list(DECK)
    for card in [
        *race.discards,
        *(card for pile in race.hands + [each.battle for each in race.cars] for card in pile),
    ]:
        rest.remove(card)
    race.shoe, race.distance_in_shoe = rest[::-1], count_distance(rest)
    return race


def make(race, *moves):
    """Make the moves, and give all their events."""
    return [event for move in moves for event in GAME.apply(race, move)]


def refusal(race, move):
    """The reason that a move is refused, or None. Listing and applying must agree."""
    if move in GAME.legal_moves(race):
        GAME.apply(race.copy(), move)
        return None
    with pytest.raises(IllegalMoveError) as refused:
        GAME.apply(race, move)
    return refused.value.reason
