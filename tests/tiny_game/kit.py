"""What the conformance suite needs to know about Tiny Race."""

from collections import Counter

from tests.engine.kit import Kit
from tests.tiny_game.model import Options
from virage_engine.rng import Rng, seed_from


def reshuffle(race, seat, random):
    race.rng = Rng(seed_from(random.getrandbits(32)))


def kit_for(game):
    return Kit(
        option_mixes=[Options(), Options(goal=7), Options(goal=100)],
        census=lambda race: Counter(race.pawns),
        reshuffle=reshuffle,
        all_moves=game.all_moves,
        playthroughs={},
    )
