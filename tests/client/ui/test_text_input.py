import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from virage_api.domain.accounts.names import clean_name
from virage_api.lib.problems import ProblemError
from virage_client.i18n.texts import Texts
from virage_client.ui.text_input import format_code, name_error, normalise_name, parse_code

EN = Texts("en")
AWKWARD = "a é\u0301\t\n\u200d\u202e\u2066\u2028\u3164\u00a0🚗"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(AWKWARD, max_size=5) | st.text(max_size=40))
def test_the_app_takes_exactly_the_names_that_the_server_takes(typed):
    try:
        accepted = clean_name(normalise_name(typed))
    except ProblemError:
        accepted = None
    assert (None if name_error(typed, EN) else normalise_name(typed)) == accepted


def test_a_name_is_measured_once_its_accents_are_composed():
    assert name_error("e\u0301" * 32, EN) is None
    assert name_error("é" * 33, EN) == "A name has at most 32 characters, and this one has 33."


@pytest.mark.parametrize(
    "typed",
    [
        "K7QF2M9X",
        " k7qf 2m9x\n",
        "K7QF-2M9X",
        "https://virage.example/join/K7QF2M9X?from=chat",
        "Come and play! http://192.168.1.20:8000/join/k7qf2m9x.",
    ],
)
def test_a_code_is_read_as_people_type_or_paste_it(typed):
    assert parse_code(typed) == "K7QF2M9X"


@pytest.mark.parametrize("typed", ["", " - ", "../players", "https://virage.example/", "É7QF", "K" * 33])
def test_what_is_no_code_is_not_sent(typed):
    assert parse_code(typed) is None


def test_a_code_is_shown_in_fours():
    assert format_code("K7QF2M9XAB") == "K7QF 2M9X AB"
