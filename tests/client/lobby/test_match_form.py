from dataclasses import replace

import pytest

from tests.support.devices import bare_device
from virage_client.connection import OfflineMatches
from virage_client.features.lobby.match_form import CLOCKS, MatchForm
from virage_client.features.lobby.seating import toggled
from virage_client.i18n.texts import Texts
from virage_engine.registry import GAME_IDS, get_game

EN = Texts("en")


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_plan_of_any_size_can_be_played(game):
    rules, saves = get_game(game), OfflineMatches(bare_device().storage)
    for seats in range(rules.min_seats, rules.max_seats + 1):
        plan = MatchForm.of(game, online=False).with_seats(seats).with_rival(0, kind="rookie")
        match_id = saves.create(plan.request(), ["Zoé", *plan.guest_names({}, EN)])
        assert [seat.bot for seat in saves.load(match_id).seats] == [None] * (seats - 1) + ["rookie"]


def test_a_new_seat_is_like_the_last():
    plan = MatchForm.of("mille-bornes", online=True).with_rival(0, kind="expert").with_seats(4)
    assert plan.request().bots == ["expert"] * 3


def test_removing_the_seat_that_starts_resets_that_option_alone():
    plan = MatchForm.of("mille-bornes", online=True).with_seats(4)
    plan = replace(plan, options=replace(plan.options, first_seat=3, play_out=True)).with_seats(3)
    assert (plan.options.first_seat, plan.options.play_out) == (None, True)


def test_a_third_seat_leaves_each_player_one_racer():
    plan = replace(MatchForm.of("scrap-racer", online=True), picks=("brawler", "drifter"))
    assert plan.with_seats(3).picks == ("brawler",)


def test_a_guest_with_no_name_goes_by_the_label_of_their_field():
    plan = MatchForm.of("mille-bornes", online=False).with_seats(4)
    plan = plan.with_rival(0, kind="rookie")
    assert plan.guest_names({0: "Unused", 1: " Léo "}, EN) == ["Léo", "Player 4"]


def test_the_clocks_on_offer_run_from_seconds_to_days():
    assert [EN.duration(seconds).replace("\u00a0", " ") for seconds in (CLOCKS[1], CLOCKS[-1])] == [
        "15 s",
        "3 days",
    ]


def test_one_piece_too_many_replaces_the_earliest_and_a_second_tap_unpicks():
    assert toggled(("a", "b"), "c", most=2) == ("b", "c")
    assert toggled(("a", "b"), "a", most=2) == ("b",)
