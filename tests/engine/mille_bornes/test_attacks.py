import pytest

from tests.engine.mille_bornes.position import attack, car, discard, make, play, position, refusal
from virage_engine.mille_bornes.cards import MEMO
from virage_engine.mille_bornes.events import Attacked, Drew, HazardLanded
from virage_engine.mille_bornes.moves import Accept, CoupFourre


def test_a_hazard_lands_only_once_it_is_accepted():
    race = position("accident", "km25", "km25")
    assert make(race, attack("accident", 2)) == [Attacked(0, "accident", 2)]
    assert (race.turn, race.cars[2].hazard) == (2, None)
    assert make(race, Accept()) == [HazardLanded(2, "accident", 0), Drew(1)]
    assert (race.turn, race.cars[2].hazard) == (1, "accident")


@pytest.mark.parametrize(
    ("hazard", "target", "reason"),
    [
        ("accident", car(hazards="red_light"), "target_already_stopped"),
        ("accident", car(hazards="speed_limit"), None),
        ("accident", car(started=False), "target_not_started"),
        ("accident", car(safeties="extra_tank"), None),
        ("speed_limit", car(hazards="speed_limit"), "target_already_limited"),
        ("speed_limit", car(hazards="accident"), None),
        ("speed_limit", car(started=False), None),
    ],
)
def test_a_target_takes_one_stop_and_one_limit(hazard, target, reason):
    assert refusal(position(hazard, "km25", cars=[car(), target]), attack(hazard, 1)) == reason


@pytest.mark.parametrize(("hazard", "remedy", "safety"), MEMO)
def test_a_laid_safety_bars_its_hazard(hazard, remedy, safety):
    race = position(hazard, "km25", cars=[car(), car(safeties=safety)])
    assert refusal(race, attack(hazard, 1)) == "target_protected"


def test_a_stopped_player_may_attack():
    assert (
        refusal(position("accident", "km25", cars=[car(hazards="flat_tire")]), attack("accident", 1)) is None
    )


@pytest.mark.parametrize("target", [0, 2, -1])
def test_the_target_is_another_seat_at_the_table(target):
    assert refusal(position("accident", "km25"), attack("accident", target)) == "not_an_opponent"


def test_hazards_and_only_hazards_have_a_target():
    race = position("accident km25", "km25")
    assert refusal(race, play("accident")) == "needs_target"
    assert refusal(race, attack("km25", 1)) == "not_a_hazard"


def test_the_target_must_answer_before_anything_else():
    race = position("accident", "km25 driving_ace")
    make(race, attack("accident", 1))
    assert {refusal(race, move) for move in (play("driving_ace"), discard("km25"))} == {"must_answer_attack"}


@pytest.mark.parametrize("answer", [Accept(), CoupFourre()])
def test_an_answer_needs_an_attack(answer):
    assert refusal(position("driving_ace", "km25"), answer) == "no_attack_to_answer"
