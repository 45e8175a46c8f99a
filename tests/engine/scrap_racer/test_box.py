import json
import re
import shutil
import subprocess
import sys
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

import virage_engine
from tests.engine.scrap_racer.position import ROLL, Loaded
from virage_engine.game import Setup, SetupError
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.box import load_box, parse_box, todays_box
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options


def edited(path, value):
    """Today's box with one entry changed, or with None removed."""
    box = GAME.box()
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    entry = reduce(getitem, steps, box)
    if value is None:
        del entry[last]
    else:
        entry[last] = value
    return box


def test_the_box_holds_the_published_totals():
    stock = todays_box().stock
    assert [sum(card.copies for card in cards) for cards in stock.decks.values()] == [18, 20, 18, 16]
    assert (sum(stock.bonuses.values()), list(stock.boosts.values())) == (28, [8, 8, 8])


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", 2, "format: 2 is not one of 1"),
        ("numbers.nitro_steps", 99, "numbers.nitro_steps: expected 1 to 12, got 99"),
        ("numbers.nitro_steps", "7", "numbers.nitro_steps: expected a whole number"),
        ("numbers.nitro_step", 7, "numbers.nitro_step: no such field"),
        ("scrapyard.values", [2, 3], "scrapyard.values: expected 3 to 3 items"),
        ("scrapyard.values.1", 1, "scrapyard.values[1]: expected 2 to 9"),
        ("tracks.dogleg", None, "tracks.dogleg: missing"),
        ("tracks.oval.segments", "SSC", "tracks.oval.segments: expected 14 letters"),
        ("tracks.oval.segments", "SSRSSRSSSRSSSR", "tracks.oval.segments: the loop doesn't close"),
        ("tracks.oval.segments", "SSRRRSSLLLSSSS", "tracks.oval.segments: the loop"),
        ("tracks.oval.pit", 5, "tracks.oval.pit: the pit stop needs two straights in a row"),
        ("tracks.oval.pit", 1, "tracks.oval.pit: expected 2 to 12"),
        ("tracks.oval.boost_spaces.1", 43, "tracks.oval.boost_spaces[1]: expected a new space from 1 to 42"),
        ("tracks.oval.boost_spaces.1", 8, "tracks.oval.boost_spaces[1]: expected a new space"),
        ("stock.boosts.flip", None, "stock.boosts.flip: missing"),
        ("stock.bonuses.nitro", -1, "stock.bonuses.nitro: expected 0 to 99"),
        ("stock.decks.goal", [], "stock.decks.goal: a deck needs at least one card"),
        ("stock.decks.goal.2.who", "first", "stock.decks.goal[2].who: 'first' is not one of you, leader"),
        ("stock.decks.goal.2.steps", 0, "stock.decks.goal[2]: a card has either steps or boosts"),
        ("stock.decks.crash_1_2.4.who", "last", "stock.decks.crash_1_2[4].who: boosts go to whoever draws"),
        ("stock.decks.crash_1_2.1.steps", 5, "stock.decks.crash_1_2[1]: this card is already listed"),
    ],
)
def test_a_faulty_entry_is_named(path, value, message):
    with pytest.raises(SetupError, match=re.escape(f"box.toml: {message}")):
        load_box(edited(path, value))


def test_a_slip_in_the_files_syntax_is_given_its_line():
    with pytest.raises(SetupError, match=r"box\.toml: .*line 2"):
        parse_box("format = 1\n[numbers\n")


def test_a_match_plays_by_the_box_that_it_was_set_up_with():
    box = edited("stock.decks.crash_1_2", [{"copies": 1, "steps": 11}])
    box["numbers"]["markers_per_card"] = box["numbers"]["tinkerer_markers"] = 1
    race, events = GAME.start(Setup(3, Options(sections=()), seed_from(0), box=box))
    race.rng = Loaded(race.rng.seed, script=[1, 1])
    events += GAME.apply(race, ROLL) + GAME.apply(race, ROLL)
    assert (race.racers[0].distance, len(race.racers[0].hand)) == (11, 1)
    assert GAME.imagine(GAME.view(race, 0), events)(Random(0)).stock == race.stock


def test_the_order_of_a_stored_boxs_keys_does_not_matter():
    def played(box):
        race, events = GAME.start(Setup(4, Options(), seed_from(0), box=box))
        random = Random(0)
        while race.moves:
            events += GAME.apply(race, random.choice(race.moves))
        return events

    assert played(json.loads(json.dumps(GAME.box(), sort_keys=True))) == played(None)


def test_the_data_files_are_read_from_a_zip(tmp_path):
    package = Path(virage_engine.__file__).parent
    archive = shutil.make_archive(str(tmp_path / "engine"), "zip", package.parent, package.name)
    script = (
        f"import sys; sys.path.insert(0, {archive!r}); from virage_engine.scrap_racer import box;"
        "from virage_engine.scrap_racer.bots.weights import fitted;"
        "print('.zip' in box.__file__, box.todays_box().format, fitted().haste > 0)"
    )
    ran = subprocess.run(
        [sys.executable, "-I", "-S", "-c", script], capture_output=True, text=True, check=True
    )
    assert ran.stdout.split() == ["True", "1", "True"]
