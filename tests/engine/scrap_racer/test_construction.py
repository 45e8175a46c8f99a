"""The construction is on spaces 7 to 9, with Stop on 8."""

import pytest

from tests.engine.scrap_racer.position import ROLL, STEP, STOP, Driver, Position, bonus
from virage_engine.scrap_racer.events import Moved


def works(*drivers, **board):
    return Position(*drivers, construction=3, **board)


def test_its_spaces_are_ordinary_then_stop_then_ordinary_and_its_boost_space_is_gone():
    track = works().view.track
    assert [space.kind for space in track.spaces[6:9]] == ["plain", "stop", "plain"]
    assert track.boost_spaces == (10, 23, 35)


def test_there_is_no_ability_step_off_stop_even_after_an_exact_drive():
    assert works(Driver(3, "drifter")).roll(5).moves == [ROLL, STOP]


def test_an_ability_step_ends_on_stop():
    race = works(Driver(3, "drifter")).drive(4, stop=STEP)
    assert (race.at[0], race[0].held) == (8, True)


def test_going_backwards_ends_on_stop_too():
    race = works(10).crash_into(-5)
    assert (race.at[0], race[0].held) == (8, True)


def test_a_harpoon_drags_its_target_no_further_back_than_stop():
    race = works(Driver(hand="harpoon"), 10).play(bonus("harpoon"))
    assert (race.at[1], race[1].held) == (8, True)


@pytest.mark.parametrize("steps", [3, -3])
def test_no_card_moves_a_racer_that_is_held(steps):
    race = works(Driver(5, "armoured")).drive(6).crash_into(steps, "leader")
    assert (race.at[0], race.seen(Moved)[-1].halt) == (8, "held")


def test_a_harpoon_does_not_move_it_either():
    assert works(5, Driver(hand="harpoon")).drive(6).play(bonus("harpoon")).at[0] == 8


def test_its_next_turn_frees_it_for_cards_and_dice():
    assert works(Driver(8, hand="nitro", held=True)).play(bonus("nitro")).at[0] == 15
    assert works(Driver(8, held=True)).drive(3).at[0] == 11
    assert works(Driver(8, held=True)).crash_into(-2).at[0] == 6


def test_nitro_into_stop_ends_the_rolling():
    race = works(Driver(4, hand="nitro")).play(bonus("nitro"))
    assert (race.at[0], race.view.active_racer) == (8, 1)


def test_a_racer_pushed_onto_stop_on_anothers_turn_still_has_its_own():
    race = works(20, 6, 30).crash_into(3, "last")
    assert race.at[1] == 8
    assert race.drive(2).at[1] == 10


def test_the_winner_of_a_duel_on_stop_is_held_no_longer_and_the_loser_is():
    race = works(4, 0, Driver(8, held=True)).drive(6, then=[1, 6])
    assert [racer.held for racer in race.view.racers] == [True, False, False]


def test_winning_the_duel_on_stop_does_not_give_back_the_dice():
    race = works(Driver(4, hand="nitro"), 0, 8).play(bonus("nitro"), dice=[6, 1])
    assert (race.at[0], race.view.active_racer) == (9, 1)
