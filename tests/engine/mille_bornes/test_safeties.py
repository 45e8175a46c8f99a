from tests.engine.mille_bornes.position import car, make, play, position, refusal
from virage_engine.mille_bornes.events import Drew, SafetyLaid


def test_a_safety_gives_a_draw_and_another_move():
    race = position("extra_tank", "km25", shoe="km100 km25")
    assert make(race, play("extra_tank")) == [SafetyLaid(0, "extra_tank", ()), Drew(0)]
    assert (race.turn, race.hands[0], race.cars[0].coups_fourres) == (0, ["km100"], ())


def test_two_safeties_in_a_row_give_two_extra_moves():
    race = position("extra_tank driving_ace km100", "km25")
    make(race, play("extra_tank"), play("driving_ace"), play("km100"))
    assert (race.cars[0].distance, race.turn, len(race.hands[0])) == (100, 1, 2)


def test_right_of_way_lifts_a_red_light_and_a_speed_limit_together():
    race = position("right_of_way km200", "km25", cars=[car(hazards="red_light speed_limit")])
    assert make(race, play("right_of_way"))[0].lifted == ("red_light", "speed_limit")
    assert (race.cars[0].battle, race.discards) == ((), ["red_light", "speed_limit"])
    assert refusal(race, play("km200")) is None


def test_a_safety_leaves_other_hazards_in_place():
    race = position("right_of_way", "km25", cars=[car(hazards="accident speed_limit")])
    make(race, play("right_of_way"))
    assert (race.cars[0].hazard, race.cars[0].speed_limit) == ("accident", False)
