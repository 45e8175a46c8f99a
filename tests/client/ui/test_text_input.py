import sys
import unicodedata

import pytest
from hypothesis import given, settings, strategies as st

from virage_api.domain.accounts.names import clean_name
from virage_api.lib.problems import ProblemError
from virage_client.i18n.texts import Texts
from virage_client.ui.text_input import format_code, name_error, parse_code
from virage_engine.names import tidy_name

EN = Texts("en")
AWKWARD = "a é\u0301\t\n\u200d\u202e\u2066\u2028\u3164\u00a0🚗\u200c\u200f\ufe0f\u2065\u0645\u094d\U0001d159"


def assert_they_agree(typed):
    try:
        accepted = clean_name(typed.strip())
    except ProblemError:
        accepted = None
    assert (None if name_error(typed, EN) else tidy_name(typed)) == accepted, ascii(typed)
    assert accepted is None or clean_name(accepted) == accepted


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text(AWKWARD, max_size=5) | st.text(max_size=40))
def test_the_app_takes_exactly_the_names_that_the_server_takes(typed):
    assert_they_agree(typed)


def test_they_agree_on_every_mark_and_symbol_and_on_a_sample_of_the_rest():
    for point in range(sys.maxunicode + 1):
        if point % 97 == 0 or unicodedata.category(chr(point)) not in ("Lo", "Cn", "Co"):
            assert_they_agree(f"a{chr(point)}b")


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
