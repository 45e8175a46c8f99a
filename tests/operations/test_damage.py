"""One damaged match costs its players that match, and nothing else."""

import json
import sqlite3
from contextlib import closing

import pytest
import redis
from structlog.testing import capture_logs

from tests.operations.test_backups import virage
from tests.support.api import ok, problem, seat_players, step
from tests.support.hosted import Hosted
from tests.support.servers import eventually

IN_REDIS = {
    "state evicted": ["DEL table"],
    "log evicted": ["DEL log"],
    "both evicted": ["DEL table", "DEL log"],
    "state garbled": ["SET table {"],
    "entry garbled": ["LSET log -1 {"],
    "log cut short": ["RPOP log"],
    "log of another type": ["SET log x"],
}
IN_SQLITE = {
    "state garbled": "UPDATE live_matches SET body = x'7b' WHERE id = ?",
    "log lost": "DELETE FROM live_entries WHERE match_id = ?",
    "record cut short": "UPDATE archives SET log = substr(log, 1, length(log) - 30) WHERE match_id = ?",
    "record empty": "UPDATE archives SET log = x'' WHERE match_id = ?",
}


def spoil_redis(url, match, commands):
    with redis.Redis.from_url(url) as client:
        keys = {name: client.keys(f"*:{name}:{match['id']}")[0] for name in ("table", "log")}
        for command, name, *rest in map(str.split, commands):
            client.execute_command(command, keys[name], *rest)


def spoil_sqlite(folder, match, statement):
    with closing(sqlite3.connect(folder / "virage.sqlite3")) as database, database:
        assert database.execute(statement, [match["id"]]).rowcount


class Club:
    """Two players with a match to spoil, a live one and a finished one."""

    def __init__(self, hosted):
        self.players, spoilt = seat_players(hosted.api, visibility="public")
        self.spoilt = step(self.players, spoilt)
        self.host, guest = self.players
        self.live = guest.join(self.host.create(options={"first_seat": 0}, visibility="public"))
        self.finished = guest.join(self.host.create())
        self.finish(self.finished)

    def finish(self, match):
        self.host.act(match, "resign")
        ok(self.host.get(f"/history/{match['id']}"))

    def goes_on_at(self, hosted, tmp_path, *flags):
        """Returns what the backup said."""
        host = self.host.via(hosted.api)

        def listed(path, **query):
            return [item["id"] for item in ok(host.get(path, **query))["items"]]

        with capture_logs() as logged:
            assert (
                "damaged"
                in problem(host.get(f"/matches/{self.spoilt['id']}", after=0), 404, "not_found")["detail"]
            )
            assert listed("/matches") == listed("/matches", scope="public") == [self.live["id"]]
            assert listed("/players/me/turns") == [self.live["id"]]
            assert self.finished["id"] in listed("/history")
            export = host.get("/history/export")
            assert [json.loads(line)["id"] for line in export.iter_lines()] == [self.finished["id"]]
            assert int(export.headers["damaged-matches"]) == len(listed("/history")) - 1
            assert self.finished["id"] in host.get("/history/export", format="csv").text
            ok(host.get(f"/players/{host.id}/stats"))
            ok(host.request("PATCH", "/players/me", json={"name": "Ana"}))
            assert host.read(self.live)["seats"][0]["name"] == "Ana"
            idle = hosted.api.new_player().create()
            hosted.advance(31 * 24 * 3600)
            eventually(lambda: hosted.snapshot(idle) is hosted.snapshot(self.live) is None)
            ok(host.request("DELETE", "/players/me"), 204)
        assert [line["match"] for line in logged if line["log_level"] == "error"] == [self.spoilt["id"]]
        said = virage("backup", tmp_path / "backup", "--data-dir", tmp_path, *flags)
        assert "0 live matches" in virage("restore", tmp_path / "backup", "--data-dir", tmp_path / "restored")
        return said


@pytest.mark.parametrize("damage", IN_REDIS)
def test_in_redis(tmp_path, redis_url, damage):
    with Hosted(tmp_path, redis_url=redis_url) as hosted:
        club = Club(hosted)
        spoil_redis(redis_url, club.spoilt, IN_REDIS[damage])
        hosted.services.matches.forget(club.spoilt["id"])
        said = club.goes_on_at(hosted, tmp_path, "--redis-url", redis_url)
    assert f"left out: {club.spoilt['id']}\n" in said


@pytest.mark.parametrize("damage", IN_SQLITE)
def test_in_sqlite(tmp_path, damage):
    with Hosted(tmp_path) as hosted:
        club = Club(hosted)
        if archived := damage.startswith("record"):
            club.finish(club.spoilt)
    spoil_sqlite(tmp_path, club.spoilt, IN_SQLITE[damage])
    with Hosted(tmp_path) as hosted:
        said = club.goes_on_at(hosted, tmp_path)
    assert (club.spoilt["id"] in said) != archived


def test_a_match_that_cannot_be_archived_does_not_hold_up_history(tmp_path, redis_url):
    with Hosted(tmp_path, redis_url=redis_url) as hosted:
        club = Club(hosted)
        spoil_redis(redis_url, club.spoilt, ["LSET log 1 {"])
        club.host.act(club.spoilt, "resign")
        assert [item["id"] for item in ok(club.host.get("/history"))["items"]] == [club.finished["id"]]
        problem(club.host.get(f"/history/{club.spoilt['id']}"), 404, "not_found")


def test_a_backup_has_the_matches_whose_queue_was_evicted(tmp_path, redis_url):
    with Hosted(tmp_path, redis_url=redis_url) as hosted, redis.Redis.from_url(redis_url) as client:
        seat_players(hosted.api)
        client.delete(*client.keys("*:deadlines"))
    assert "1 live matches" in virage(
        "backup", tmp_path / "backup", "--data-dir", tmp_path, "--redis-url", redis_url
    )
