"""The examples of docs/engine.md."""

import doctest
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs/engine.md"


def test_the_guides_examples_give_what_it_shows():
    failed, attempted = doctest.testfile(str(GUIDE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
