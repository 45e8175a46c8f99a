import json
import os
import re
import sys
from pathlib import Path

from tests.contract.tools import HERE, run
from tests.support.api import Api, ok
from tests.support.requirements import require

GUIDE = HERE.parents[1] / "docs/api-guide.md"


def test_the_guide_s_commands_play_a_match_and_print_what_it_says(server, tmp_path):
    require("curl")
    require("jq")
    commands = "".join(re.findall(r"^```sh\n(.*?)^```", GUIDE.read_text(), re.MULTILINE | re.DOTALL))
    script = commands.replace("http://127.0.0.1:8000", server.url)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    printed = run("bash", "-euo", "pipefail", "-c", script, cwd=tmp_path, env={"PATH": path})

    promised = re.findall(r"^# prints: (.+)$", commands, re.MULTILINE)
    assert promised
    assert re.search(".*".join(f"^{re.escape(line)}$" for line in promised), printed, re.M | re.S), printed
    record = json.loads((tmp_path / "record.json").read_text())
    assert record == ok(Api.at(server.url).get(f"/history/{record['id']}"))
    assert (record["status"], record["resignations"]) == ("finished", [])
    assert sum(move["by"] == "player" for move in record["moves"]) > 3
