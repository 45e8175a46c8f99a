from tests.engine.mille_bornes.position import attack, car, discard, make, play, position, refusal
from virage_engine.game import Result
from virage_engine.mille_bornes.events import Drove, RaceEnded
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import Accept


def test_exactly_1000_wins_at_once():
    race = position("km75", "km25", "km25", cars=[car(925), car(100), car(975)], shoe="")
    assert make(race, play("km75")) == [Drove(0, "km75", 1000), RaceEnded((0,), "reached_1000")]
    assert GAME.result(race) == Result([0], [1, 3, 2], "reached_1000")


def test_whoever_draws_the_last_distance_card_still_moves():
    race = position("repairs", "repairs", cars=[car(500), car(450)], shoe="km100 gasoline accident")
    make(race, discard("repairs"))
    assert GAME.result(race) is None
    make(race, play("km100"))
    assert GAME.result(race) == Result([1], [2, 1], "shoe_exhausted")
    assert len(race.shoe) == 2


def test_the_shoe_is_checked_before_the_extra_move_of_a_safety():
    race = position("extra_tank km100", "km25", cars=[car(500), car(550)], shoe="gasoline")
    make(race, play("extra_tank"))
    assert GAME.result(race).winners == [1]


def test_the_last_attack_is_answered_before_the_race_ends():
    race = position("accident", "km25", shoe="")
    make(race, attack("accident", 1))
    assert GAME.result(race) is None
    make(race, Accept())
    assert GAME.result(race).reason == "shoe_exhausted"


def test_equal_distances_share_a_place():
    race = position("repairs", "km25", "km25", cars=[car(700), car(300), car(700)], shoe="")
    make(race, discard("repairs"))
    assert GAME.result(race) == Result([0, 2], [1, 3, 1], "shoe_exhausted")


def test_no_move_follows_the_end():
    race = position("km25 km50", "km25", cars=[car(975)])
    make(race, play("km25"))
    assert refusal(race, discard("km50")) == "race_over"
