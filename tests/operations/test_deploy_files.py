"""Each file of deploy/ before its own validator, and against the program that it sets up."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
import yaml

from tests.contract.tools import node_tool, run
from tests.operations.caddy import caddy_environment
from tests.operations.deployment import DEPLOY
from tests.support.requirements import require
from virage_api import cli

ROOT = DEPLOY.parent
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()


def serve_variables():
    return {flag.envvar for flag in typer.main.get_command(cli.app).commands["serve"].params}


def compose_config(**variables):
    command = [require("docker-compose"), "--env-file", ".env.example", "--file", "compose.yaml", "config"]
    environment = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, cwd=DEPLOY, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    checked = compose_config(POSTGRES_PASSWORD="secret")
    assert checked.returncode == 0, checked.stderr
    return yaml.safe_load(checked.stdout)["services"]


def test_compose_refuses_to_start_without_a_password():
    checked = compose_config()
    assert checked.returncode != 0
    assert "Set it in .env" in checked.stderr


def test_only_caddy_is_published(services):
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]


def test_only_the_replicas_and_caddy_can_reach_out(services):
    assert {name for name, service in services.items() if set(service["networks"]) != {"inside"}} == {
        "api-1",
        "api-2",
        "caddy",
    }
    assert set(services["caddy"]["networks"]) & set(services["api-1"]["networks"]) == {"inside"}


def test_caddy_is_told_of_every_replica(services):
    port = re.search(r"VIRAGE_PORT=(\d+)", DOCKERFILE)[1]
    replicas = [f"{name}:{port}" for name, service in services.items() if "build" in service]
    assert len(replicas) == 2
    assert services["caddy"]["environment"]["VIRAGE_REPLICAS"].split() == replicas


def test_every_variable_that_a_server_is_given_is_one_of_its_flags(services):
    unit = (DEPLOY / "virage.service").read_text()
    given = {*services["api-1"]["environment"], *re.findall(r"VIRAGE_\w+", DOCKERFILE + unit)}
    assert "VIRAGE_REDIS_URL" in given
    assert given <= serve_variables()


def test_the_manual_lists_every_flag():
    manual = (ROOT / "docs/operations.md").read_text()
    flags = [flag.opts[0] for flag in typer.main.get_command(cli.app).commands["serve"].params]
    assert [flag for flag in flags if f"| `{flag}" not in manual] == []


def test_the_dockerfile_passes_its_linter():
    assert run(node_tool("dockerfile-utils"), "lint", DEPLOY / "Dockerfile").strip() == ""


def test_the_image_does_not_run_as_root():
    assert int(re.findall(r"^USER (\d+)$", DOCKERFILE, re.MULTILINE)[-1]) > 0


def test_what_the_dockerfile_copies_exists_and_is_in_its_context():
    copied = [
        path for line in re.findall(r"^COPY (?!--from)(.+) \S+$", DOCKERFILE, re.M) for path in line.split()
    ]
    let_in = re.findall(r"^!(.+)$", (DEPLOY / "Dockerfile.dockerignore").read_text(), re.M)
    assert sorted(copied) == sorted(let_in)
    assert all((ROOT / path).exists() for path in copied)


def test_the_caddyfile_is_valid_with_one_replica_by_default(tmp_path):
    environment = caddy_environment(tmp_path, "localhost", [])
    del environment["VIRAGE_REPLICAS"]
    assert "Valid configuration" in run(require("caddy"), "validate", cwd=DEPLOY, env=environment)


@pytest.fixture
def unit(tmp_path):
    """With this installation in place of /opt/virage, as systemd checks that the program exists."""
    text = (DEPLOY / "virage.service").read_text()
    program = shutil.which("virage", path=Path(sys.executable).parent)
    (tmp_path / "virage.service").write_text(text.replace("/opt/virage/bin/virage", program))
    return tmp_path / "virage.service"


def test_systemd_finds_no_fault_in_the_unit(unit):
    assert "virage.service" not in run(require("systemd-analyze"), "verify", unit)


def test_systemd_rates_the_unit_as_well_confined(unit):
    report = run(require("systemd-analyze"), "security", "--offline=true", "--threshold=20", unit)
    assert re.search(r"exposure level for virage.service: .* OK", report)
