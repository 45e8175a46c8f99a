from tests.engine.scrap_racer.position import CRASH, PASS, ROLL, STOP, Position
from virage_engine.scrap_racer.events import Moved, Rolled


def test_a_turn_starts_with_a_roll():
    race = Position()
    assert race.moves == [ROLL]
    assert race.refusal(STOP) == "no_dice"
    assert race.refusal(PASS) == "nothing_to_pass"


def test_stopping_drives_the_sum_space_by_space_and_ends_the_turn():
    race = Position().drive(1, 3)
    assert [place.space for place in race.seen(Moved)[0].path] == [1, 2, 3, 4]
    assert (race.view.active_racer, race.view.dice) == (1, [])


def test_the_chance_of_a_crash_grows_by_a_sixth_with_each_die():
    race = Position()
    assert [race.roll(die).view.crash_chance for die in (2, 4, 6)] == [1 / 6, 2 / 6, 3 / 6]


def test_there_is_no_seventh_die():
    race = Position(1, pit=False).roll(1, 2, 3, 4, 5, 6)
    assert race.refusal(ROLL) == "no_dice_left"
    assert race.play(STOP).at[0] == 22


def test_a_die_that_equals_any_earlier_one_is_a_double():
    race = Position(10).next_card("crash_3_4", -2).roll(3, 6, 3)
    assert [event.double for event in race.seen(Rolled)] == [False, False, True]
    assert race.at[0] == 8


def test_there_is_no_crash_without_a_double():
    assert Position().roll(2).refusal(CRASH) == "no_double"


def test_a_new_round_begins_after_the_last_racer():
    race = Position().drive(1).drive(2).drive(3)
    assert (race.view.round, race.view.active_racer) == (2, 0)
