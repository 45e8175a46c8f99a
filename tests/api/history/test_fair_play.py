import json
import subprocess
from pathlib import Path

import pytest

from tests.api.played import as_json, played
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
