"""The deals that the expert and the analysis make of the unseen cards, and what the evaluator makes of them."""

from random import Random
from statistics import fmean

import pytest

from tests.engine.mille_bornes.position import SIX, attack, car, discard, make, whole_deck
from virage_engine.arena import enter, play as play_match
from virage_engine.game import Setup
from virage_engine.mille_bornes.bots.evaluator import network
from virage_engine.mille_bornes.bots.features import describe
from virage_engine.mille_bornes.bots.tells import read_hands
from virage_engine.mille_bornes.cards import DECK, KM
from virage_engine.mille_bornes.events import Dealt, Drew, Started
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import Accept
from virage_engine.mille_bornes.options import Options
from virage_engine.rng import seed_from


def share_of_deals(race, events, holds):
    deal, random = GAME.imagine(GAME.view(race, 0), events), Random(0)
    return fmean(holds(deal(random)) for _ in range(300))


def chance(race):
    return fmean(GAME.estimate(race.copy(), Random(luck))[0] for luck in range(20))


def test_a_player_who_stays_stopped_is_seldom_dealt_the_remedy():
    race = whole_deck(SIX + "red_light", SIX)
    events = [
        Dealt(1),
        Drew(1),
        Started(1, "green_light"),
        Drew(0),
        *make(race, attack("red_light", 1), Accept()),
    ]
    events += make(race, discard("km50"))

    def has_remedy(imagined):
        return "green_light" in imagined.hands[1]

    assert share_of_deals(race, events, has_remedy) < 0.15
    assert share_of_deals(race, (), has_remedy) > 0.5


def test_tells_are_nearly_always_true_of_a_standard_bot():
    told = wrong = 0
    for seed in range(6):
        race, events = GAME.start(Setup(2 + seed % 3, Options(), seed_from(seed)))
        for _ in range(40):
            moves = GAME.legal_moves(race)
            events += GAME.apply(
                race, GAME.levels["standard"].bot.choose(GAME.view(race, race.turn), moves, (), None)
            )
        for hand, tells in zip(race.hands, read_hands(GAME.view(race, None), events), strict=True):
            told += sum(map(len, tells))
            wrong += sum(card in unlikely for card, unlikely in zip(hand, tells, strict=True))
    assert told > 300
    assert wrong <= 2


def test_a_race_that_goes_on_is_dealt_a_shoe_with_a_distance_card():
    gone = " ".join(card for card in DECK if card in KM).removeprefix("km25 ")
    race = whole_deck("green_light " * 7, "repairs " * 6, discards=gone)
    assert share_of_deals(race, (), lambda imagined: "km25" in imagined.shoe) == 1


def test_the_estimate_takes_no_notice_of_the_order_of_the_shoe():
    race = whole_deck(SIX + "km25", SIX)
    other = race.copy()
    other.shoe.reverse()
    assert GAME.estimate(race, Random(0)) == GAME.estimate(other, Random(0))


def test_the_estimate_follows_the_lead_and_the_hazards():
    tables = (
        [car(300), car(600)],
        [car(450, hazards="accident"), car(450)],
        [car(450)] * 2,
        [car(600), car(300)],
    )
    chances = [chance(whole_deck(SIX + "km25", SIX, cars=cars)) for cars in tables]
    assert chances[0] < chances[2] < chances[3]
    assert chances[1] < chances[2]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_weights_are_those_of_todays_features(seats):
    match = play_match(GAME, Setup(seats, Options(), seed_from("weights")), [enter(GAME, "standard")] * seats)
    met = {
        each
        for _, race in match
        if not (race.ending or race.pending)
        for seat in describe(race)
        for each in seat
    }
    assert met <= network().inputs.keys()
