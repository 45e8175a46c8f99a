import pytest

from tests.engine.scrap_racer.position import CRASH, DOWN, FLIP, REROLL, ROLL, STOP, UP, Driver, Position
from virage_engine.scrap_racer.components import Boost
from virage_engine.scrap_racer.moves import UseBoost


@pytest.mark.parametrize(
    ("move", "dice", "die"), [(UP, [], 3), (DOWN, [], 1), (FLIP, [], 5), (REROLL, [4], 4)]
)
def test_a_boost_changes_the_die_just_rolled_and_leaves_the_game(move, dice, die):
    race = Position(Driver(boosts=move.boost)).roll(6, 2).play(move, dice=dice)
    assert race.view.dice == [6, die]
    assert (race[0].boosts, race.view.supply) == ((), 24)


@pytest.mark.parametrize(("die", "move"), [(6, UP), (1, DOWN)])
def test_a_nudge_does_not_wrap(die, move):
    assert Position(Driver(boosts="nudge")).roll(die).refusal(move) == "no_wrap"


@pytest.mark.parametrize("move", [UseBoost(Boost.NUDGE, 0), UseBoost(Boost.FLIP, 1)])
def test_only_a_nudge_has_a_delta(move):
    assert Position(Driver(boosts="nudge flip")).roll(3).refusal(move) == "bad_delta"


def test_a_boost_must_be_held_and_needs_a_die():
    race = Position(Driver(boosts="flip"))
    assert race.refusal(FLIP) == "no_dice"
    assert race.roll(3).refusal(REROLL) == "no_such_boost"


def test_any_number_of_boosts_change_one_die():
    race = Position(Driver(boosts="nudge nudge flip")).roll(3).play(DOWN, DOWN, FLIP)
    assert race.view.dice == [6]


def test_a_double_waits_while_a_boost_might_mend_it():
    race = Position(Driver(boosts="flip")).roll(2, 2)
    assert race.moves == [CRASH, FLIP]
    assert race.refusal(ROLL) == race.refusal(STOP) == "double"
    assert race.play(FLIP, STOP).at[0] == 7


def test_a_last_boost_that_makes_a_double_crashes_at_once():
    race = Position(Driver(boosts="reroll")).next_card("crash_1_2", 2).roll(1, 4).play(REROLL, dice=[1])
    assert (race.at[0], race[0].markers) == (2, 1)


def test_landing_on_a_boost_takes_it_and_passing_over_one_does_not():
    race = Position(5, boosts=[8, 10]).drive(5)
    assert race[0].boosts == ("flip",)
    assert [space.boost for space in race.view.track.spaces[7:10]] == [True, False, False]


def test_a_fourth_boost_stays_where_it_is():
    race = Position(Driver(5, boosts="nudge nudge nudge"), boosts=[8]).drive(3)
    assert len(race[0].boosts) == 3
    assert race.view.track.spaces[7].boost


def test_the_boost_is_taken_before_the_duel():
    race = Position(5, 8, boosts=[8]).drive(3, then=[1, 6])
    assert (race[0].boosts, race[1].boosts) == (("flip",), ())
