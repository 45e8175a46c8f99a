import pytest

from tests.engine.scrap_racer.position import CRASH, FLIP, ROLL, STOP, TURN_IN, Driver, Position, bonus
from virage_engine.scrap_racer.events import DieDropped
from virage_engine.scrap_racer.game import GAME


def test_one_card_is_played_a_turn_before_the_first_die():
    race = Position(Driver(hand="turbo nitro nitro"))
    assert race.moves == [ROLL, bonus("nitro"), bonus("turbo")]
    assert race.refusal(bonus("harpoon")) == "not_in_hand"
    assert race.play(bonus("turbo")).refusal(bonus("nitro")) == "one_bonus_a_turn"
    assert Position(Driver(hand="nitro")).roll(2).refusal(bonus("nitro")) == "already_rolled"


def test_nitro_moves_7_and_lands_and_the_dice_follow():
    race = Position(Driver(1, hand="nitro"), boosts=[8]).play(bonus("nitro"))
    assert (race.at[0], race[0].boosts, race[0].hand) == (8, ("flip",), ())
    assert race.drive(3).at[0] == 11


def test_turbo_counts_the_highest_die_twice_for_one_turn():
    race = Position(Driver(hand="turbo")).play(bonus("turbo")).roll(2, 5, 1)
    assert race.view.total == 13
    assert race.play(STOP).drive(2, 5).at[:2] == [13, 7]


def test_a_roll_cage_drops_the_double_and_stops():
    race = Position(Driver(hand="roll_cage")).play(bonus("roll_cage")).roll(6, 4)
    assert race.view.crash_chance == 0
    race.roll(6)
    assert (race.at[0], race[0].markers, race.seen(DieDropped)[0].die) == (10, 0, 6)


def test_in_a_roll_cage_a_double_may_still_be_mended_and_the_stop_is_still_a_choice():
    race = Position(Driver(12, hand="roll_cage", boosts="flip")).play(bonus("roll_cage")).roll(6, 2, 6)
    assert race.moves == [STOP, TURN_IN, FLIP]
    assert [stop.end.space for stop in race.view.stops] == [20, 2]
    assert (race.refusal(CRASH), race.refusal(ROLL)) == ("roll_cage", "double")
    assert ROLL in race.play(FLIP).moves


def test_the_die_that_a_roll_cage_drops_is_not_one_of_the_daredevils_three():
    race = Position(Driver(0, "daredevil", hand="roll_cage")).play(bonus("roll_cage")).roll(1, 2, 2)
    assert race.at[0] == 3


def test_a_harpoon_pulls_the_leading_rival_back_even_from_behind_the_thrower():
    assert Position(Driver(30, hand="harpoon"), 10, 20).play(bonus("harpoon")).at == [30, 10, 15]


def test_a_harpoon_with_no_rival_left_racing_does_nothing():
    race = Position(130, 128, Driver(100, hand="harpoon"), turn=2).play(bonus("harpoon"))
    assert (race.at, race.moves) == ([130, 128, 100], [ROLL])


@pytest.mark.parametrize(("held", "supply"), [("", 22), ("flip flip", 23)])
def test_a_toolbox_takes_two_boosts_or_as_many_as_fit(held, supply):
    race = Position(Driver(hand="toolbox", boosts=held)).play(bonus("toolbox"))
    assert (race.view.supply, len(race[0].boosts)) == (supply, len(held.split()) + 24 - supply)


def test_a_hand_is_shown_to_its_own_seat_alone():
    race = Position(Driver(hand="nitro"), Driver(hand="turbo toolbox")).race
    assert [GAME.view(race, seat).hand for seat in (0, 1, 2, None)] == [
        ["nitro"],
        ["turbo", "toolbox"],
        [],
        None,
    ]
    assert [racer.cards for racer in GAME.view(race, None).racers] == [1, 2, 0]
