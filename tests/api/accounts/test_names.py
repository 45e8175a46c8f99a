import pytest

from virage_api.domain.accounts.names import clean_name
from virage_api.lib.problems import ProblemError

WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        *("Jean-Luc O’Neil", "Nº 1™", "Gal·la", "马丁·路德", "ジョン・ドウ", "葛\U000e0100城", "ㅋㅋ", "น้ำ"),
        *(
            "محمـــد",
            "علی\u200cرضا",
            "ג׳ורג׳",
            "क्\u200dष",
            "ശ്രീജന്\u200d",
            "ශ්\u200dරී",
            "র\u200d্যাব",
            r"¯\_(ツ)_/¯",
        ),
        *("🇫🇷", WALES, "❤\ufe0f", "1\ufe0f\u20e3", "ℹ\ufe0f", "👩🏽\u200d🚀", "🏳\ufe0f\u200d⚧\ufe0f"),
        *("\U0001fa77", "🐦\u200d⬛", "🙂\u200d↔\ufe0f"),
    ],
)
def test_an_ordinary_name_is_kept_as_it_is(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "\u200fAna",
            "Ana\u200e",
            "\u061cAna",
            "\ufeffAna",
            "A\u00adna",
            "A\u200bna",
            "A\u2060na",
            "A\u200dna",
        ),
        *("Ana\u200c", "Ana\ufe0f", "Ana\U000e0041", "Ana\u3164", "\u2800 Ana", "Ana\U0001d159", "A\u034fna"),
    ],
    ids=ascii,
)
def test_what_makes_no_difference_to_the_eye_is_dropped(typed):
    assert clean_name(typed) == "Ana"


def test_spaces_of_any_kind_become_one():
    assert clean_name("Ana \u00a0\u3000Li") == "Ana Li"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("\U0001d159", "is blank"),
        ("\u200d\ufe0f", "is blank"),
        ("\u0301", "is blank"),
        ("\u2065", "U+2065"),
        ("Ana\U000e0fff", "U+E0FFF"),
        ("Ana\ue000", "U+E000"),
        ("Ana\uffff", "U+FFFF"),
        ("Ana\u2067", "U+2067"),
        ("Ana" + " " * 998, "1001 characters"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(ProblemError) as refusal:
        clean_name(typed)
    assert cause in refusal.value.detail
