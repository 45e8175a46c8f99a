"""The commands of docs/club.md, in a fresh copy of the project. The API stands in for the phones."""

import csv
import io
import os
import re
import signal
import subprocess
import sys
from urllib.parse import unquote

import pytest

from tests.support.api import Api, ok, problem
from tests.support.checkout import ROOT, commit_working_tree
from tests.support.league import column, new_league
from tests.support.servers import VirageServer, eventually

START, REPAIRS, RESULTS = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs/club.md").read_text(), re.M | re.S)


class ClubServer(VirageServer):
    def command(self):
        """The page's, but kept to loopback and to a free port."""
        environment = os.environ | {"PYTHON": sys.executable}
        self.popen_options = {"cwd": self.folder, "env": environment, "start_new_session": True}
        return ["bash", "-ec", START.replace("--lan", f"--port={self.port}")]

    def start(self):
        self.launch()
        eventually(lambda: self.process.poll() is not None or "#members=" in self.log(), seconds=600)
        self.wait_until_up()
        return self

    def stop(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def run(self, commands):
        done = subprocess.run(["bash", "-ec", commands], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout


class Members(Api):
    """Those who open a link that has the members' code."""

    def new_player(self, name="Zoé"):
        return super().new_player(name, code=self.code)


@pytest.fixture
def club(tmp_path):
    with ClubServer(commit_working_tree(tmp_path)) as server:
        yield server


def test_it_takes_an_organiser_from_an_empty_folder_to_the_final_standings(club):
    members = Members.at(club.url)
    members.code = unquote(re.search(r"#members=(\S+)", club.log())[1])
    problem(members.post("/players", name="Stranger"), 403, "bad_invite")

    league = new_league(members, names=["Ana", "Rude"], format="swiss")
    league.do("start")
    problem(members.get(league.path), 401, "unauthenticated")
    shown = league.finish()
    assert (column(shown, "name"), column(shown, "points")) == (["Ana", "Rude"], [1, 0])
    assert league.organiser.get(f"{league.path}/export").text.count("Ana") == 1

    rude, (match_id,) = column(shown, "player_id")[1], shown["rounds"][0]["matches"]
    listing, rename, recover, remove, void = (
        REPAIRS.replace("PLAYER_ID", rude).replace("MATCH_ID", match_id).splitlines()
    )
    assert rude in club.run(listing)
    club.run(rename)
    assert column(league.read(), "name") == ["Ana", "Camille"]
    code = re.search(r"/transfer/([\w-]+)", club.run(recover))[1]
    assert ok(members.post("/transfers/redeem", code=code), 201)["id"] == rude
    club.run(f"{remove}\n{void}")
    problem(league.players[rude].get("/players/me"), 401, "unauthenticated")
    assert column(league.read(), "points") == [0, 0]

    club.run(RESULTS)
    rows = csv.DictReader(io.StringIO((club.folder / "matches.csv").read_text("utf-8-sig")))
    assert sorted((row["match_id"], row["name"]) for row in rows) == [(match_id, ""), (match_id, "Ana")]
    assert (club.folder / "club.backup").stat().st_size
