import ast
import re
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

import virage_client
import virage_engine
from virage_api.lib.problems import Code
from virage_client.api import ApiError, Reaction, UnreachableError
from virage_client.i18n.texts import LANGUAGES, SHARED, Texts, catalogue
from virage_client.i18n.wording import error_text
from virage_engine.registry import all_games

EN, FR = Texts("en"), Texts("fr")
ROOT = Path(virage_client.__file__).parent
CATALOGUES = sorted(
    ".".join(path.relative_to(root.parent).parts)
    for root in (ROOT, Path(virage_engine.__file__).parent)
    for path in root.rglob("locales")
)
SHARED_SOURCES = [
    path
    for path in ROOT.rglob("*.py")
    if not {"boards", "history", "locales"} & set(path.relative_to(ROOT).parts)
]


def blanks(package, language):
    """The values that each text takes. A singular may do without its count."""
    texts = import_module(f"{package}.{language}").TEXTS
    return {
        key: {field for _, field, _, _ in Formatter().parse(text)} - {None, "count"}
        for key, text in texts.items()
    }


def test_the_shared_catalogue_is_among_those_checked():
    assert SHARED in CATALOGUES


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
@pytest.mark.parametrize("package", CATALOGUES)
def test_a_translation_has_every_english_text_with_the_same_blanks(package, language):
    assert blanks(package, language) == blanks(package, "en")


def test_every_key_that_a_shared_screen_asks_for_exists():
    asked = set()
    for path in SHARED_SOURCES:
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and re.fullmatch(r"(\w+\.)?t", ast.unparse(call.func)):
                key = call.args[0]
                branches = [key.body, key.orelse] if isinstance(key, ast.IfExp) else [key]
                asked |= {branch.value for branch in branches if isinstance(branch, ast.Constant)}
    assert len(asked) > 100
    assert asked - set(catalogue(SHARED, "en")) == {"title", "tagline"}, "these two are each game's own"


def test_every_level_and_reaction_has_a_name():
    keys = [f"{kind}.{level}" for game in all_games() for level in game.levels for kind in ("bot", "level")]
    assert all(key in EN for key in [*keys, *(f"reaction.{reaction}" for reaction in Reaction)])


def test_french_counts_zero_as_singular_and_english_does_not():
    assert [FR("list.free", count=count) for count in (0, 2)] == ["0 place libre", "2 places libres"]
    assert [EN("list.free", count=count) for count in (0, 1)] == ["0 free seats", "1 free seat"]


def test_braces_in_a_name_stay_text():
    assert EN("turn.theirs", name="{name.__class__}") == "{name.__class__} is playing"


def test_ordinals():
    assert [EN.ordinal(n) for n in (1, 2, 3, 4, 11, 22, 113)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "22nd",
        "113th",
    ]
    assert [FR.ordinal(n) for n in (1, 2)] == ["1er", "2e"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("code", [*(code.text for code in Code), "from_a_later_release"])
def test_every_error_is_worded(code, language):
    words = error_text(ApiError(409, code, "the cause"), Texts(language))
    assert "_" not in words
    assert words.endswith((".", "(the cause)"))


def test_a_refusal_in_french_has_no_english_in_it():
    assert (
        error_text(ApiError(409, "match_full", "The match is full."), FR) == "Toutes les places sont prises."
    )


def test_a_rate_limit_says_how_long_to_wait():
    assert "2\u00a0min" in error_text(ApiError(429, "rate_limited", "", retry_after=120), EN)


def test_a_proxy_failure_reads_as_an_outage_and_no_network_as_such():
    assert error_text(ApiError(502, "bad_gateway", "<html>"), EN) == EN("error.unavailable")
    assert error_text(UnreachableError("AbortError"), EN) == EN("error.unreachable")
