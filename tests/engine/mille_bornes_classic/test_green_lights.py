import pytest

from tests.engine.mille_bornes.position import attack, play
from tests.engine.mille_bornes_classic.position import car, make, position, refusal
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.events import Remedied, Started
from virage_engine.mille_bornes_common.moves import ACCEPT

STOPS = [
    ("out_of_gas", "gasoline", "extra_tank"),
    ("flat_tire", "spare_tire", "puncture_proof"),
    ("accident", "repairs", "driving_ace"),
]


def test_a_car_starts_with_a_green_light():
    match = position("km25 green_light", "km25", cars=[car(rolling=False)])
    assert refusal(match, play("km25")) == "needs_green_light"
    assert make(match, play("green_light"))[0] == Started(0, Card.GREEN_LIGHT)
    assert match.race.cars[0].rolling


@pytest.mark.parametrize(("hazard", "lifter"), [(stop[0], card) for stop in STOPS for card in stop[1:]])
def test_after_a_remedy_or_a_safety_the_car_needs_a_green_light(hazard, lifter):
    match = position(f"{lifter} km25 green_light", "km25", cars=[car(hazards=hazard)])
    assert refusal(match, play("green_light")) == refusal(match, play("km25")) == "stopped"
    make(match, play(lifter))
    match.race.turn = 0
    assert refusal(match, play("km25")) == "needs_green_light"
    assert refusal(match, play("green_light")) is None


@pytest.mark.parametrize(("hazard", "lifter"), [(stop[0], card) for stop in STOPS for card in stop[1:]])
def test_with_the_right_of_way_it_needs_none(hazard, lifter):
    match = position(lifter, "km25", cars=[car(hazards=hazard, safeties="right_of_way")])
    make(match, play(lifter))
    assert match.race.cars[0].rolling


def test_one_green_light_lifts_a_red_one():
    match = position("green_light", "km25", cars=[car(hazards="red_light")])
    assert make(match, play("green_light"))[0] == Remedied(0, Card.GREEN_LIGHT, Card.RED_LIGHT)
    assert match.race.cars[0].rolling


def test_a_rolling_car_takes_no_green_light():
    assert refusal(position("green_light", "km25"), play("green_light")) == "nothing_to_remedy"


@pytest.mark.parametrize(
    ("hazards", "rolling"), [("", True), ("red_light speed_limit", True), ("accident speed_limit", False)]
)
def test_the_right_of_way_starts_a_car_that_has_not_broken_down(hazards, rolling):
    match = position("right_of_way", "km25", cars=[car(rolling=False, hazards=hazards)])
    make(match, play("right_of_way"))
    assert (match.race.car.rolling, match.race.car.speed_limit) == (rolling, False)


@pytest.mark.parametrize("rolling", [True, False])
def test_a_speed_limit_and_its_end_leave_the_light_as_it_was(rolling):
    match = position("speed_limit", "end_of_limit", cars=[car(), car(rolling=rolling)])
    make(match, attack("speed_limit", 1), ACCEPT)
    assert match.race.car.rolling == rolling
    assert refusal(match, play("end_of_limit")) is None
    make(match, play("end_of_limit"))
    assert match.race.cars[1].rolling == rolling


def test_a_car_under_a_speed_limit_may_start():
    match = position("green_light", "km25", cars=[car(rolling=False, hazards="speed_limit")])
    assert refusal(match, play("green_light")) is None


def test_you_may_attack_and_lay_a_safety_before_your_own_start():
    match = position("accident extra_tank", "km25", cars=[car(rolling=False)])
    assert refusal(match, attack("accident", 1)) is refusal(match, play("extra_tank")) is None


@pytest.mark.parametrize(
    ("target", "hazard", "reason"),
    [
        (car(100, rolling=False), "accident", "target_not_rolling"),
        (car(hazards="flat_tire"), "red_light", "target_already_stopped"),
        (car(safeties="driving_ace"), "accident", "target_protected"),
        (car(safeties="right_of_way"), "accident", None),
        (car(safeties="right_of_way"), "speed_limit", "target_protected"),
        (car(hazards="speed_limit"), "speed_limit", "target_already_limited"),
        (car(hazards="flat_tire"), "speed_limit", None),
    ],
)
def test_only_a_rolling_car_can_be_stopped(target, hazard, reason):
    assert refusal(position(hazard, "km25", cars=[car(), target]), attack(hazard, 1)) == reason


@pytest.mark.parametrize(
    ("driver", "card", "reason"),
    [
        (car(hazards="speed_limit"), "km50", None),
        (car(hazards="speed_limit"), "km75", "speed_limit"),
        (car(400, two_hundreds=2), "km200", "two_hundred_limit"),
        (car(625), "km100", "overshoots"),
        (car(625), "km75", None),
    ],
)
def test_the_limits_on_a_distance(driver, card, reason):
    assert refusal(position(card, "km25", cars=[driver]), play(card)) == reason


def test_the_battle_pile_shows_a_green_light_only_while_it_counts():
    driver = car(rolling=False, hazards="speed_limit")
    driver.remedy(Card.GREEN_LIGHT)
    driver.remedy(Card.END_OF_LIMIT)
    assert driver.battle_top is Card.GREEN_LIGHT
    driver.take_hit(Card.ACCIDENT)
    assert driver.battle_top is Card.ACCIDENT
    driver.protect(Card.DRIVING_ACE)
    assert driver.battle_top is None
