import time
from datetime import date

import pytest

from virage_client.api.history_models import GameStats, HeadToHead, PlayerStats, Selection
from virage_client.features.history.filter_sheets import date_range_error
from virage_client.features.history.filters import EVERYONE, Filters, read_day
from virage_client.features.history.opponents import opponent_name, opponents_in
from virage_client.i18n.texts import Texts

T = Texts("en", "virage_client.features.history.locales")


@pytest.fixture
def in_paris(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


def test_filters_survive_a_trip_through_the_address():
    filters = Filters("a&b=c", "scrap-racer", "léa", "win", date(2026, 1, 2), date(2026, 3, 4))
    assert Filters.of(filters.route) == filters
    assert Filters().route == "/history"


def test_an_address_loses_what_it_cannot_mean():
    assert Filters.of("/history?game=chess&result=maybe&since=2026-02-30&until=0001-01-01&x=1") == Filters()
    assert Filters.of("/history?since=2026-02-02&until=2026-02-01") == Filters(since=date(2026, 2, 2))


def test_the_list_is_the_players_own_until_they_ask_for_everyones():
    assert Filters(result="win").selection("zoe") == Selection(player="zoe", result="win")
    assert Filters("max").selection("zoe") == Selection(player="max")
    assert Filters(EVERYONE, result="win", opponent="max").selection("zoe") == Selection()


def test_a_stranger_is_never_asked_for_a_result_without_a_player():
    assert Filters(result="win").selection(None) == Selection()


def test_a_day_runs_from_the_devices_midnight_to_its_next(in_paris):
    selection = Filters(since=date(2026, 1, 31), until=date(2026, 7, 1)).selection(None)
    assert (selection.since, selection.until) == (
        "2026-01-31T00:00:00.000+01:00",
        "2026-07-01T23:59:59.999+02:00",
    )


@pytest.mark.parametrize("typed", ["2026-05-03", "03/05/2026", " 3.5.2026 ", "3 5 2026", "2026/5/3"])
def test_a_day_is_read_as_people_type_it(typed):
    assert read_day(typed) == date(2026, 5, 3)


@pytest.mark.parametrize("typed", ["31/02/2026", "05/31/2026", "3/5/26", "yesterday", "1/1/9999"])
def test_a_day_that_is_none_is_named(typed):
    assert date_range_error("", typed, T) == f"“{typed}” is not a date. Type one like 31/05/2026."


def test_days_must_be_in_order_and_may_be_the_same_or_blank():
    assert date_range_error("2/1/2026", "1/1/2026", T) == "The first date comes after the second."
    assert [date_range_error("1/1/2026", "1/1/2026", T), date_range_error(" ", "", T)] == [None, None]


def test_opponents_are_the_people_and_bots_met_in_any_game_the_most_often_first():
    def game(*rivals):
        return GameStats("any", 9, 0, 0, 9, 0, 0, None, {}, [], list(rivals))

    games = [
        game(HeadToHead("max", "Max", None, 3, 0, 0), HeadToHead("gone", None, None, 0, 0, 2)),
        game(HeadToHead("gone", None, None, 1, 1, 0), HeadToHead(None, None, "expert", 9, 0, 0)),
    ]
    opponents = opponents_in(PlayerStats("zoe", "Zoé", games), T)
    assert list(opponents.items()) == [("expert", "Expert bot"), ("gone", "Former player"), ("max", "Max")]


def test_an_opponent_never_met_is_named_as_far_as_possible():
    assert [opponent_name(each, None, T) for each in ("standard", "max")] == ["Standard bot", "This player"]
