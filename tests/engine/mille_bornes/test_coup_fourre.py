from itertools import permutations

import pytest

from tests.engine.mille_bornes.position import attack, car, make, play, position, refusal
from virage_engine.game import Interrupt
from virage_engine.mille_bornes.cards import MEMO
from virage_engine.mille_bornes.events import CoupFourrePlayed, Drew
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import Accept, CoupFourre

PAIRS = [(seats, *pair) for seats in (2, 3, 4) for pair in permutations(range(seats), 2)]
FIVE_CARDS = "km50 " * 5


@pytest.mark.parametrize(("hazard", "remedy", "safety"), MEMO)
def test_the_hazard_is_discarded_and_the_victim_draws_to_six_then_for_a_turn(hazard, remedy, safety):
    race = position(hazard, FIVE_CARDS + safety)
    make(race, attack(hazard, 1))
    assert make(race, CoupFourre()) == [CoupFourrePlayed(1, safety, hazard, 0, ()), Drew(1), Drew(1)]
    victim = race.cars[1]
    assert (victim.safeties, victim.coups_fourres, victim.suffers(hazard)) == ((safety,), (safety,), False)
    assert (race.discards, len(race.hands[1])) == ([hazard], 7)


@pytest.mark.parametrize(("seats", "attacker", "victim"), PAIRS)
def test_play_goes_on_from_the_victim_after_a_coup_fourre(seats, attacker, victim):
    race = position(*["flat_tire puncture_proof"] * seats, turn=attacker)
    make(race, attack("flat_tire", victim), CoupFourre())
    assert race.turn == victim
    make(race, play("km25"))
    assert race.turn == (victim + 1) % seats


@pytest.mark.parametrize(("seats", "attacker", "victim"), PAIRS)
def test_play_goes_on_from_the_attacker_after_an_accept(seats, attacker, victim):
    race = position(*["flat_tire puncture_proof"] * seats, turn=attacker)
    make(race, attack("flat_tire", victim), Accept())
    assert race.turn == (attacker + 1) % seats


@pytest.mark.parametrize(
    ("shoe", "play_out", "hand_size", "ending"),
    [
        ("", False, 5, "shoe_exhausted"),
        ("km25", False, 6, "shoe_exhausted"),
        ("km25 km25", False, 7, None),
        ("km25 repairs", False, 6, "shoe_exhausted"),
        ("repairs km25", False, 7, None),
        ("repairs repairs", False, 6, "shoe_exhausted"),
        ("", True, 5, None),
        ("km25", True, 6, None),
        ("repairs repairs", True, 7, None),
    ],
)
def test_a_coup_fourre_at_the_bottom_of_the_shoe_draws_what_there_is(shoe, play_out, hand_size, ending):
    race = position("accident", FIVE_CARDS + "driving_ace", shoe=shoe, play_out=play_out)
    make(race, attack("accident", 1), CoupFourre())
    assert (len(race.hands[1]), race.ending, race.turn) == (hand_size, ending, 1)


def test_right_of_way_also_lifts_the_other_hazard_that_it_covers():
    race = position("speed_limit", "right_of_way", cars=[car(), car(hazards="red_light")])
    make(race, attack("speed_limit", 1))
    assert make(race, CoupFourre())[0].lifted == ("red_light",)
    assert race.cars[1].hazard is None


def test_a_coup_fourre_on_the_grid_does_not_start_the_car():
    race = position("speed_limit", "right_of_way", cars=[car(), car(started=False)])
    make(race, attack("speed_limit", 1), CoupFourre())
    assert refusal(race, play("km25")) == "needs_green_light"


def test_another_safety_is_no_answer():
    race = position("accident", "extra_tank repairs")
    make(race, attack("accident", 1))
    assert refusal(race, CoupFourre()) == "no_matching_safety"


@pytest.mark.parametrize(("held", "default"), [("driving_ace", CoupFourre()), ("km25", Accept())])
def test_every_victim_has_five_seconds_and_then_the_best_answer_is_played(held, default):
    race = position("accident", held)
    assert GAME.interrupt(race) is None
    make(race, attack("accident", 1))
    assert GAME.interrupt(race) == Interrupt(5, default)


def test_onlookers_see_the_same_with_and_without_the_safety():
    def seen(held):
        race = position("accident", held, "km25")
        return [
            (make(race, move), GAME.to_act(race), [GAME.view(race, seat) for seat in (0, 2, None)])
            for move in (attack("accident", 1), Accept())
        ]

    assert seen("driving_ace") == seen("km100")


def test_the_time_to_answer_is_the_tables_whatever_the_target_holds():
    for hand in ("driving_ace", "km25"):
        race = position("accident", hand, answer_seconds=3600)
        make(race, attack("accident", 1))
        assert GAME.interrupt(race).seconds == 3600
