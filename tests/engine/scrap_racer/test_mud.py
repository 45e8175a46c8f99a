"""The mud is on spaces 10 to 12."""

import pytest

from tests.engine.scrap_racer.position import Position
from virage_engine.scrap_racer.events import Duelled, MudRolled


@pytest.mark.parametrize(("die", "mud_dice", "end"), [(4, [3], 7), (5, [2, 3], 16), (6, [4], 16)])
def test_space_1_goes_back_a_die_space_2_on_by_two_and_space_3_on_by_one(die, mud_dice, end):
    race = Position(6, mud=4).drive(die, then=mud_dice)
    assert race.movements[-1] == (0, "mud", end)
    assert race.seen(MudRolled)[0].dice == mud_dice


def test_a_double_in_the_mud_is_no_crash():
    race = Position(6, mud=4).drive(5, then=[3, 3])
    assert (race.at[0], race[0].markers) == (17, 0)


def test_driving_through_the_mud_either_way_does_nothing():
    assert Position(8, mud=4).drive(6).at[0] == 14
    assert Position(14, mud=4).crash_into(-5).at[0] == 9


def test_a_card_backwards_into_the_mud_slides():
    assert Position(14, mud=4).crash_into(-3, then=[1, 2]).at[0] == 14


def test_a_duels_winner_slides():
    assert Position(6, 9, mud=4).drive(3, then=[6, 1, 5]).at[:2] == [5, 9]


def test_the_duel_comes_only_where_the_racer_ends_up():
    race = Position(6, 12, 15, mud=4).drive(6, then=[3, 6, 1])
    assert [duel.place.space for duel in race.seen(Duelled)] == [15]


def test_the_racer_lands_again_after_sliding():
    assert Position(6, mud=4, boosts=[8]).drive(4, then=[2])[0].boosts == ("flip",)


def test_mud_right_after_the_construction_sends_a_racer_back_only_as_far_as_stop():
    race = Position(9, construction=3, mud=4).drive(1, then=[6])
    assert (race.at[0], race[0].held) == (8, True)


def test_mud_moves_a_racer_once_in_a_chain_so_the_loop_with_the_construction_ends():
    race = Position(5, 8, 9, construction=3, mud=4)
    race.drive(3, then=[6, 1, 6, 1, 4, 6, 1, 6, 1])
    assert [distance for _, _, distance in race.movements] == [8, 9, 10, 8, 9, 10]
    assert race.at == [10, 8, 9]


def test_another_racer_in_the_same_chain_still_slides():
    race = Position(6, 9, mud=4).drive(4, then=[1, 1, 6, 5])
    assert race.at[:2] == [9, 5]


def test_the_mud_keeps_to_the_main_track_at_the_fork():
    assert Position(8, mud=4).drive(3, then=[5, 5]).at[0] == 21


def test_the_mud_can_carry_a_racer_home():
    race = Position(122, mud=14).drive(3, then=[4, 5])
    assert race.view.racers[0].lane == "finished"
