import pytest

from tests.engine.mille_bornes.position import play
from tests.engine.mille_bornes_classic.position import car, make, position
from virage_engine.codec import dump
from virage_engine.mille_bornes_classic.score import score_hand

ALL_FOUR = "right_of_way extra_tank puncture_proof driving_ace"


def score(*cars, shoe_empty=False):
    return score_hand(cars, [0] * len(cars), trip=1000, shoe_empty=shoe_empty, extended_by=None)


@pytest.mark.parametrize(
    ("cars", "shoe_empty", "totals"),
    [
        (
            [car(350, safeties="extra_tank", coups="driving_ace"), car(825, safeties="right_of_way")],
            True,
            [850, 925],
        ),
        (
            [car(1000, coups="extra_tank driving_ace", two_hundreds=1), car(950, safeties="right_of_way")],
            False,
            [2200, 1050],
        ),
        (
            [car(1000, safeties="extra_tank driving_ace right_of_way"), car(275, coups="puncture_proof")],
            True,
            [2300, 675],
        ),
    ],
)
def test_the_six_printed_totals(cars, shoe_empty, totals):
    assert [side.points for side in score(*cars, shoe_empty=shoe_empty)] == totals


def test_the_best_hand_has_every_row():
    best = car(1000, coups=ALL_FOUR)
    rows = score_hand([best, car(), car()], [40, 0, 0], trip=1000, shoe_empty=True, extended_by=0)[0]
    assert dump(rows) == {
        "distance": 1000,
        "safeties": 400,
        "all_safeties": 300,
        "coups_fourres": 1200,
        "trip": 400,
        "delayed_action": 300,
        "safe_trip": 300,
        "extension": 200,
        "shutout": 1000,
        "points": 5100,
        "total": 5140,
    }


def test_the_bonuses_of_a_trip_need_the_trip():
    assert score(car(975), car(25), shoe_empty=True)[0].points == 975


def test_a_shutout_goes_to_every_side_that_has_driven_even_with_no_trip():
    assert [side.shutout for side in score(car(25), car(600), car())] == [500, 500, 0]
    assert [side.shutout for side in score(car(), car())] == [0, 0]


def test_a_safety_still_in_hand_scores_nothing():
    match = position("km100", "km25", "extra_tank", "km25", cars=[car(900, two_hundreds=1), car(50)])
    assert make(match, play("km100"))[2].sides[0].points == 1400
