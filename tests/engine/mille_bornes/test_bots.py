from random import Random

import pytest

from tests.engine.mille_bornes.position import attack, car, discard, make, play, position
from virage_engine.arena import enter, play as play_match, winners_of
from virage_engine.game import Setup
from virage_engine.mille_bornes.bots.playout import usual_move
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import CoupFourre
from virage_engine.mille_bornes.options import Options
from virage_engine.rng import seed_from


def choice(race, level="standard"):
    return GAME.levels[level].bot.choose(GAME.view(race, race.turn), GAME.legal_moves(race), (), Random(0))


@pytest.mark.parametrize("level", GAME.levels)
def test_every_bot_takes_its_coup_fourre(level):
    race = position("accident", "driving_ace")
    make(race, attack("accident", 1))
    assert choice(race, level) == CoupFourre()


@pytest.mark.parametrize("level", ["standard", "expert"])
def test_a_winning_card_comes_before_all_else(level):
    race = position("accident extra_tank km25 km50", "km25", cars=[car(950), car(975)])
    assert choice(race, level) == play("km50")


def test_standard_keeps_a_safety_for_a_coup_fourre():
    assert choice(position("driving_ace km25", "km25")) == play("km25")


def test_standard_lays_a_safety_once_it_has_counted_all_its_hazards():
    race = position("driving_ace km25", "km25", discards="accident accident accident")
    assert choice(race) == play("driving_ace")


def test_standard_lays_a_safety_that_frees_its_car():
    assert choice(position("repairs driving_ace", "km25", cars=[car(hazards="accident")])) == play(
        "driving_ace"
    )


@pytest.mark.parametrize("leader", [1, 2, 3])
def test_standard_attacks_the_leader_in_whichever_seat(leader):
    cars = [car(400 if seat == leader else 300) for seat in range(4)]
    assert choice(position("accident km100", "", "", "", cars=cars)) == attack("accident", leader)


@pytest.mark.parametrize("seat", range(4))
def test_standard_picks_on_no_seat_for_its_number(seat):
    """Views don't say who is human, so a seat's number is the only thing that could single one out."""
    assert choice(position(*["accident"] * 4, turn=seat)) == attack("accident", (seat + 1) % 4)


def test_standard_attacks_with_the_hazard_whose_remedies_are_gone():
    race = position("accident flat_tire out_of_gas", "km25", discards="spare_tire " * 5)
    assert choice(race) == attack("flat_tire", 1)


def test_standard_plans_an_exact_finish():
    assert choice(position("km100 km75 km75", "km25", cars=[car(850)])) == play("km75")


@pytest.mark.parametrize(
    ("dead", "table"),
    [
        ("km200", {"cars": [car(400, hazards="red_light", two_hundreds=2)]}),
        ("km100", {"cars": [car(925, hazards="red_light")]}),
        ("repairs", {"cars": [car(hazards="red_light", safeties="driving_ace")]}),
        ("repairs", {"cars": [car(hazards="red_light")], "discards": "accident " * 3}),
        ("accident", {"cars": [car(hazards="red_light"), car(safeties="driving_ace")]}),
    ],
)
def test_standard_sheds_a_dead_card(dead, table):
    assert choice(position(f"km25 gasoline {dead} km50", "km25", **table)) == discard(dead)


def test_standard_beats_random_play():
    entrants = [enter(GAME, "standard"), enter(GAME, "random")]
    assert sum(winners_of(GAME, entrants, Options(), "test", match) == [0] for match in range(20)) >= 18


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_playouts_make_the_standard_bots_moves(seats):
    setup = Setup(seats, Options(play_out=seats == 3), seed_from(seats))
    expected = usual_move(GAME.start(setup)[0])
    for move, race in play_match(GAME, setup, [enter(GAME, "standard")] * seats):
        assert move == expected
        expected = None if race.ending else usual_move(race)
