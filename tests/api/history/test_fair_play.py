import json
import subprocess
from pathlib import Path

import pytest

from tests.api.played import CLASSIC, as_json, played, played_with_a_cut
from tests.support.api import MILLE_BORNES
from tests.support.requirements import require
from virage_api.domain.history.records import record_of
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import commitment, seed_from

HERE = Path(__file__).parent


def check_in_node(records):
    command = [require("node"), HERE / "fair_play.mjs", HERE.parents[2] / "docs" / "fair-play.md"]
    return subprocess.run(command, input=json.dumps(records), capture_output=True, text=True, check=False)


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_page_is_enough_to_check_cards_and_dice_in_another_language(game_id):
    sizes = (2, 3, 4, get_game(game_id).max_seats)
    records = [as_json(record_of(*played(game_id, seats, seed))) for seats in sizes for seed in range(3)]
    honest = check_in_node(records)
    assert (honest.stderr, honest.stdout) == ("", "12 hold\n")

    seed = seed_from("another")
    forged = check_in_node([records[0] | {"seed": seed, "seed_commitment": commitment(seed)}])
    assert "AssertionError" in forged.stderr


def test_the_page_is_enough_to_check_a_shoe_that_is_reshuffled():
    records = [as_json(record_of(*played(MILLE_BORNES, 4, seed, reshuffle=True))) for seed in range(12)]
    assert max(json.dumps(record["moves"]).count('"reshuffled"') for record in records) > 1
    assert check_in_node(records).stdout == "12 hold\n"

    rigged = as_json(record_of(*played_with_a_cut(2, MILLE_BORNES, 4, reshuffle=True)))
    assert "never drew" in check_in_node([rigged]).stderr


def test_a_chosen_first_seat_uses_up_no_word():
    assert check_in_node([as_json(record_of(*played(CLASSIC, 4, first_seat=3)))]).stdout == "1 hold\n"


def test_the_page_shows_up_a_later_hand_that_was_dealt_from_another_shuffle():
    rigged = as_json(record_of(*played_with_a_cut(2, CLASSIC, 4, target_points=5000)))
    assert "never drew" in check_in_node([rigged]).stderr
