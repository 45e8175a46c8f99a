import pytest

from tests.engine.mille_bornes.position import attack, discard, play
from tests.engine.mille_bornes_classic.position import car, make
from tests.engine.mille_bornes_classic.whole_deck import IDLE, choice, whole_deck
from virage_engine import arena
from virage_engine.game import Setup
from virage_engine.mille_bornes_classic.bots.knowledge import Knowledge
from virage_engine.mille_bornes_classic.bots.standard import Driver
from virage_engine.mille_bornes_classic.bots.veteran import Veteran
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_common.moves import COUP_FOURRE
from virage_engine.rng import seed_from

careful = pytest.mark.parametrize("level", ["standard", "expert"])
SPARES = " end_of_limit" * 5


def test_the_rookie_plays_a_card_when_it_can():
    match = whole_deck(f"km25 {IDLE}", IDLE)
    assert {choice("rookie", match, seed) for seed in range(20)} == {play("km25")}


def test_the_rookie_takes_a_finished_trip():
    match = whole_deck(IDLE, IDLE, cars=[car(700), car(100)])
    assert {choice("rookie", match, seed) for seed in range(20)} == {FINISH}


@pytest.mark.parametrize("level", GAME.levels)
def test_no_bot_misses_a_coup_fourre(level):
    match = whole_deck(f"accident {IDLE}", "driving_ace" + SPARES)
    make(match, attack("accident", 1))
    assert choice(level, match) == COUP_FOURRE


@careful
def test_a_safety_is_held_for_a_coup_fourre(level):
    assert choice(level, whole_deck("driving_ace km100" + SPARES, IDLE)) == play("km100")


@careful
def test_a_safety_is_laid_once_its_hazards_are_gone(level):
    match = whole_deck("driving_ace km100" + SPARES, IDLE, discards="accident accident")
    assert choice(level, match) == play("driving_ace")


@careful
def test_a_safety_stands_in_for_a_missing_remedy(level):
    match = whole_deck("driving_ace km100" + SPARES, IDLE, cars=[car(hazards="accident")])
    assert choice(level, match) == play("driving_ace")


@careful
def test_a_safety_is_laid_before_the_card_that_ends_the_hand(level):
    match = whole_deck("driving_ace km100" + SPARES, IDLE, IDLE, "km25 " * 6, cars=[car(900), car(900)])
    assert choice(level, match) == play("driving_ace")


@careful
def test_a_repaired_car_gets_its_green_light(level):
    match = whole_deck("green_light km100" + SPARES, IDLE, cars=[car(100, rolling=False)])
    assert choice(level, match) == play("green_light")


@careful
def test_a_remedy_that_a_partners_safety_made_useless_is_shed(level):
    cars = [car(rolling=False, safeties="extra_tank")]
    match = whole_deck("km75 gasoline repairs km100 km200 km100 km75", IDLE, "km25 " * 6, IDLE, cars=cars)
    assert choice(level, match) == discard("gasoline")


@careful
@pytest.mark.parametrize(("totals", "target"), [((0, 4000, 500), 1), ((0, 500, 4000), 2)])
def test_the_side_that_leads_the_match_is_attacked(level, totals, target):
    match = whole_deck("accident km25" + SPARES, IDLE, IDLE, cars=[car(), car(200), car(300)], totals=totals)
    assert choice(level, match) == attack("accident", target)


def test_the_standard_bot_keeps_to_an_exact_finish():
    match = whole_deck("km100 km75 km75 gasoline repairs repairs spare_tire", IDLE, cars=[car(550)])
    assert choice("standard", match) == play("km75")


@careful
def test_a_trip_is_extended_with_the_distance_in_hand_and_the_rival_stopped(level):
    cars = [car(700, safeties="right_of_way extra_tank"), car(100, hazards="accident")]
    assert (
        choice(level, whole_deck("km200 km100 green_light repairs spare_tire km50", IDLE, cars=cars))
        == EXTEND
    )


@careful
def test_a_trip_is_not_extended_with_a_rival_close_behind(level):
    cars = [car(700), car(675, safeties="right_of_way extra_tank driving_ace")]
    assert choice(level, whole_deck(IDLE, "km100 " * 6, cars=cars)) == FINISH


@careful
def test_a_finish_that_wins_the_match_is_taken(level):
    cars = [car(700, safeties="right_of_way extra_tank"), car(100, hazards="accident")]
    match = whole_deck(
        "km200 km100 green_light repairs spare_tire km50", IDLE, cars=cars, totals=(4000, 4000)
    )
    assert choice(level, match) == FINISH


@careful
def test_a_finish_that_loses_the_match_is_put_off(level):
    cars = [car(700, two_hundreds=1), car(500, hazards="accident")]
    match = whole_deck("km200 km100 km25 km25 km25 km25", IDLE, cars=cars, totals=(3800, 4500))
    assert choice(level, match) == EXTEND


def test_the_expert_waits_a_turn_to_finish_with_no_200():
    cars = [car(800, safeties="right_of_way extra_tank puncture_proof driving_ace"), car(100)]
    match = whole_deck("km200 km100 km100 km25 km25 km25 km25", IDLE, IDLE, IDLE, cars=cars)
    assert choice("standard", match) == play("km200")
    assert choice("expert", match) != play("km200")


def test_the_expert_lets_the_shoe_run_out_before_it_finishes():
    cars = [car(975, safeties="right_of_way extra_tank puncture_proof driving_ace"), car(100)]
    match = whole_deck(f"km25 {IDLE}", IDLE, IDLE, "km50 " * 6, cars=cars, shoe=2)
    assert choice("standard", match) == play("km25")
    assert choice("expert", match) not in (play("km25"), discard("km25"))


@pytest.mark.parametrize("seats", GAME.seat_counts)
@pytest.mark.parametrize("kind", [Driver, Veteran])
def test_a_playout_makes_the_legal_move_that_the_seats_view_would_give(kind, seats):
    setup = Setup(seats, Options(3000), seed_from("playout"))
    for _, match in arena.play(GAME, setup, [arena.enter(GAME, "rookie")] * seats):
        if not (match.ending or match.race.pending):
            move = kind(Knowledge.from_race(match.race, match.totals, 3000)).choose()
            assert move == kind(Knowledge.from_view(GAME.view(match, match.race.turn))).choose()
            assert move in GAME.legal_moves(match)


@pytest.mark.parametrize("names", [["standard", "rookie"], ["standard", "rookie"] * 2])
def test_the_standard_bot_beats_the_rookie(names):
    entrants = [arena.enter(GAME, name) for name in names]
    results = [arena.winners_of(GAME, entrants, Options(), "test", match) for match in range(20)]
    assert arena.scores(names, results)[0].win_rate >= 0.7
