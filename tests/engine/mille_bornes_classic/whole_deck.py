"""Positions that account for every card, as the bots that count cards need."""

from random import Random

from tests.engine.mille_bornes_classic.position import position
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.tables import deck_for
from virage_engine.mille_bornes_common.cards import HAZARDS, KM, SAFETIES

IDLE = "gasoline gasoline spare_tire spare_tire repairs repairs"
"""Six cards that a rolling car can't play. The deck has three such hands."""


def whole_deck(*hands, shoe=40, **table):
    """`shoe` is a number of cards. The rest of the deck is discarded, remedies first, then distances."""
    match = position(*hands, shoe="", **table)
    race, rest = match.race, deck_for(len(hands))
    for pile in [race.discards, *race.hands, *(car.battle + car.safeties for car in race.cars)]:
        for card in pile:
            rest.remove(card)
    Random(0).shuffle(rest)
    rest.sort(key=lambda card: (card in HAZARDS or card in SAFETIES, card in KM))
    race.discards += rest[: len(rest) - shoe]
    race.shoe = rest[len(rest) - shoe :]
    return match


def choice(level, match, seed=0):
    view = GAME.view(match, match.race.turn)
    return GAME.levels[level].bot.choose(view, GAME.legal_moves(match), (), Random(seed))
