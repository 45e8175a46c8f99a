"""`virage players`, beside a running server of each set-up."""

import json
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.support.api import MILLE_BORNES, Api, ok, problem, seat_players
from tests.support.servers import VirageServer, eventually
from virage_api import cli
from virage_api.cli.terminal import as_text


@pytest.fixture(autouse=True)
def logs_as_they_are(monkeypatch):
    """A command that runs in the tests' own process must not point their logs at its output."""
    monkeypatch.setattr("virage_api.lib.logs.configure_logs", lambda level: None)


@pytest.fixture(scope="module")
def store_flags(stores):
    return [word for name, url in stores.items() for word in (f"--{name.replace('_', '-')}", url)]


@pytest.fixture(scope="module")
def server(store_flags, tmp_path_factory):
    with VirageServer(tmp_path_factory.mktemp("club"), *store_flags) as running:
        yield running


@pytest.fixture
def api(server):
    return Api.at(server.url)


@pytest.fixture
def players(server, store_flags):
    """Runs `virage players`, and gives what it printed."""

    def run(*words, exit_code=0):
        flags = ["--data-dir", str(server.folder / "data"), *store_flags]
        result = CliRunner().invoke(cli.app, ["players", *words, *flags])
        assert result.exit_code == exit_code, result.output
        return result.stderr if exit_code else result.stdout

    return run


def test_the_list_is_in_the_order_of_names_and_tells_namesakes_apart(api, players):
    ids = [api.new_player(name).id for name in ("Fanny", "Élise", "denis", "Élise")]
    robot = api.new_player("Gizmo", automated=True)
    robot.with_token()
    lines = {line.split()[0]: line for line in players("list").splitlines()}
    assert [id_ for id_ in lines if id_ in ids] == [ids[2], ids[1], ids[3], ids[0]]
    me = ok(robot.get("/players/me"))
    day = me["created_at"][:10]
    assert re.fullmatch(rf"{robot.id}  {me['tag']}  {day}  \S+ \d\d:\d\d  2 +program  Gizmo", lines[robot.id])


def test_the_command_prints_json_and_nothing_else(api, server, store_flags):
    zoe = api.new_player("Zoé 马丁")
    command = [sys.executable, "-m", "virage_api", "players", "list", "--json", *store_flags]
    printed = subprocess.run(
        [*command, "--data-dir", server.folder / "data"], capture_output=True, check=True
    )
    (listed,) = (player for player in json.loads(printed.stdout) if player["id"] == zoe.id)
    assert (listed["name"], listed["devices"], listed["automated"]) == ("Zoé 马丁", 1, False)
    assert listed["last_seen_at"] >= listed["created_at"][:19]
    assert zoe.token.encode() not in printed.stdout


def test_a_rename_shows_at_once_and_wakes_followers(api, players):
    (rude, other), match = seat_players(api)
    ok(rude.get("/players/me"))
    with other.socket(match) as socket:
        assert "to Jean Dupont." in players("rename", f" '{rude.id.upper()}'", "  Jean   Dupont ")
        assert ok(rude.get("/players/me"))["name"] == "Jean Dupont"
        assert socket.reach(match["version"] + 1)["seats"][0]["name"] == "Jean Dupont"


def test_a_removed_player_is_stopped_at_once_and_their_match_ends(api, players):
    (rude, other), match = seat_players(api)
    recovery = ok(rude.post("/players/me/recovery"), 201)["code"]
    with rude.socket(rude.create()) as theirs, other.socket(match) as socket:
        assert "Removed Player 0 #" in players("remove", rude.id)
        problem(rude.get("/players/me"), 401, "unauthenticated")
        assert theirs.until_closed() == 4401
        socket.until_closed()
    assert (socket.match["status"], socket.match["seats"][0]["name"]) == ("finished", None)
    problem(api.post("/transfers/redeem", code=recovery), 404, "not_found")
    assert rude.id not in players("list")
    assert eventually(lambda: ok(other.get("/history", player=other.id))["items"])[0]["id"] == match["id"]


def test_a_recovery_link_works_once_and_only_the_latest_does(api, players, server):
    zoe = api.new_player()
    zoe.delete(f"/players/me/tokens/{ok(zoe.get('/players/me/tokens'))['items'][0]['id']}")
    first = re.search(
        r"Link: https://club\.example/transfer/(\w+)",
        players("recover", zoe.id, "--public-url", "club.example/"),
    )
    printed = players("recover", zoe.id)
    code = re.search(r"Code: (\S+)", printed)[1]
    assert f"Link: {server.url}/transfer/{code.replace('-', '')}\n" in printed
    problem(api.post("/transfers/redeem", code=first[1]), 404, "not_found")
    assert ok(api.post("/transfers/redeem", code=code.lower()), 201)["id"] == zoe.id
    problem(api.post("/transfers/redeem", code=code), 404, "not_found")


def test_a_removed_players_recovery_link_is_void(api, players):
    zoe = api.new_player()
    code = re.search(r"Code: (\S+)", players("recover", zoe.id))[1]
    players("remove", zoe.id)
    problem(api.post("/transfers/redeem", code=code), 404, "not_found")


def test_a_mistake_is_named_and_changes_nothing(api, players):
    zoe = api.new_player("Zénobie")
    assert f"{zoe.id} is Zénobie #" in players("remove", "zenobie", exit_code=1)
    assert "virage players list" in players("recover", "\x1b[2J\udcff", exit_code=1)
    assert "the limit is 32" in players("rename", zoe.id, "x" * 33, exit_code=1)
    assert ok(zoe.get("/players/me"))["name"] == "Zénobie"


def test_the_wrong_live_store_is_refused_and_no_folder_is_made(server, stores, redis_url, tmp_path):
    flags = ["--redis-url", redis_url, "--database-url", stores["database_url"]] if stores else []
    result = CliRunner().invoke(cli.app, ["players", "list", "--data-dir", str(tmp_path / "typo"), *flags])
    assert result.exit_code == 1
    assert "Give the server's" in result.stderr
    assert not (tmp_path / "typo").exists()


def test_a_change_made_while_the_server_is_stopped_shows_when_it_starts(tmp_path):
    with VirageServer(tmp_path) as server:
        zoe = Api.at(server.url).new_player()
    result = CliRunner().invoke(cli.app, ["players", "remove", zoe.id, "--data-dir", str(tmp_path / "data")])
    assert result.exit_code == 0, result.output
    with server:
        problem(zoe.get("/players/me"), 401, "unauthenticated")


def test_a_name_cannot_steer_a_terminal():
    assert as_text("Zoé\x1b[2J\u202e\n") == r"Zoé\x1b[2J\u202e\n"


def test_a_league_goes_on_without_a_removed_entrant(api, players):
    organiser, *entrants = (api.new_player(name) for name in ("Olga", "Rude", "Ana", "Ben", "Cy"))
    settings = {"game": MILLE_BORNES, "format": "round_robin", "table_size": 2, "turn_seconds": 86400}
    league = ok(organiser.post("/competitions", name="League", **settings), 201)
    path = f"/competitions/{league['id']}"
    for entrant in entrants:
        ok(entrant.post(f"{path}/join", code=league["invite_code"]))
    ok(organiser.post(f"{path}/start"))
    eventually(lambda: all(ok(entrant.get(path))["your_match"] for entrant in entrants))
    players("rename", entrants[1].id, "Anna")
    players("remove", entrants[0].id)
    assert {row["name"] for row in ok(organiser.get(path))["standings"]} - {None} == {"Anna", "Ben", "Cy"}
    for match_id in ok(organiser.get(path))["rounds"][0]["matches"]:
        for entrant in entrants[1:]:
            entrant.post(f"/matches/{match_id}/resign")
    eventually(lambda: ok(organiser.get(path))["round"] == 2)
