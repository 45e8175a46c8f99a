"""schemathesis, with all its checks, against the contract that the server gives."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.hosted import Hosted
from virage_api.lib import metrics
from virage_engine.registry import GAME_IDS

SIGNING_OUT = "^(delete_me|revoke_token)$"
PLAYING = "^(create_match|start_match|make_move)$"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("hosted")) as running:
        yield running


def fuzz(hosted, *flags):
    token = f"Authorization: Bearer {hosted.api.new_player().token}"
    command = [
        Path(sys.executable).with_name("st"),
        "run",
        f"http://localhost:{hosted.port}/api/openapi.json",  # at an IP address, every passkey is refused unread
        "--checks",
        "all",
    ]
    folder = Path(__file__).with_name("fuzz")
    ran = subprocess.run([*command, "-H", token, *flags], cwd=folder, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def accepted_moves(game):
    return metrics.MOVES.labels(game, "player").collect()[0].samples[0].value


def test_every_operation_keeps_to_the_contract(hosted):
    assert "✅ Stateful" in fuzz(hosted, "--exclude-operation-id-regex", SIGNING_OUT)


def test_so_do_those_that_end_the_fuzzers_own_token(hosted):
    assert "Tested: 2" in fuzz(
        hosted, "--include-operation-id-regex", SIGNING_OUT, "--phases", "coverage,fuzzing"
    )


def test_following_the_links_reaches_accepted_moves_in_every_game(hosted):
    unreached = {game: accepted_moves(game) for game in GAME_IDS}
    only_play = ["--include-operation-id-regex", PLAYING, "--phases", "stateful", "--mode", "positive"]
    for seed in "12345678":  # the server's own dice decide whether the fuzzer's seat moves first
        fuzz(hosted, *only_play, "--max-examples", "80", "--seed", seed)
        unreached = {game: before for game, before in unreached.items() if accepted_moves(game) == before}
        if not unreached:
            return
    pytest.fail(f"No move was accepted in {list(unreached)}")
