from collections import Counter
from random import Random

import pytest

from tests.engine.mille_bornes.position import SIX, attack, car, cards, discard, make, play, position
from virage_engine.arena import enter, play as play_match
from virage_engine.game import Setup
from virage_engine.mille_bornes.bots.playout import usual_move
from virage_engine.mille_bornes.bots.reshuffles import last_new_shoe
from virage_engine.mille_bornes.events import Discarded, Drew, Reshuffled, Skipped
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import CoupFourre, Discard
from virage_engine.mille_bornes.options import Options
from virage_engine.rng import Rng, seed_from

STANDARD = GAME.levels["standard"].bot


def having_laid(names):
    made = car()
    for card in cards(names):
        made.drive(card)
    return made


def standard_move(race):
    return STANDARD.choose(GAME.view(race, race.turn), GAME.legal_moves(race), (), None)


def just_reshuffled(seed):
    race, events = GAME.start(Setup(4, Options(reshuffle=True), seed_from(seed)))
    while race.reshuffles_left == 3:
        events += GAME.apply(race, standard_move(race))
    return race, events


def test_an_empty_shoe_is_refilled_from_the_discards_before_the_next_draw():
    race = position("km25 repairs", "km50", shoe="", discards="km75 accident", reshuffle=True)
    assert make(race, discard("repairs")) == [Discarded(0, "repairs"), Reshuffled(3), Drew(1)]
    assert Counter([*race.shoe, race.drawn]) == Counter(cards("km75 accident repairs"))
    view = GAME.view(race, None)
    assert (view.discards, view.shoe, view.reshuffles_left) == ((), 2, 2)


def test_laid_distance_goes_back_but_for_the_200s_and_cars_keep_their_distance():
    cars = [having_laid("km200 km25 km200"), having_laid("km100")]
    race = position("km50", "repairs", cars=cars, shoe="", reshuffle=True)
    assert Reshuffled(3) in make(race, play("km50"))
    assert [(each.distance, each.distance_cards) for each in race.cars] == [(475, ("km200",) * 2), (100, ())]
    assert race.cars[0].two_hundreds == 2


def test_battle_piles_and_safeties_stay():
    cars = [car(hazards="accident speed_limit", safeties="extra_tank")]
    race = position("km50", "repairs", cars=cars, shoe="", discards="km25", reshuffle=True)
    before = race.cars[0].copy()
    assert Reshuffled(2) in make(race, discard("km50"))
    assert race.cars[0] == before


def test_a_shoe_without_distance_is_drawn_to_its_end_so_that_the_moment_tells_nothing():
    race = position("km25", "km50", shoe="repairs gasoline", reshuffle=True)
    assert make(race, discard("km25")) == [Discarded(0, "km25"), Drew(1)]


def test_the_draw_after_a_coup_fourre_can_reshuffle():
    race = position("accident km25", "driving_ace", shoe="", discards="km50 km75", reshuffle=True)
    assert make(race, attack("accident", 1), CoupFourre())[2:] == [Reshuffled(3), Drew(1), Drew(1)]


def test_after_the_last_reshuffle_the_race_ends_as_without_the_option():
    race = position("km25", "km50", shoe="repairs", discards="km100", reshuffle=True)
    race.reshuffles_left = 0
    make(race, play("km25"))
    assert GAME.result(race).reason == "shoe_exhausted"


def test_hands_are_played_out_only_after_the_last_reshuffle():
    race = position("km25 km50 km75", "", shoe="", reshuffle=True, play_out=True)
    race.reshuffles_left = 1
    assert make(race, discard("km25"))[1:] == [Reshuffled(1), Drew(1)]
    assert make(race, discard("km25"), discard("km50"))[-1] == Skipped(1)


@pytest.mark.parametrize("play_out", [False, True])
def test_a_table_that_only_discards_ends_after_three_reshuffles(play_out):
    race, events = GAME.start(Setup(4, Options(reshuffle=True, play_out=play_out), seed_from(0)))
    while not race.ending:
        events += GAME.apply(race, Discard(race.hands[race.turn][0]))
    assert [event for event in events if isinstance(event, Reshuffled)] == [Reshuffled(82)] * 3


def test_the_shuffle_goes_on_with_the_stream_that_dealt():
    race, events = GAME.start(Setup(2, Options(reshuffle=True), seed_from(0)))
    stream, pile = Rng(seed_from(0)), []
    stream.shuffle([None] * 106)
    stream.below(2)
    while race.reshuffles_left == 3:
        pile.append(race.hands[race.turn][0])
        events += GAME.apply(race, Discard(pile[-1]))
    stream.shuffle(pile)
    assert [*race.shoe, race.drawn] == pile


def test_the_option_leaves_the_deal_as_it_is():
    plain, reshuffling = (
        GAME.start(Setup(4, Options(reshuffle=on), seed_from(0)))[0] for on in (False, True)
    )
    assert (plain.hands, plain.shoe, plain.turn) == (reshuffling.hands, reshuffling.shoe, reshuffling.turn)
    assert [GAME.view(race, 0).reshuffles_left for race in (plain, reshuffling)] == [0, 3]


@pytest.mark.parametrize(("reshuffle", "expected"), [(False, range(3)), (True, range(18, 21))])
def test_a_full_table_reaches_1000_km_only_with_the_option(reshuffle, expected):
    reached = 0
    for seed in range(20):
        setup = Setup(4, Options(reshuffle=reshuffle), seed_from(seed))
        *_, (_, race) = play_match(GAME, setup, [enter(GAME, "standard")] * 4)
        reached += race.ending == "reached_1000"
    assert reached in expected


@pytest.mark.parametrize(("reshuffle", "lays_it"), [(False, True), (True, False)])
def test_a_short_shoe_is_not_the_last_rounds_while_a_reshuffle_is_left(reshuffle, lays_it):
    hand = SIX + "driving_ace"
    race = position(hand, SIX, shoe="km25 accident", discards="repairs " * 6, reshuffle=reshuffle)
    assert (standard_move(race) == play("driving_ace")) is lays_it


def test_playouts_choose_as_the_standard_bot_does_across_a_reshuffle():
    race, _ = GAME.start(Setup(4, Options(reshuffle=True), seed_from(1)))
    while not race.ending:
        assert usual_move(race) == standard_move(race)
        GAME.apply(race, usual_move(race))
    assert race.reshuffles_left < 3


@pytest.mark.parametrize("seed", range(3))
def test_an_imagined_shoe_holds_only_cards_that_went_into_it(seed):
    race, events = just_reshuffled(seed)
    went_in = Counter([*race.shoe, race.drawn])
    assert last_new_shoe(events) >= went_in
    deal, random = GAME.imagine(GAME.view(race, race.turn), events), Random(0)
    assert all(Counter(deal(random).shoe) <= went_in for _ in range(20))


def test_with_part_of_the_story_nothing_is_assumed_of_the_new_shoe():
    _, events = just_reshuffled(0)
    assert last_new_shoe(events[-20:]) is None


def test_the_estimate_takes_no_notice_of_the_reshuffle_to_come():
    race, _ = GAME.start(Setup(4, Options(reshuffle=True), seed_from(0)))
    while len(race.shoe) > 1:
        GAME.apply(race, standard_move(race))
    other = race.copy()
    other.rng = Rng(seed_from("another"))
    assert GAME.estimate(race, Random(0)) == GAME.estimate(other, Random(0))
    assert race.reshuffles_left == 2
