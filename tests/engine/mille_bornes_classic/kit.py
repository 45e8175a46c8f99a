from collections import Counter

from tests.engine.kit import Kit
from tests.engine.mille_bornes.kit import KIT as CARD_GAME_KIT
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.rng import Rng, seed_from


def census(match):
    race = match.race
    piles = [race.shoe, race.discards, *race.hands, [race.pending.card] if race.pending else []]
    piles += [car.distance_cards + car.battle + car.safeties for car in race.cars]
    return Counter(card for pile in piles for card in pile)


def reshuffle(match, seat, random):
    """A partner's cards are as hidden as an opponent's, and so are the deals to come."""
    race = match.race
    hidden = [race.shoe, *(hand for holder, hand in enumerate(race.hands) if holder != seat)]
    cards = [card for pile in hidden for card in pile]
    random.shuffle(cards)
    for pile in hidden:
        pile[:] = [cards.pop() for _ in pile]
    if race.drawn:
        race.drawn = race.hands[race.turn][-1]
    match.rng = Rng(seed_from(random.getrandbits(32)))


KIT = Kit(
    # Three mixes and four table sizes have no common factor, so every pair of them is played.
    option_mixes=[Options(1), Options(1000, first_seat=1), Options(1500, answer_seconds=60)] * 4,
    census=census,
    reshuffle=reshuffle,
    all_moves=[*CARD_GAME_KIT.all_moves, FINISH, EXTEND],
    playthroughs={
        "two-seats": (2, Options(2000)),
        "two-pairs": (4, Options(2000)),
        "three-pairs": (6, Options(1, first_seat=5)),
    },
)
