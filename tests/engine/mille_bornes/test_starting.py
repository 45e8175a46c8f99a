import pytest

from tests.engine.mille_bornes.position import attack, car, discard, make, play, position, refusal
from virage_engine.mille_bornes.events import Drew, Started


@pytest.mark.parametrize(
    "move", [play("km25"), play("gasoline"), play("right_of_way"), attack("speed_limit", 1)]
)
def test_nothing_is_played_before_the_first_green_light(move):
    race = position(move.card, "km25", cars=[car(started=False)])
    assert refusal(race, move) == "needs_green_light"
    assert refusal(race, discard(move.card)) is None


def test_a_green_light_starts_the_car_and_ends_the_turn():
    race = position("green_light km100", "km25", cars=[car(started=False)])
    assert make(race, play("green_light")) == [Started(0, "green_light"), Drew(1)]
    make(race, discard("km25"))
    assert refusal(race, play("km100")) is None


def test_a_speed_limit_on_the_grid_is_lifted_only_after_the_start():
    race = position("end_of_limit green_light", "km25", cars=[car(started=False, hazards="speed_limit")])
    assert refusal(race, play("end_of_limit")) == "needs_green_light"
    make(race, play("green_light"), discard("km25"))
    assert refusal(race, play("end_of_limit")) is None


def test_a_second_green_light_needs_a_red_one():
    assert refusal(position("green_light", "km25"), play("green_light")) == "nothing_to_remedy"
