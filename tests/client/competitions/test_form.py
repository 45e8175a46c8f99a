from dataclasses import replace
from datetime import UTC, date, datetime, time
from time import tzset

import pytest

from tests.support.api import MILLE_BORNES, SCRAP_RACER
from virage_client.features.competitions.form import CompetitionForm, Typed, read_time
from virage_client.i18n.texts import Texts

EN = Texts("en")
DAY = 86_400
NOW = datetime(2026, 3, 25, 12, tzinfo=UTC)
FORM = CompetitionForm.of(MILLE_BORNES, NOW.date())


@pytest.mark.parametrize(
    "typed", ["19:30", " 19.30 ", "19h30", "19 H 30", "19\u00a0h\u202f30", "1930", "7:30 pm"]
)
def test_a_time_is_read_however_it_is_typed(typed):
    assert read_time(typed) == time(19, 30)


def test_whole_hours_noon_and_midnight():
    typed = ["9", "20h", "930", "12 p.m.", "12am", "0:00"]
    assert list(map(read_time, typed)) == [time(9), time(20), time(9, 30), time(12), time(0), time(0)]


@pytest.mark.parametrize("typed", ["", "24:00", "19:60", "19:3", "13pm", "0am", "evening", "-1", "19:30:00"])
def test_anything_else_is_no_time(typed):
    assert read_time(typed) is None


def test_the_start_is_in_the_devices_time_on_that_day_even_if_the_clocks_change_first(monkeypatch):
    with monkeypatch.context() as in_paris:
        in_paris.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        tzset()
        request = FORM.request(Typed("Spring", time="19h"))
    tzset()
    assert request.starts_at == "2026-04-01T19:00:00+02:00"


def test_a_name_is_all_that_it_needs_to_start_by_itself():
    typed = Typed("  Spring   league ")
    request = FORM.request(typed)
    assert FORM.errors(typed, NOW, EN) == {}
    assert (request.name, request.rounds, request.starts_at[:10]) == ("Spring league", None, "2026-04-01")


def test_each_field_names_its_own_fault():
    assert FORM.errors(Typed(" ", "0", "soon"), NOW, EN) == {
        "name": "Give the competition a name.",
        "rounds": "Type a number of rounds from 1 to 199, or leave it empty.",
        "time": "Type a time of day, such as 19:30.",
    }
    late = replace(FORM, day=date(2026, 3, 24)).errors(Typed("x" * 61, "200"), NOW, EN)
    assert (list(late), late["time"]) == (["name", "rounds", "time"], EN("competition.time.past"))
    assert FORM.errors(Typed("x" * 60, " 199 "), NOW, EN) == {}


def test_a_start_by_hand_ignores_the_time():
    form, typed = replace(FORM, scheduled=False), Typed("Spring", time="soon")
    assert (form.errors(typed, NOW, EN), form.request(typed).starts_at) == ({}, None)


def test_another_game_keeps_the_table_size_only_if_it_has_it():
    racing = FORM.with_table_size(4).with_game(SCRAP_RACER)
    assert (racing.table_size, racing.with_table_size(8).with_game(MILLE_BORNES).table_size) == (4, 2)


def test_a_smaller_table_drops_an_option_that_no_longer_fits():
    form = replace(FORM.with_table_size(4), options=replace(FORM.options, first_seat=3))
    assert form.with_table_size(2).options.first_seat is None


def test_a_rounds_limit_follows_the_clock_only_when_it_no_longer_suits_it():
    two_days = replace(FORM, round_seconds=2 * DAY)
    assert [two_days.with_clock(clock).round_seconds for clock in (3_600, 3 * DAY, 30)] == [
        2 * DAY,
        5 * DAY,
        None,
    ]
    assert FORM.with_clock(30).with_clock(DAY).request(Typed("Spring")).round_seconds == 5 * DAY
    assert replace(FORM, round_seconds=None).with_clock(3_600).round_seconds is None
