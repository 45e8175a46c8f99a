import pytest

from tests.engine.mille_bornes.position import attack, car, make, play, position, refusal
from virage_engine.mille_bornes.moves import CoupFourre


def on_the_grid(hand):
    return position(hand, "km25", cars=[car(started=False)], open_start=True)


@pytest.mark.parametrize("move", [attack("accident", 1), play("extra_tank")])
def test_attacks_and_safeties_come_before_the_start(move):
    assert refusal(on_the_grid(move.card), move) is None


@pytest.mark.parametrize(("safety", "reason"), [("right_of_way", None), ("extra_tank", "needs_green_light")])
def test_right_of_way_alone_stands_in_for_the_green_light(safety, reason):
    race = on_the_grid(safety)
    make(race, play(safety))
    assert refusal(race, play("km25")) == reason


def test_right_of_way_starts_the_car_in_a_coup_fourre_too():
    race = position("speed_limit", "right_of_way", cars=[car(), car(started=False)], open_start=True)
    make(race, attack("speed_limit", 1), CoupFourre())
    assert refusal(race, play("km25")) is None


def test_a_car_on_the_grid_still_cant_be_stopped():
    race = position("accident", "km25", cars=[car(), car(started=False)], open_start=True)
    assert refusal(race, attack("accident", 1)) == "target_not_started"
