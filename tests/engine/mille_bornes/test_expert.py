from random import Random

import pytest

from tests.engine.mille_bornes.position import attack, car, discard, play, position, whole_deck
from virage_engine.mille_bornes.bots import expert
from virage_engine.mille_bornes.bots.expert import GLANCES, Expert
from virage_engine.mille_bornes.bots.veteran import Habits
from virage_engine.mille_bornes.cards import DECK, KM
from virage_engine.mille_bornes.game import GAME


def choice(bot, race):
    return bot.choose(GAME.view(race, race.turn), GAME.legal_moves(race), (), Random(0))


def test_a_safety_is_laid_at_once():
    assert choice(Habits(), position("driving_ace km100", "km25")) == play("driving_ace")


def test_a_200_goes_down_before_an_attack():
    assert choice(Habits(), position("accident km200", "km25")) == play("km200")


def test_a_first_remedy_is_kept_before_a_100():
    race = position("km100 repairs", "km25", cars=[car(hazards="flat_tire")])
    assert choice(Habits(), race) == discard("km100")


@pytest.mark.parametrize(("strict", "move"), [(False, discard("repairs")), (True, play("km25"))])
def test_the_last_25_is_kept_for_the_finish_where_the_table_allows(strict, move):
    race = position("km25 repairs", "km25", cars=[car(700, safeties="driving_ace")], strict_discard=strict)
    assert choice(Habits(), race) == move


def gamble():
    """Habit attacks, but the last distance card has been drawn, and only a drive takes the lead."""
    gone = [card for card in DECK if card in KM]
    gone.remove("km100")
    hand = "accident " + "gasoline " * 5 + "km100"
    return whole_deck(hand, "repairs " * 6, cars=[car(500), car(550)], discards=" ".join(gone))


def test_the_search_overrules_a_habit_that_loses():
    assert choice(Habits(), gamble()) == attack("accident", 1)
    assert choice(Expert(), gamble()) == play("km100")


@pytest.mark.parametrize("simulations", [0, 10, 60])
def test_the_budget_is_a_count_of_simulations(monkeypatch, simulations):
    depths, play_on = [], expert.play_on

    def counted(race, depth, veteran):
        depths.append(depth)
        play_on(race, depth, veteran)

    monkeypatch.setattr(expert, "play_on", counted)
    choice(Expert(simulations), gamble())
    assert simulations / 6 <= sum(map(bool, depths)) <= simulations
    assert depths.count(0) <= GLANCES * len(GAME.legal_moves(gamble()))
