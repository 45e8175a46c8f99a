import pytest

from tests.engine.mille_bornes.position import attack, car, discard, make, play, position, refusal
from virage_engine.mille_bornes.events import Drew, Drove


@pytest.mark.parametrize("km", [25, 50, 75, 100, 200])
def test_a_distance_card_advances_the_car(km):
    race = position(f"km{km}", "km25", cars=[car(300)])
    assert make(race, play(f"km{km}")) == [Drove(0, f"km{km}", 300 + km), Drew(1)]


@pytest.mark.parametrize("hazard", ["red_light", "out_of_gas", "flat_tire", "accident"])
def test_a_stopped_car_cant_drive(hazard):
    assert refusal(position("km25", "km25", cars=[car(hazards=hazard)]), play("km25")) == "stopped"


def test_a_speed_limit_allows_50_km_at_most():
    race = position("km25 km50 km75 km100 km200", "km25", cars=[car(hazards="speed_limit")])
    assert [refusal(race, play(card)) for card in race.hands[0]] == [None, None, *["speed_limit"] * 3]


def test_a_third_200_is_refused():
    race = position("km200 km200 km200", "km25")
    make(race, play("km200"), discard("km25"), play("km200"), discard("km25"))
    assert refusal(race, play("km200")) == "two_hundred_limit"


def test_a_car_cant_pass_1000():
    race = position("km75 km100", "km25", cars=[car(925)])
    assert [refusal(race, play(card)) for card in race.hands[0]] == [None, "overshoots"]


@pytest.mark.parametrize("move", [play("km50"), discard("km50"), attack("accident", 1)])
def test_a_card_must_be_in_the_hand(move):
    assert refusal(position("km25", "km50 accident"), move) == "not_in_hand"
