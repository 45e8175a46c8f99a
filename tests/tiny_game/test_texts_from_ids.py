"""Tiny Race has no words in the engine."""

import pytest

from tests.tiny_game.model import Rolled
from tests.tiny_game.registration import TINY_RACE
from virage_engine.narration import People, say
from virage_engine.registry import get_game
from virage_engine.texts import game_texts

pytestmark = pytest.mark.usefixtures("tiny_race")


def test_its_words_are_made_from_its_ids_beside_those_of_every_table():
    texts, people = game_texts(get_game(TINY_RACE), "fr"), People(["Zoé", "Sam"])
    assert say(texts, Rolled(1, 4), people) == "Sam: rolled (die 4)"
    assert say(texts, {"type": "resigned", "seat": 0}, people) == "Zoé abandonne."
    assert say(texts, {"type": "from_a_later_release"}, people) is None
    assert [texts.names[each] for each in (TINY_RACE, "hare", "catch_up")] == [
        "Tiny Race",
        "Hare",
        "Catch up",
    ]


def test_each_version_of_the_rules_has_its_own():
    assert "catch_up" not in game_texts(get_game(TINY_RACE, 1)).names


def test_another_language_is_refused_by_name():
    with pytest.raises(ValueError, match="'de': choose from en, fr"):
        game_texts(get_game(TINY_RACE), "de")
