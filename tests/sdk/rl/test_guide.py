"""The examples of docs/reinforcement-learning.md."""

import doctest
import re
from pathlib import Path

import pytest

from virage_engine.registry import GAME_IDS, get_game
from virage_rl import get_encoding

GUIDE = Path(__file__).parents[3] / "docs/reinforcement-learning.md"


def test_the_guides_examples_give_what_it_shows():
    failed, attempted = doctest.testfile(str(GUIDE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_guide_has_each_games_sizes(game):
    encoding = get_encoding(game)
    row = rf"\| {get_game(game).name} \| {len(encoding.feature_names)} \|.*\| {len(encoding.action_names)} \|"
    assert re.search(row, GUIDE.read_text("utf-8"))
