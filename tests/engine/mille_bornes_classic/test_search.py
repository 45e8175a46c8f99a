"""What the expert and analysis imagine, and what they make of it."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from tests.engine.mille_bornes.position import discard, play
from tests.engine.mille_bornes_classic.position import car
from tests.engine.mille_bornes_classic.whole_deck import IDLE, choice, whole_deck
from virage_engine.analysis import judge
from virage_engine.mille_bornes_classic.bots import playout
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_common.cards import Card

MINE = f"km25 {IDLE}"


def chances(match):
    samples = [GAME.estimate(match.copy(), Random(number)) for number in range(20)]
    return [fmean(seat) for seat in zip(*samples, strict=True)]


def share_holding(card, match):
    """Of seat 0's deals, those that give seat 1 the card."""
    deal, random = GAME.imagine(GAME.view(match, 0), ()), Random(0)
    return fmean(card in deal(random).race.hands[1] for _ in range(200))


def test_a_rival_that_stays_stopped_is_seldom_dealt_its_remedy():
    def share(rival):
        return share_holding(Card.GREEN_LIGHT, whole_deck(MINE, IDLE, cars=[car(), rival], shoe=80))

    assert share(car(rolling=False)) < share(car()) / 3


def test_a_safety_that_has_not_shown_is_likelier_in_a_hand_than_its_six_places_suggest():
    assert share_holding(Card.DRIVING_ACE, whole_deck(MINE, IDLE, shoe=30)) > 2 * 6 / 36


def test_a_lead_counts_for_more_as_the_match_goes_on():
    level, early, late = (
        chances(whole_deck(MINE, IDLE, totals=totals))[0]
        for totals in [(500, 500), (1500, 500), (4500, 3500)]
    )
    assert level < early < late


def test_distance_in_the_hand_in_play_counts():
    behind, ahead = (chances(whole_deck(MINE, IDLE, cars=[car(ours), car(300)]))[0] for ours in (100, 500))
    assert ahead > behind + 0.03


def test_a_side_that_has_retired_has_no_chance_whatever_its_total():
    match = whole_deck(MINE, IDLE, IDLE, totals=(100, 9000, 100))
    GAME.retire(match, 1)
    first, retired, third = chances(match)
    assert (retired, first + third) == (0, pytest.approx(1))


def test_a_side_past_the_target_of_a_running_match_is_imagined_as_retired():
    match = whole_deck(MINE, IDLE, IDLE, totals=(100, 9000, 100))
    assert GAME.imagine(GAME.view(match, 0), ())(Random(0)).retired == (1,)


def test_throwing_away_the_card_that_wins_the_match_is_a_mistake():
    cars = [car(675), car(600)]
    match = whole_deck(MINE, "km50 " * 6, cars=cars, totals=(4000, 4000))
    mistake = judge(GAME, match, (), 1, discard("km25"), 40)
    assert (mistake.better, mistake.cost > 0.2) == (play("km25"), True)


def test_the_expert_simulates_as_many_moves_in_the_tenth_hand_as_in_the_first(monkeypatch):
    simulated, carry_out = [], playout.carry_out
    monkeypatch.setattr(
        playout, "carry_out", lambda race, move: simulated.append(move) or carry_out(race, move)
    )

    def work(match):
        simulated.clear()
        choice("expert", match)
        return len(simulated)

    first = whole_deck(MINE, IDLE, cars=[car(600), car(500)], shoe=10)
    tenth = replace(first, hand_number=10, hand_points=((0,) * 9,) * 2)
    assert work(tenth) == work(first) > 0
