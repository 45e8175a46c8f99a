import pytest

from tests.engine.scrap_racer.position import PASS, ROLL, STEP, STOP, TURN_IN, Driver, Position, bonus
from virage_engine.scrap_racer.events import LapCompleted, Moved
from virage_engine.scrap_racer.moves import DropScrap


@pytest.mark.parametrize(("die", "value"), [(1, 2), (2, 3), (3, 4)])
def test_landing_in_the_scrapyard_takes_a_token_from_that_spaces_pile(die, value):
    race = Position(27, scrapyard=10).drive(die)
    assert race[0].scrap == (value,)
    assert [pile.left for pile in race.view.track.piles] == [4 - (pile == die) for pile in (1, 2, 3)]


def test_an_empty_pile_gives_nothing():
    race = Position(27, scrapyard=10)
    race.race.board.yard_left[0] = 0
    assert race.drive(1)[0].scrap == ()


def test_a_duel_in_the_scrapyard_gives_its_winner_a_second_token():
    assert Position(27, 28, scrapyard=10).drive(1, then=[6, 1])[0].scrap == (2, 3)


def test_going_backwards_into_the_scrapyard_takes_a_token_and_through_it_does_not():
    assert Position(32, scrapyard=10).crash_into(-3)[0].scrap == (3,)
    assert Position(32, scrapyard=10).crash_into(-5)[0].scrap == ()


def test_a_token_cant_be_dropped_on_the_turn_that_it_was_taken():
    race = Position(Driver(23, hand="nitro"), scrapyard=10).play(bonus("nitro")).drive(3)
    assert (race[0].scrap, race.view.active_racer) == ((4,), 1)

    race = Position(Driver(23, hand="nitro", scrap=(2,)), scrapyard=10).play(bonus("nitro")).drive(3)
    assert race.moves == [DropScrap(2), PASS]
    assert (race.refusal(DropScrap(4)), race.refusal(DropScrap(3))) == ("fresh_scrap", "no_such_scrap")


def test_one_token_is_dropped_at_the_end_of_a_turn_or_none():
    race = Position(Driver(1, scrap=(3, 2, 3))).roll(4)
    assert race.refusal(DropScrap(3)) == "turn_not_over"
    assert race.play(STOP).refusal(ROLL) == "dropping_scrap"
    race.play(DropScrap(3))
    assert (race.tokens, race[0].scrap, race.view.active_racer) == ({5: 3}, (2, 3), 1)
    assert Position(Driver(1, scrap=(3,))).drive(4).play(PASS).tokens == {}


def test_a_token_may_be_dropped_after_a_crash():
    assert Position(Driver(1, scrap=(2,))).crash_into(3).play(DropScrap(2)).tokens == {4: 2}


def test_no_token_is_dropped_in_the_scrapyard_on_the_grid_on_the_pits_centre_or_on_another():
    def carrying(at, **board):
        return Position(Driver(at, scrap=(2,)), **board)

    for race in (
        carrying(27, scrapyard=10).drive(2),
        carrying(1).crash_into(-3),
        carrying("pit 2").drive(1).play(PASS),
        carrying(5, tokens={5: 3}).crash_into(1, "last"),
    ):
        assert race.view.active_racer == 1


@pytest.mark.parametrize(("die", "end", "left"), [(3, 4, {5: 3}), (4, 5, {}), (6, 7, {})])
def test_entering_a_token_costs_its_value_and_removes_it(die, end, left):
    race = Position(3, tokens={5: 3}).drive(die)
    assert (race.at[0], race.tokens) == (end, left)


@pytest.mark.parametrize(("steps", "end", "left"), [(-3, 6, {5: 3}), (-5, 4, {})])
def test_it_costs_the_same_backwards(steps, end, left):
    race = Position(7, tokens={5: 3}).crash_into(steps)
    assert (race.at[0], race.tokens) == (end, left)


def test_the_racer_on_a_token_leaves_for_free_and_it_stays():
    race = Position(5, tokens={5: 4}).drive(2)
    assert (race.at[0], race.tokens) == (7, {5: 4})


def test_whoever_pays_to_join_the_racer_on_a_token_duels_it():
    race = Position(4, 5, tokens={5: 2}).drive(2, then=[6, 1])
    assert (race.at[:2], race.tokens) == ([6, 5], {})


def test_a_racer_that_cant_move_at_all_does_not_land_again():
    race = Position(30, tokens={31: 4}, scrapyard=10).drive(3)
    assert (race.at[0], race[0].scrap, race.seen(Moved)[0].halt) == (30, (), "scrap")


def test_ability_steps_never_enter_a_token_however_many_they_are():
    race = Position(Driver(1, "drifter", also="daredevil"), tokens={9: 2}).drive(1, 2, 3, stop=STEP)
    assert (race.at[0], race.tokens) == (8, {9: 2})


def test_a_token_on_stop_is_paid_for_and_the_rest_is_lost():
    race = Position(7, tokens={8: 2}, construction=3).drive(6)
    assert (race.at[0], race[0].held, race.tokens) == (8, True, {})


def test_a_token_before_stop_can_leave_a_racer_short_of_it():
    race = Position(6, tokens={7: 3}, construction=3).drive(3)
    assert (race.at[0], race[0].held) == (7, False)


def test_a_token_just_after_stop_is_not_reached_and_then_bars_the_way_out():
    race = Position(5, 20, 30, tokens={9: 4}, construction=3).drive(6, 5).drive(1).drive(1).drive(3)
    assert (race.at[0], race[0].held, race.tokens) == (8, False, {9: 4})


def test_the_mud_pays_for_tokens():
    race = Position(9, tokens={13: 3}, mud=4).drive(3, then=[4])
    assert (race.at[0], race.tokens) == (14, {})


def test_a_racer_that_a_token_keeps_in_the_mud_duels_there():
    race = Position(9, 12, tokens={13: 4}, mud=4).drive(3, then=[2, 6, 1])
    assert (race.at[:2], race.tokens) == ([13, 12], {})


def test_a_token_in_the_mud_is_paid_for_before_sliding():
    assert Position(9, tokens={10: 2}, mud=4).drive(2, then=[3]).at[0] == 7


def test_a_token_just_past_the_fork_bars_its_own_lane_alone():
    on_track, in_pit = (Position(17, tokens={where: 4}).roll(3).view.stops for where in (19, "pit 1"))
    assert [(stop.end.lane, stop.end.space) for stop in on_track] == [("track", 18), ("pit", 2)]
    assert [(stop.end.lane, stop.end.space) for stop in in_pit] == [("track", 20), ("track", 18)]


def test_a_token_on_the_fork_is_paid_for_on_either_route():
    race = Position(17, tokens={18: 2}).drive(3, stop=TURN_IN)
    assert (race.at[0], race.tokens) == ("pit 1", {})


def test_a_token_may_be_dropped_in_the_detour():
    race = Position(Driver(17, scrap=(3,))).drive(2, stop=TURN_IN).play(DropScrap(3))
    assert race.view.track.pit.scrap == [3, None, None, None, None]


def test_a_token_just_past_the_line_can_deny_the_lap():
    race = Position(41, tokens={1: 3}).drive(3)
    assert (race.at[0], race.seen(LapCompleted)) == (42, [])


def test_a_token_just_before_the_line_can_stop_a_racer_going_back_over_it():
    assert Position(44, tokens={42: 4}).crash_into(-4).view.racers[0].laps == 1


def test_a_token_on_space_1_can_keep_a_racer_on_the_grid():
    assert Position(Driver(0, "sprinter"), tokens={1: 4}).roll(3).moves == [ROLL, STOP]
