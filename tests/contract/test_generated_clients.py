"""Clients that other people's generators make from the committed contract, against a real server."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.contract.tools import CONTRACT, HERE, node_tool, run
from tests.support.api import Api, ok
from tests.support.requirements import require
from virage_engine.registry import GAME_IDS

each_game = pytest.mark.parametrize("game", GAME_IDS)


@pytest.fixture(scope="module")
def python_client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    (folder / "settings.yaml").write_text("post_hooks: []")
    generator = shutil.which("openapi-python-client", path=Path(sys.executable).parent)
    flags = ["--meta=none", "--output-path=generated", "--config=settings.yaml", "--fail-on-warning"]
    run(generator, "generate", "--path", CONTRACT, *flags, cwd=folder)
    return shutil.copy(HERE / "play_generated.py", folder)


@pytest.fixture(scope="module")
def typescript_client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    run(
        node_tool("openapi-typescript"),
        CONTRACT,
        "--default-non-nullable=false",
        "-o",
        folder / "generated.ts",
    )
    for name in ("play_generated.ts", "package.json"):
        shutil.copy(HERE / name, folder)
    (folder / "node_modules").symlink_to(HERE / "node_modules")
    flags = ["--strict", "--noUncheckedIndexedAccess", "--skipLibCheck", "--module", "nodenext"]
    run(node_tool("tsc"), *flags, "play_generated.ts", cwd=folder)
    return folder / "play_generated.js"


def played(server, game, *program):
    """What the client reports, once history agrees that it played a whole match."""
    report = json.loads(run(*program, server.url, game, env={"PATH": os.environ["PATH"]}))
    record = ok(Api.at(server.url).get(f"/history/{report['id']}"))
    assert (record["game"], record["status"], record["resignations"]) == (game, "finished", [])
    assert len(record["moves"]) == report["moves"]
    assert {move["by"] for move in record["moves"] if move["seat"] == 0} == {"player"}
    return report


@each_game
def test_a_generated_python_client_plays_a_whole_match(server, python_client, game):
    report = played(server, game, sys.executable, python_client)

    assert report["refusal"] == "not_found"
    # Its parser falls back on a plain dict, or on the catch-all event, for whatever it can't read.
    assert [part for part in report["parts"] if part == "dict" or part.endswith("LaterEvent")] == []


@each_game
def test_a_generated_typescript_client_type_checks_and_plays_a_whole_match(server, typescript_client, game):
    report = played(server, game, require("node"), typescript_client)

    assert report["refusal"] == "invalid_request"
    assert report["pieces"] >= 3
