"""Settings as people type them."""

import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from virage_api import cli
from virage_api.cli import serve
from virage_api.server import run


@pytest.fixture
def served(monkeypatch, tmp_path):
    """What `virage serve` would run with."""
    seen = SimpleNamespace()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", "/home/ana")
    monkeypatch.setattr(serve, "_check_set_up", lambda *_: None)
    monkeypatch.setattr(run, "bind", lambda *address: SimpleNamespace(getsockname=lambda: address))

    def record(_, settings, listener, workers, proxies, *__):
        vars(seen).update(settings=settings, address=listener.getsockname(), workers=workers, proxies=proxies)

    def served(*flags, **variables):
        env = {f"VIRAGE_{name.upper()}": value for name, value in variables.items()}
        result = CliRunner().invoke(cli.app, ["serve", *flags], env=env)
        assert result.exit_code == 0, result.output
        return seen

    monkeypatch.setattr(run, "serve", record)
    return served


@pytest.mark.parametrize("typed", ["WARNING", " Warning\r", '"warning"', "'WARN'"])
def test_a_log_level(served, typed):
    assert served(log_level=typed).settings.log_level == "warning"
    assert served("--log-level", typed).settings.log_level == "warning"


def test_variables_lose_their_quotes_and_spaces_and_a_blank_one_is_unset(served):
    seen = served(port='"8080" ', no_rate_limit="'True'", redis_url='""', workers=" ", cors_origins="NONE")
    assert (seen.address, seen.workers) == (("127.0.0.1", 8080), 1)
    assert (seen.settings.rate_limit, seen.settings.redis_url, seen.settings.cors_origins) == (
        False,
        None,
        (),
    )


@pytest.mark.parametrize("typed", ["~/my data", '"~/my data" ', "$HOME/my data/", "/home/ana/my data\r"])
def test_a_folder(served, typed):
    assert str(served(data_dir=typed).settings.data_dir) == "/home/ana/my data"
    assert str(served(f"--data-dir={typed}").settings.data_dir) == "/home/ana/my data"


def test_a_folder_that_an_earlier_release_made_under_a_literal_tilde_is_still_used(served, tmp_path):
    (tmp_path / "~/data").mkdir(parents=True)
    assert str(served(data_dir="~/data").settings.data_dir) == "~/data"


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("http://127.0.0.1:8001/", ("127.0.0.1", 8001)),
        ("localhost:8001", ("localhost", 8001)),
        ("[::1]", ("::1", 8000)),
        ("::1", ("::1", 8000)),
    ],
)
def test_an_address_as_the_server_prints_it(served, typed, address):
    assert served("--host", typed).address == address


@pytest.mark.parametrize("typed", ["10.0.0.1, ::1", "10.0.0.1;[::1]", '["10.0.0.1/32", "::1"]'])
def test_a_list(served, typed):
    assert served(trusted_proxies=typed).proxies == ["10.0.0.1/32", "::1/128"]


def test_a_game_as_the_arena_prints_it():
    result = CliRunner().invoke(
        cli.app, ["arena", "Mille Bornes", "Rookie", "RANDOM", "--matches", "1", "--json"]
    )
    assert json.loads(result.stdout)["game"] == "mille-bornes"


@pytest.mark.parametrize(
    "words",
    [
        ["serve"],
        *(
            ["serve", f"--{flag}"]
            for flag in ("port", "host", "data-dir", "log-level", "cors-origins", "trusted-proxies")
        ),
        ["backup"],
        ["restore"],
        ["verify"],
        [],
    ],
    ids=" ".join,
)
def test_a_url_in_the_wrong_place_is_refused_without_its_password(served, words):
    result = CliRunner().invoke(cli.app, [*words, "redis://:Zk8w;Q1vT/pE7s@127.0.0.1"])
    assert result.exit_code == 2
    assert not [part for part in ("Zk8w", "Q1vT", "pE7s") if part in result.output]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("club.example", "https://club.example"),
        (' "HTTPS://Club.Example:443/"\r', "https://club.example"),
        ("192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("http://[fd00::1]:8000/#members=x", "http://[fd00::1]:8000"),
        ("https://échecs.example", "https://xn--checs-9ra.example"),
    ],
)
def test_a_public_url(served, typed, origin):
    assert served(public_url=typed).settings.public_url == origin
    assert served("--public-url", typed).settings.public_url == origin


@pytest.mark.parametrize("typed", ["Fous du volant", '"Fous du volant"\r', "\ufeff Fous  du volant "])
def test_a_members_code(served, typed):
    assert served(members_code=typed).settings.members_code == "Fous du volant"
    settings = served("--members-code", typed).settings
    assert settings.members_code == "Fous du volant"
    assert "Fous" not in repr(settings)


@pytest.mark.parametrize(
    ("flag", "typed", "cause"),
    [
        ("--public-url", "https://club.example/virage", "no path"),
        ("--public-url", "ftp://club.example", "such as"),
        ("--public-url", "https://ana:secret@club.example", "such as"),
        ("--public-url", "club example", "such as"),
        ("--public-url", "club.example:port", "such as"),
        ("--members-code", "", "1 to 64"),
        ("--members-code", "- -", "1 to 64"),
        ("--members-code", "secret" * 11, "1 to 64"),
    ],
)
def test_a_bad_address_or_members_code_is_refused_and_not_quoted(served, flag, typed, cause):
    result = CliRunner().invoke(cli.app, ["serve", flag, typed], env={"COLUMNS": "300"})
    assert (result.exit_code, cause in result.output, "secret" in result.output) == (2, True, False)
