import pytest

from tests.engine.scrap_racer.position import Position
from virage_engine.scrap_racer.events import Duelled, LapCompleted
from virage_engine.scrap_racer.game import GAME


@pytest.mark.parametrize(
    ("rolls", "after"), [([5, 2], [5, 4]), ([2, 5], [4, 5]), ([3, 3, 1, 1, 2, 1], [5, 4])]
)
def test_the_higher_roll_advances_and_ties_roll_again(rolls, after):
    race = Position(1, 4).drive(3, then=rolls)
    [duel] = race.seen(Duelled)
    assert race.at[:2] == after
    assert sorted(duel.winner.rolls + duel.loser.rolls) == sorted(rolls)


def test_passing_through_a_racer_is_no_duel():
    assert Position(1, 3).drive(4).seen(Duelled) == []


def test_racers_on_different_laps_duel():
    assert Position(1, 46).drive(3, then=[1, 2]).at[:2] == [4, 47]


def test_a_chain_of_duels_goes_on_with_each_winner():
    race = Position(1, 4, 5, 6).drive(3, then=[6, 1, 1, 6, 6, 1])
    assert race.movements[1:] == [(0, "duel", 5), (2, "duel", 6), (2, "duel", 7)]
    assert race.at == [5, 4, 7, 6]


def test_the_winner_lands_again():
    assert Position(4, 7, boosts=[8]).drive(3, then=[1, 6])[1].boosts == ("flip",)


def test_a_movement_backwards_ends_in_a_duel_too():
    assert Position(10, 7).crash_into(-3, then=[6, 1]).at[:2] == [8, 7]


def test_a_duel_can_carry_a_racer_over_the_line_to_its_goal_card():
    race = Position(39, 42, 10).next_card("goal", 3, "last").drive(3, then=[1, 6])
    assert [event.seat for event in race.seen(LapCompleted)] == [1]
    assert race.at == [42, 43, 13]


def test_a_duel_can_win_the_race_out_of_turn():
    race = Position(126, 0, 123, turn=2).drive(3, then=[1, 6])
    assert GAME.result(race.race).winners == [0]
