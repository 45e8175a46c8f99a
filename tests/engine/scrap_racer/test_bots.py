from random import Random

import pytest

from tests.engine.scrap_racer.kit import reshuffle
from tests.engine.scrap_racer.position import (
    CRASH,
    DOWN,
    FLIP,
    PASS,
    ROLL,
    STEP,
    STOP,
    TURN_IN,
    Driver,
    Position,
    bonus,
)
from virage_engine.game import Setup
from virage_engine.rng import Rng, seed_from
from virage_engine.scrap_racer.bots import expert
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.moves import DropScrap
from virage_engine.scrap_racer.options import Options

STANDARD, EXPERT = GAME.levels["standard"].bot, GAME.levels["expert"].scaled(0.2)

thinkers = pytest.mark.parametrize("bot", [STANDARD, EXPERT], ids=["standard", "expert"])


def choice(bot, race):
    return bot.choose(race.view, race.moves, (), Random(0))


@thinkers
def test_it_rolls_on_with_little_to_lose_and_stops_with_much(bot):
    assert choice(bot, Position(25, 22, 20).roll(1)) == ROLL
    assert choice(bot, Position(25, 22, 20).roll(6, 5, 4)) == STOP


@thinkers
def test_it_risks_nothing_more_once_the_dice_reach_stop(bot):
    assert choice(bot, Position(5, 3, 1).roll(4)) == ROLL
    assert choice(bot, Position(5, 3, 1, construction=3).roll(4)) == STOP


@thinkers
def test_it_stops_early_for_the_good_mud_and_rolls_past_the_bad(bot):
    assert choice(bot, Position(7, 5, 3, mud=4).roll(4)) == STOP
    assert choice(bot, Position(1, 0, 0, mud=4).roll(6, 3)) == ROLL


@thinkers
def test_it_declines_an_ability_step_into_the_bad_mud(bot):
    def on_33(**board):
        return Position(Driver(19, "sprinter"), 17, 16, **board).roll(6, 5, 3)

    assert [choice(bot, on_33()), choice(bot, on_33(mud=12))] == [STEP, STOP]


@thinkers
def test_it_spends_a_boost_to_save_a_long_drive(bot):
    assert choice(bot, Position(Driver(25, boosts="nudge"), 22, 20).roll(6, 4, 6)) == DOWN


@thinkers
def test_it_never_stops_early_in_a_roll_cage(bot):
    race = Position(Driver(25, hand="roll_cage"), 22, 20).play(bonus("roll_cage"))
    assert choice(bot, race.roll(6, 5)) == ROLL


@thinkers
def test_it_pulls_into_the_pit_on_the_first_lap_and_not_on_the_last(bot):
    def at_the_fork(lap):
        return Position(*(42 * lap + space for space in (10, 9, 8)), laps=4).roll(6, 5, 4)

    assert [choice(bot, at_the_fork(lap)) for lap in (0, 3)] == [TURN_IN, STOP]


@thinkers
def test_it_gambles_when_stopping_is_sure_to_lose(bot):
    assert choice(bot, Position(128, 100, 112, turn=2).roll(6, 5, 3)) == ROLL
    assert choice(bot, Position(128, 100, 115, turn=2).roll(6, 5, 3)) == STOP


@thinkers
def test_it_keeps_its_nitro_when_stop_is_just_ahead(bot):
    assert choice(bot, Position(Driver(6, hand="nitro"), 4, 2, construction=3)) == ROLL


@thinkers
def test_it_plays_its_nitro_before_the_race_runs_out(bot):
    assert choice(bot, Position(Driver(112, hand="nitro"), 118, 119)) == bonus("nitro")


@thinkers
def test_it_drops_scrap_for_a_rival_and_not_for_its_team_mate(bot):
    def dropping(rival, mate):
        return Position(Driver(30, scrap=(4,)), rival, mate, 2, teams=True).drive(3)

    assert [choice(bot, dropping(31, 10)), choice(bot, dropping(10, 31))] == [DropScrap(4), PASS]


def test_the_expert_knows_that_the_second_racer_decides_when_both_have_one_home():
    assert choice(EXPERT, Position(130, 128, 100, 90, teams=True, turn=3).roll(6, 3)) == ROLL
    assert choice(EXPERT, Position(130, 128, 93, 90, teams=True, turn=3).roll(4)) == STOP


def test_the_rookie_mends_a_double_when_it_can_and_otherwise_crashes():
    rookie = GAME.levels["rookie"].bot
    assert choice(rookie, Position(Driver(boosts="flip")).roll(2, 2)) == FLIP
    assert choice(rookie, Position(Driver(boosts="flip")).roll(2, 5, 2)) == CRASH


def test_the_expert_chooses_the_same_whatever_the_hidden_cards_boosts_and_seed():
    race, events = GAME.start(Setup(4, Options(), seed_from(5)))
    random, compared = Random(0), 0
    while race.moves:
        seat = GAME.to_act(race)
        if (
            len(race.moves) > 1
            and any(racer.hand for racer in race.racers if racer.seat != seat)
            and compared < 8
        ):
            other = race.copy()
            other.rng = Rng(seed_from("another"))
            reshuffle(other, seat, random)
            one, two = (
                EXPERT.choose(GAME.view(each, seat), race.moves, events, Random(1)) for each in (race, other)
            )
            assert one == two
            compared += 1
        events += GAME.apply(race, random.choice(race.moves))
    assert compared == 8


def test_the_expert_keeps_to_its_budget_and_spends_nothing_on_an_obvious_move(monkeypatch):
    def simulations(race, budget):
        calls, judge = [], expert.chances_after_turn
        with monkeypatch.context() as patch:
            patch.setattr(expert, "chances_after_turn", lambda race: calls.append(1) or judge(race))
            choice(expert.Expert(budget), race)
        return len(calls)

    assert simulations(Position(), 3000) == 0
    assert simulations(Position(25, 22, 20).roll(6, 5, 4, 3), 3000) == 0
    monkeypatch.setattr(expert, "TOLERANCE", -1)  # so that no move is ever plainly the best
    lavish, frugal = (simulations(Position(60, 58, 63).roll(2, 5), budget) for budget in (600, 100))
    assert frugal < 130
    assert 500 < lavish < 630
