"""The light install, made by pip in new environments, and the commands of its page."""

import json
import re
import subprocess
import sys
import tomllib

import pytest
from typer.testing import CliRunner

from tests.sdk.commands import running
from tests.support.api import MILLE_BORNES, Api, ok
from tests.support.checkout import ROOT, commit_working_tree
from virage_api import cli
from virage_bot.cli import main
from virage_engine.verify import verify

PAGE = (ROOT / "docs/bot-kit.md").read_text()
MOST_BYTES = 15_000_000
PACKAGES = ("virage_bot", "virage_client", "virage_engine", "virage_rl")


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def blocks(language):
    return re.findall(f"```{language}\n(.+?)```", PAGE, re.DOTALL)


def size_of(folder):
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    return commit_working_tree(tmp_path_factory.mktemp("clone"))


def test_from_a_clone_it_is_light_typed_and_whole(clone, tmp_path):
    run(tmp_path, sys.executable, "-m", "venv", "kit")
    kit, empty = tmp_path / "kit", size_of(tmp_path / "kit")
    run(clone, kit / "bin/pip", "install", "./client/sdk")
    size = size_of(kit) - empty
    print(f"The light install takes {size / 1e6:.1f} MB.")
    [site] = kit.glob("lib/*/site-packages")
    assert size < MOST_BYTES
    assert sorted(path.parent.name for path in site.glob("virage*/py.typed")) == list(PACKAGES)
    assert [
        name for name in ("virage_api", "flet", "litestar", "virage_client/app") if (site / name).exists()
    ] == []
    modules = [
        f"virage_client.api.{path.stem}" for path in (ROOT / "client/src/virage_client/api").glob("[a-z]*.py")
    ]
    run(tmp_path, kit / "bin/python", "-c", f"import {', '.join(modules)}")
    for game in ("mille-bornes", "mille-bornes-classic", "scrap-racer"):  # Each expert reads a data file.
        options = '{"target_points": 1}' if "classic" in game else "{}"
        words = ["arena", game, "expert", "random", "--matches", "1", "--options", options, "--json"]
        assert json.loads(run(tmp_path, kit / "bin/virage-bot", *words))["game"] == game


def test_the_page_takes_a_student_from_nothing_to_the_end_of_a_competition(clone, tmp_path, server):
    teacher = Api.at(server.url).new_player("Teacher")
    asked = {
        "name": "Class cup",
        "game": MILLE_BORNES,
        "format": "round_robin",
        "table_size": 2,
        "turn_seconds": 30,
    }
    cup = ok(teacher.post("/competitions", **asked), 201)
    real = {
        "https://git.example.org/virage.git": clone.as_uri(),
        "https://virage.example.org": server.url,
        "K7QF2M9X": cup["invite_code"],
        "python3": sys.executable,
    }
    install, try_it, enter, rank_the_class, climb = (
        re.sub("|".join(real), lambda example: real[example[0]], block) for block in blocks("sh")
    )
    activate = install.splitlines()[1]

    def shell(command):
        return running(tmp_path, f"{activate}\nexec {command}", program=["sh", "-ec"])

    run(tmp_path, "sh", "-ec", install)
    (tmp_path / "class").mkdir()
    for name in ("hasty.py", "class/ada.py", "class/bob.py"):
        (tmp_path / name).write_text(blocks("python")[0])
    with shell(try_it) as arena:
        arena.wait_for("95% interval")
        assert (arena.process.wait(), bool(re.search(r"[123]  hasty:Hasty +60 ", arena.printed))) == (0, True)

    with (
        shell(enter) as ada,
        shell(enter.replace("Ada", "Bob")) as bob,
        shell(enter.replace("Ada", "Eve")) as eve,
    ):
        for student in (ada, bob, eve):
            student.wait_for("Entered Class cup.")
        ok(teacher.post(f"/competitions/{cup['id']}/start"))
        for student in (ada, bob, eve):
            student.wait_for("Class cup is over: place")
            student.wait_for("Replay:", 2)
    standings = ok(teacher.get(f"/competitions/{cup['id']}"))["standings"]
    assert {(each["name"], each["played"]) for each in standings} == {
        (f"{n}'s bot", 2) for n in ("Ada", "Bob", "Eve")
    }

    with shell(rank_the_class) as arena, shell(climb) as ada:
        assert (arena.process.wait(60), ada.process.wait(60)) == (0, 0)
        assert ("Signed in as Ada's bot" in ada.printed, ada.printed.count("Replay:")) == (True, 2)
    assert len([verify(json.loads(path.read_text())) for path in (tmp_path / "matches").iterdir()]) == 60


def test_the_full_package_has_all_that_the_light_one_needs():
    full, light = (
        tomllib.loads((ROOT / at / "pyproject.toml").read_text())["project"] for at in (".", "client/sdk")
    )
    assert set(light["dependencies"]) <= set(full["dependencies"])
    assert light["scripts"].items() <= full["scripts"].items()
    assert light["optional-dependencies"]["rl"] == full["optional-dependencies"]["rl"]
    assert (light["version"], light["requires-python"]) == (full["version"], full["requires-python"])


def test_virage_bot_is_also_a_command_of_virage():
    played = CliRunner().invoke(
        cli.app, ["bot", "arena", "mille-bornes", "rookie", "random", "--only", "1", "--json"]
    )
    assert json.loads(played.stdout)["matches"] == 1
    assert " bot [OPTIONS] COMMAND" in CliRunner().invoke(cli.app, ["bot", "--help"]).stdout
    assert CliRunner().invoke(cli.app, ["bot", "arena", "chess", "random"]).exit_code == 2


def test_the_page_lists_every_flag():
    flags = {flag for command in main.commands.values() for each in command.params for flag in each.opts}
    assert [flag for flag in flags if flag.startswith("--") and f"| `{flag}" not in PAGE] == []
