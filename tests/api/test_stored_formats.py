"""What an earlier release stored opens whole. `stored/freeze.py` made each file."""

import asyncio
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import redis
from typer.testing import CliRunner

from tests.api.stored.freeze import SITE
from tests.support.api import Api, ok, step
from tests.support.authenticator import Authenticator, at_site, sign_in
from tests.support.devices import bare_device, reading
from tests.support.hosted import Hosted
from tests.support.servers import eventually
from virage_api import cli
from virage_api.backup.copies import restore
from virage_api.settings import Settings
from virage_client.app.preferences import Preferences
from virage_client.connection import connect

RELEASES = sorted(Path(__file__).with_name("stored").glob("*.zip"))


@pytest.fixture(params=RELEASES, ids=lambda file: file.stem)
def stored(request, tmp_path):
    """A data folder, which also holds what was answered from it."""
    with zipfile.ZipFile(request.param) as frozen:
        frozen.extractall(tmp_path)
    return tmp_path


def read(stored, name):
    return json.loads((stored / f"{name}.json").read_text())


def within(then, now):
    """`now`, less any field that has been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: within(then[name], now[name]) for name in then.keys() & now.keys()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(within, then, now))
    return now


def drop_new_games(then, now):
    """A game that has been added since comes last in a player's statistics, with no match played."""
    known = len(then["games"])
    assert not any(stats["matches"] for stats in now["games"][known:])
    del now["games"][known:]


def check_server(stored, **settings):
    server = read(stored, "server")
    with Hosted(stored, starts_at_ms=server["at_ms"], **settings) as hosted:
        for club in server["clubs"]:
            players = [Api(hosted.api.http, token) for token in club["tokens"]]
            for path, then in club["answers"].items():
                then.pop("server_time", None)
                now = ok(players[0].request("GET", path))
                if path.endswith("/stats"):
                    drop_new_games(then, now)
                if path.endswith("/frames") and "round" not in then["items"][0]:
                    assert {(frame["round"], frame["scores"]) for frame in now["items"]} == {(None, None)}
                assert within(then, now) == then, path
            playing = players[0].read({"id": club["playing"]})
            if "recovery_code" in club:
                check_ways_in(hosted.api, club["recovery_code"], playing)
            assert step(players, playing)["version"] == playing["version"] + 1
            players[0].act(playing, "resign")
            (stored / "record.json").write_bytes(players[0].get(f"/history/{playing['id']}").content)
            verify(stored / "record.json")
            if "league" in club:
                check_league_goes_on(hosted.api, **club["league"])


def check_league_goes_on(api, path, tokens):
    for table in ok(api.get(path))["rounds"][1]["tables"]:
        Api(api.http, tokens[table["seats"][0]["player_id"]]).act({"id": table["match_id"]}, "resign")
    eventually(lambda: ok(api.get(path))["round"] == 3)


def check_ways_in(api, recovery_code, match):
    passkey = Authenticator(SITE, match["game"].encode())
    answers = [api.post("/transfers/redeem", code=recovery_code), sign_in(at_site(api, SITE), passkey)]
    assert {ok(answer, 201)["id"] for answer in answers} == {match["seats"][0]["player_id"]}


def verify(file):
    result = CliRunner().invoke(cli.app, ["verify", str(file)])
    assert result.exit_code == 0, result.output


def test_there_is_something_to_open():
    assert RELEASES


def test_an_embedded_data_folder(stored):
    check_server(stored)


def test_matches_in_redis(stored, redis_url):
    with redis.Redis.from_url(redis_url, encoding="latin-1") as client:
        for command in read(stored, "redis"):
            client.execute_command(*command)
    check_server(stored, redis_url=redis_url)


def test_a_backup_restored_to_redis_and_postgresql(stored, redis_url, postgres_url):
    asyncio.run(restore(stored / "virage.sqlite3", Settings(stored, redis_url, postgres_url)))
    check_server(stored, redis_url=redis_url, database_url=postgres_url)


def test_a_rebuild_leaves_its_ratings_as_they_were(stored):
    def ratings():
        with closing(sqlite3.connect(stored / "virage.sqlite3")) as database:
            return [
                database.execute(f"SELECT {columns} WHERE rating IS NOT NULL ORDER BY 1, 2").fetchall()
                for columns in (
                    "player_id, game, rating FROM careers",
                    "match_id, seat, rating, rating_change FROM seats",
                )
            ]

    careers, seats = ratings()
    assert CliRunner().invoke(cli.app, ["rebuild-ratings", "--data-dir", str(stored)]).exit_code == 0
    assert seats
    assert ratings() == [[(player, game, pytest.approx(rating)) for player, game, rating in careers], seats]


def test_an_export(stored):
    (stored / "export.ndjson").write_text("".join(club["export"] for club in read(stored, "server")["clubs"]))
    verify(stored / "export.ndjson")


async def test_a_device(stored):
    then = read(stored, "device")
    device = bare_device(disk=then["disk"])
    assert Preferences.read(device.storage) == Preferences("Zoé", "fr", dark=True, sound=True)
    for match_id, was in then["matches"].items():
        connection = connect(device, match_id)
        async with reading(connection) as reader:
            match = (await reader.until(lambda update: update.match.legal_moves)).match
            assert {"version": match.version, "to_act": match.to_act} == was
            await connection.move(match.legal_moves[0])
            await reader.until(lambda update, before=match.version: update.match.version > before)
