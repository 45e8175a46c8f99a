from itertools import product

import pytest

from tests.engine.mille_bornes.position import car, discard, make, play, position, refusal
from virage_engine.mille_bornes.events import Drew, Remedied

CURED_BY = {
    "red_light": {"green_light", "right_of_way"},
    "speed_limit": {"end_of_limit", "right_of_way"},
    "out_of_gas": {"gasoline", "extra_tank"},
    "flat_tire": {"spare_tire", "puncture_proof"},
    "accident": {"repairs", "driving_ace"},
}
CURES = sorted(set().union(*CURED_BY.values()))


@pytest.mark.parametrize(
    ("hazard", "laid"),
    [
        (hazard, laid)
        for hazard, laid in product(CURED_BY, ["", "right_of_way"])
        if laid not in CURED_BY[hazard]
    ],
)
def test_a_hazard_yields_to_its_own_cures_alone_with_no_green_light_after(hazard, laid):
    worked = set()
    for cure in CURES:
        race = position(f"{cure} km100", "km25", cars=[car(hazards=hazard, safeties=laid)])
        if refusal(race, play(cure)) is None:
            make(race, play(cure))
        if race.turn == 1:
            make(race, discard("km25"))
        if refusal(race, play("km100")) is None:
            worked.add(cure)
    assert worked == CURED_BY[hazard]


def test_a_remedy_takes_the_whole_turn():
    race = position("repairs", "km25", cars=[car(hazards="accident")])
    assert make(race, play("repairs")) == [Remedied(0, "repairs", "accident"), Drew(1)]


def test_a_remedy_needs_its_hazard():
    race = position("repairs", "km25", cars=[car(hazards="flat_tire")])
    assert refusal(race, play("repairs")) == "nothing_to_remedy"


@pytest.mark.parametrize(
    ("remedy", "left"), [("repairs", (None, True)), ("end_of_limit", ("accident", False))]
)
def test_a_stop_and_a_limit_are_lifted_apart_in_either_order(remedy, left):
    race = position(remedy, "km25", cars=[car(hazards="accident speed_limit")])
    make(race, play(remedy))
    assert (race.cars[0].hazard, race.cars[0].speed_limit) == left
