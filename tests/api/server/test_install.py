"""Installed outside the checkout, `virage serve` serves the API and the app."""

import re
import subprocess
import sys

import httpx
import pytest

from tests.support.api import SCRAP_RACER, Api, ok
from tests.support.checkout import ROOT, commit_working_tree
from tests.support.servers import VirageServer

UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return commit_working_tree(tmp_path_factory.mktemp("repository"))


def wheel(repository, tmp_path):
    run(*UV, "build", "--wheel", "--out-dir", tmp_path / "dist", repository)
    return next((tmp_path / "dist").glob("*.whl"))


def git_url(repository, _):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_virage_serves_its_games_and_the_app(source, repository, tmp_path):
    venv = tmp_path / "venv"
    run(*UV, "venv", "--python", sys.executable, venv)
    run(*UV, "pip", "install", "-p", venv, "-c", ROOT / "requirements.txt", source(repository, tmp_path))
    server = VirageServer(tmp_path / "elsewhere", program=[venv / "bin/virage"])
    server.popen_options = {"cwd": server.folder}
    with server, httpx.Client(base_url=server.url, trust_env=False) as http:
        zoe = Api.at(server.url).new_player()
        for match in (zoe.create(bots=["expert"]), zoe.create(SCRAP_RACER, bots=["expert"])):
            assert ok(zoe.get(f"/matches/{zoe.my_turn(match)['id']}/hint"))["move"]
            zoe.act(match, "resign")
        played = ok(zoe.get("/history"))["items"]
        assert len({zoe.read(match)["seed"] for match in played}) == len(played) == 2
        page = http.get("/").text
        assert "<title>Virage</title>" in page
        files = [*re.findall(r'(?:src|href)="(/[^"]+)"', page), "/api/docs/swagger-ui-bundle.js"]
        assert len(files) > 3
        assert [path for path in files if not path.endswith("/") and not http.get(path).is_success] == []
