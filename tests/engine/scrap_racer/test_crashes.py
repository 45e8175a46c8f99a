from collections import Counter

import pytest

from tests.engine.scrap_racer.position import CRASH, Driver, Position
from virage_engine.scrap_racer.components import Deck
from virage_engine.scrap_racer.events import CardDrawn, Duelled, Moved
from virage_engine.scrap_racer.piles import draw_card


@pytest.mark.parametrize("die", range(1, 7))
def test_a_double_draws_from_its_own_deck_and_takes_a_marker_without_asking(die):
    race = Position(30, 20, 10).roll(die, die)
    assert race.seen(CardDrawn)[0].deck == ["crash_1_2", "crash_3_4", "crash_5_6"][(die - 1) // 2]
    assert (race[0].markers, race.view.active_racer) == (1, 1)
    assert "dice" not in [cause for _, cause, _ in race.movements]


def test_three_markers_become_a_bonus_card():
    race = Position(Driver(markers=2)).crash_into(2)
    assert (race[0].markers, len(race[0].hand)) == (0, 1)


def test_played_bonus_cards_come_back_when_the_deck_is_empty():
    race = Position(Driver(markers=2))
    race.race.piles.bonuses, race.race.piles.played = [0] * 5, [0, 0, 0, 2, 0]
    assert race.crash_into(2)[0].hand == ("harpoon",)
    assert (sum(race.race.piles.bonuses), sum(race.race.piles.played)) == (1, 0)


def test_markers_are_kept_while_every_bonus_card_is_in_a_hand():
    race = Position(Driver(markers=2))
    race.race.piles.bonuses = [0] * 5
    assert (race.crash_into(2)[0].markers, race[0].hand) == (3, ())


def test_a_deck_gives_each_of_its_cards_once_and_is_then_reshuffled():
    race = Position().race
    whole = Counter({card: card.copies for card in race.stock.decks[Deck.CRASH_3_4]})
    for _ in range(2):
        assert Counter(draw_card(race, Deck.CRASH_3_4) for _ in range(20)) == whole


@pytest.mark.parametrize(("held", "supply", "after"), [("", 8, 1), ("flip flip flip", 8, 3), ("", 0, 0)])
def test_a_card_gives_a_boost_if_there_is_one_and_room_for_it(held, supply, after):
    race = Position(Driver(boosts=held)).next_card("crash_1_2", boosts=1)
    race.race.piles.supply = [supply, 0, 0]
    race.roll(1, 1).play(*[CRASH] * bool(held))
    assert len(race[0].boosts) == after


@pytest.mark.parametrize(
    ("who", "after"),
    [
        ("you", [12, 30, 5, 20]),
        ("leader", [10, 32, 5, 20]),
        ("last", [10, 30, 7, 20]),
        ("others", [10, 32, 7, 22]),
        ("behind", [10, 30, 7, 20]),
        ("everyone", [12, 32, 7, 22]),
    ],
)
def test_a_card_moves_whom_it_names(who, after):
    assert Position(10, 30, 5, 20).crash_into(2, who).at == after


def test_several_racers_move_front_to_back_so_that_neighbours_dont_collide():
    race = Position(10, 12, 11).crash_into(1, "everyone")
    assert race.movements == [(1, "crash_card", 13), (2, "crash_card", 12), (0, "crash_card", 11)]


def test_the_order_is_fixed_when_the_card_is_drawn_and_each_chain_ends_before_the_next():
    race = Position(30, 12, 10).crash_into(-2, "others", then=[1, 6])
    assert race.movements == [(1, "crash_card", 10), (2, "duel", 11), (2, "crash_card", 9)]


def test_cards_ignore_a_finished_racer_even_in_finding_the_leader():
    assert Position(100, 130, 110).crash_into(-2, "leader").at == [100, 130, 108]


def test_nobody_goes_back_past_the_grid_which_holds_any_number():
    race = Position(2, 0, 0).crash_into(-5)
    assert race.at == [0, 0, 0]
    assert [place.lane for place in race.seen(Moved)[0].path] == ["track", "grid"]
    assert race.seen(Duelled) == []
