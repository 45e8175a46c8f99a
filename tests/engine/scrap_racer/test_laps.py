import pytest

from tests.engine.scrap_racer.position import Driver, Position
from virage_engine.scrap_racer.events import BoostTaken, CardDrawn, LapCompleted, Moved


def crossing(*others, **board):
    """The first racer is two short of its second lap, and the goal card will move the last racer."""
    return Position(41, *others, **board).next_card("goal", 1, "last")


def test_leaving_the_grid_is_not_a_lap_and_nor_is_standing_on_42():
    race = Position(0, 40).drive(3).drive(2)
    assert race.seen(LapCompleted) == []
    assert [(racer.space, racer.laps) for racer in race.view.racers[:2]] == [(3, 0), (42, 0)]


def test_crossing_the_line_refills_the_empty_boost_spaces_and_then_draws_a_goal_card():
    race = crossing(boosts=[10]).drive(4)
    assert [type(event) for event in race.events[1:4]] == [Moved, LapCompleted, CardDrawn]
    assert race.seen(LapCompleted)[0].refilled == [8, 23, 35]
    assert (race.view.racers[0].space, race.view.racers[0].laps) == (3, 1)


def test_the_refill_stops_when_the_supply_runs_out():
    race = crossing()
    race.race.piles.supply = [0, 0, 2]
    assert race.drive(4).seen(LapCompleted)[0].refilled == [8, 10]


def test_only_a_racer_exactly_on_a_refilled_space_takes_the_boost_even_the_collector():
    race = crossing(23, Driver(9, "collector"), 0).drive(4)
    assert [(event.seat, event.space) for event in race.seen(BoostTaken)] == [(1, 23)]


def test_going_back_over_the_line_lowers_the_laps_and_crossing_it_again_earns_nothing():
    race = Position(44, 10, 20).crash_into(-4)
    assert (race.view.racers[0].space, race.view.racers[0].laps) == (40, 0)
    race.drive(1).drive(1).drive(6)
    assert race.view.racers[0].laps == 1
    assert race.seen(LapCompleted) == []


def test_the_goal_card_waits_for_the_end_of_the_chain():
    race = crossing(44, 20).drive(3, then=[6, 1])
    assert [cause for _, cause, _ in race.movements] == ["dice", "duel", "goal_card"]


def test_a_racer_that_the_mud_drags_back_over_the_line_has_not_crossed_it():
    race = crossing(mud=2).drive(5, then=[6])
    assert (race.at[0], race.seen(LapCompleted)) == (40, [])


def test_two_that_cross_in_one_chain_draw_front_to_back():
    # The first loses a duel past the line. The mud drags the winner back onto the second, who wins its way over.
    race = Position(41, 42, 45, 20, mud=2).next_card("goal", 1, "last")
    race.drive(4, then=[1, 6, 4, 1, 6])
    assert race.at[:3] == [45, 43, 42]
    assert [event.seat for event in race.seen(LapCompleted)] == [0, 1]


def test_a_goal_card_that_takes_another_over_the_line_has_it_draw_before_the_next_racer_moves():
    race = Position(41, 42, 20).next_card("goal", 2, "behind").drive(6)
    assert race.movements[1:] == [(1, "goal_card", 44), (2, "goal_card", 22), (2, "goal_card", 24)]
    assert [event.seat for event in race.seen(CardDrawn)] == [0, 1]


@pytest.mark.parametrize(("laps", "at"), [(1, 41), (3, 125)])
def test_the_last_lap_has_no_refill_and_no_goal_card(laps, at):
    race = Position(at, laps=laps).drive(4)
    assert race.seen(LapCompleted) == race.seen(CardDrawn) == []
