from collections import Counter
from itertools import product

from tests.engine.kit import Kit
from virage_engine.mille_bornes.cards import Card
from virage_engine.mille_bornes.moves import Accept, Attack, CoupFourre, Discard, Play
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes.rules import count_distance
from virage_engine.rng import Rng, seed_from


def census(race):
    piles = [race.shoe, race.discards, *race.hands, [race.pending.card] if race.pending else []]
    piles += [car.distance_cards + car.battle + car.safeties for car in race.cars]
    assert race.distance_in_shoe == count_distance(race.shoe)
    return Counter(card for pile in piles for card in pile)


def reshuffle(race, seat, random):
    hidden = [race.shoe, *(hand for holder, hand in enumerate(race.hands) if holder != seat)]
    cards = [card for pile in hidden for card in pile]
    random.shuffle(cards)
    for pile in hidden:
        pile[:] = [cards.pop() for _ in pile]
    race.distance_in_shoe = count_distance(race.shoe)
    if race.rng:
        race.rng = Rng(seed_from(random.random()))
    if race.drawn:
        race.drawn = race.hands[race.turn][-1]


KIT = Kit(
    # Sixteen mixes and three table sizes have no common factor, so every pair of them is played.
    option_mixes=[
        Options(*switches, first_seat=first, reshuffle=reshuffles, answer_seconds=seconds)
        for first, seconds in ((None, 5), (0, 1), (1, 3600))
        for reshuffles in (False, True)
        for switches in product([False, True], repeat=3)
    ],
    census=census,
    reshuffle=reshuffle,
    all_moves=[
        Accept(),
        CoupFourre(),
        *(kind(card) for kind in (Play, Discard) for card in Card),
        *(Attack(card, target) for card in Card for target in range(4)),
    ],
    playthroughs={
        "two-seats": (2, Options()),
        "four-seats": (4, Options()),
        "every-option": (3, Options(open_start=True, strict_discard=True, play_out=True, first_seat=2)),
        "reshuffle": (4, Options(reshuffle=True)),
    },
)
