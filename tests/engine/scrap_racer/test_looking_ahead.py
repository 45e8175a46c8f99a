from random import Random

import pytest

from tests.engine.scrap_racer.position import ROLL, Driver, Position
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.bots.dice import DiceTree, faces_of
from virage_engine.scrap_racer.bots.pace import turns_to_finish
from virage_engine.scrap_racer.components import Boost
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options


def chances(race):
    return GAME.estimate(race.race.copy(), Random(0))


def tree(**rules):
    """A drive is worth its total, and a crash nothing."""
    return DiceTree(lambda total, dice, boosts: total, lambda double, boosts: 0, **rules)


def test_the_dice_tree_gives_the_exact_worth_of_one_more_die():
    held = faces_of((1, 2))
    assert tree().roll(held, (), 0) == pytest.approx((6 + 7 + 8 + 9) / 6)
    assert tree(caged=True).roll(held, (), 0) == pytest.approx((3 + 3 + 6 + 7 + 8 + 9) / 6)
    assert tree(turbo=True).roll(held, (), 0) == pytest.approx((9 + 11 + 13 + 15) / 6)
    assert tree().roll(held, (Boost.FLIP,), 0) == pytest.approx((9 + 8 + 7 + 7 + 8 + 9) / 6)
    assert tree(thrifty=True).roll(held, (Boost.FLIP,), 0) == pytest.approx((9 + 8 + 6 + 7 + 8 + 9) / 6)


def test_the_last_spaces_before_stop_are_all_a_whole_turn_from_it():
    turns, _ = turns_to_finish(Position(construction=6).race.track, 3)
    assert turns[16] - turns[17] == pytest.approx(1, abs=0.05)
    assert turns[14] - turns[16] < 0.1


def test_each_lap_of_a_long_race_adds_the_same_turns():
    short, middle, long = (turns_to_finish(Position().race.track, laps)[0] for laps in (1, 2, 3))
    assert (len(long), long[-30:]) == (127, middle[-30:])
    assert long[10] - middle[10] == pytest.approx(middle[10] - short[10], abs=0.1)


def test_distance_boosts_cards_and_abilities_each_raise_the_estimate():
    level = chances(Position(30, 29, 28))[0]
    for better in (Driver(33), Driver(30, boosts="flip"), Driver(30, hand="nitro"), Driver(30, "sprinter")):
        assert chances(Position(better, 29, 28))[0] > level


def test_a_lead_counts_for_more_near_the_finish():
    assert 0.9 > chances(Position(110, 100, 98))[0] > chances(Position(26, 16, 14))[0] > 1 / 3


def test_in_the_last_round_those_who_have_moved_and_are_beaten_have_no_chance():
    first, home, last = chances(Position(120, 128, 90, turn=2))
    assert first == 0
    assert home > 0.95 > 0.05 > last > 0


def test_an_imagined_race_has_the_decks_that_counting_the_cards_gives():
    race, events = GAME.start(Setup(8, Options(laps=5), seed_from(0)))
    random = Random(0)
    while race.moves:
        # Always rolling on crashes often enough to run through every deck.
        events += GAME.apply(
            race, ROLL if ROLL in race.moves and random.random() < 0.7 else random.choice(race.moves)
        )
        if random.random() < 0.03:
            piles = GAME.imagine(GAME.view(race, 0), events)(random).piles
            assert (piles.decks, piles.played) == (race.piles.decks, race.piles.played)
    assert sum(event.type == "bonus_drawn" for event in events) > 28
