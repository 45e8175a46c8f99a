from collections import Counter
from itertools import combinations, product

from tests.engine.kit import Kit
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Section, TrackId
from virage_engine.scrap_racer.moves import (
    Crash,
    DropScrap,
    Pass,
    PlayBonus,
    Roll,
    Route,
    Stop,
    TakeAbility,
    UseBoost,
)
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.piles import BONUSES, BOOSTS
from virage_engine.scrap_racer.questions import ask_again

SECTION_MIXES = [mix for size in range(len(Section) + 1) for mix in combinations(Section, size)]
BOARDS = list(product(TrackId, SECTION_MIXES, [True, False]))


def census(race):
    """Boosts and scrap leave the game, so `test_random_races.py` follows those through the events."""
    found = Counter(race.board.tiles)
    for racer in race.racers:
        found.update(racer.abilities + racer.hand)
    for pile in (race.piles.bonuses, race.piles.played):
        found.update(dict(zip(BONUSES, pile, strict=True)))
    return found


def reshuffle(race, seat, random):
    """The seed stays, so that both states roll the same dice. `test_random_races.py` changes it."""
    cards = _spread(BONUSES, race.piles.bonuses)
    others = [racer for racer in race.racers if racer.seat != seat]
    cards += [card for racer in others for card in racer.hand]
    random.shuffle(cards)
    for racer in others:
        racer.hand = tuple(cards.pop() for _ in racer.hand)
    race.piles.bonuses = [cards.count(card) for card in BONUSES]

    boosts = _spread(BOOSTS, race.piles.supply) + [boost for boost in race.board.boosts if boost]
    random.shuffle(boosts)
    race.board.boosts = [boost and boosts.pop() for boost in race.board.boosts]
    race.piles.supply = [boosts.count(boost) for boost in BOOSTS]
    ask_again(race)


def _spread(kinds, counts):
    return [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]


KIT = Kit(
    option_mixes=[Options(*board, laps=number % 5 + 1) for number, board in enumerate(BOARDS)],
    census=census,
    reshuffle=reshuffle,
    all_moves=[
        Roll(),
        Pass(),
        *(Stop(route, ability) for route in Route for ability in (False, True)),
        *map(Crash, (False, True)),
        *(UseBoost(boost, delta) for boost in Boost for delta in (-1, 0, 1)),
        *map(PlayBonus, Bonus),
        *map(TakeAbility, Ability),
        *map(DropScrap, (2, 3, 4, 9)),
    ],
    playthroughs={
        "two-seats": (2, Options()),
        "eight-seats": (8, Options(TrackId.SERPENT, laps=2)),
        "base-game": (3, Options(TrackId.DOGLEG, sections=(), pit_stop=False, laps=2)),
    },
)
