from tests.engine.scrap_racer.position import ROLL, STEP, Driver, Position, bonus
from virage_engine.game import Result
from virage_engine.scrap_racer.events import Finished
from virage_engine.scrap_racer.game import GAME


def test_the_round_is_played_out_and_the_furthest_past_the_line_wins():
    race = Position(125, 124, 100).drive(3)
    assert (race.view.last_round, GAME.result(race.race)) == (True, None)
    race.drive(6).drive(1)
    assert GAME.result(race.race) == Result([1], [2, 1, 3], "finish")
    assert [(racer.lane, racer.space, racer.laps) for racer in race.view.racers[:2]] == [
        ("finished", 2, 3),
        ("finished", 4, 3),
    ]


def test_racers_earlier_in_the_order_get_no_more_turns():
    race = Position(120, 110, 125, turn=2).drive(2)
    assert GAME.result(race.race).places == [2, 3, 1]
    assert race.refusal(ROLL) == "race_over"


def test_a_tie_goes_to_the_first_to_arrive_with_no_duel():
    race = Position(0, 125, 124, turn=1).drive(3).drive(4)
    assert GAME.result(race.race).places == [3, 1, 2]


def test_nothing_on_the_track_touches_a_racer_past_the_line():
    race = Position(125, 5, tokens={1: 4}, boosts=[8], construction=3, mud=2).drive(6, 5)
    assert (race.at[0], race.tokens, race[0].boosts) == (136, {1: 4}, ())


def test_an_ability_step_can_cross_the_line_but_none_is_taken_beyond_it():
    assert Position(Driver(123, "sprinter")).drive(3, stop=STEP).view.racers[0].lane == "finished"
    assert Position(Driver(123, "daredevil")).roll(1, 2, 3).refusal(STEP) == "no_ability_step"


def test_a_racer_that_nitro_takes_home_rolls_no_more():
    race = Position(Driver(122, hand="nitro", scrap=(2,))).play(bonus("nitro"))
    assert (race.at[0], race.view.active_racer) == (129, 1)


def test_a_racer_that_a_card_takes_home_misses_its_turn():
    race = Position(100, 126, 90).crash_into(1, "others")
    assert (race.view.active_racer, len(race.seen(Finished))) == (2, 1)


def test_on_the_grid_standings_follow_turn_order_even_after_going_back_to_it():
    race = Position(2, 0, 0).crash_into(-3)
    assert [racer.place for racer in race.view.racers] == [1, 2, 3]
