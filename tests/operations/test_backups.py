import shutil
import stat
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import connect
from zipfile import ZipFile

import pytest
import redis
from typer.testing import CliRunner

from tests.support.api import SCRAP_RACER, Api, ok, play_out, problem, seat_players, step
from tests.support.hosted import Hosted
from tests.support.servers import RedisServer, VirageServer, free_port
from virage_api import cli
from virage_api.backup import copies, rows
from virage_api.lib.problems import StoreUnavailableError


def virage(*words, status=0):
    result = CliRunner().invoke(cli.app, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@dataclass
class Club:
    """Some of everything that a server holds."""

    players: list[Api]
    finished: dict
    playing: dict
    waiting: dict
    revoked_token: str

    @classmethod
    def found(cls, server):
        players, finished = seat_players(Api.at(server.url), visibility="public")
        host, guest = players
        finished = play_out(players, finished)
        host.act(finished, "rematch")
        playing = guest.join(host.create(SCRAP_RACER))
        for _ in range(10):
            playing = step(players, playing)
        spare = ok(host.post("/players/me/tokens"), 201)
        ok(host.request("DELETE", f"/players/me/tokens/{spare['id']}"), 204)
        ok(host.get(f"/history/{finished['id']}"))
        return cls(players, finished, playing, _create_once(host), spare["token"])

    def at(self, server):
        return [player.via(Api.at(server.url)) for player in self.players]

    def seen_at(self, server):
        """Every answer that a copy must leave as it was."""
        host, guest = self.at(server)
        paths = [
            *(f"/matches/{match['id']}?after=0" for match in (self.finished, self.playing, self.waiting)),
            *(
                f"/history{path}"
                for path in ("", f"/{self.finished['id']}", f"/{self.finished['id']}/frames")
            ),
            # Not `/players/me`, which would change when its token was last seen.
            *("/matches", f"/players/{host.id}", "/players/me/tokens", "/players/me/turns"),
            f"/invites/{self.waiting['invite_code']}",
            f"/leaderboards/{self.finished['game']}",
            f"/players/{host.id}/stats",
        ]
        answers = [ok(player.request("GET", path)) for player in (host, guest) for path in paths]
        return [answer | {"server_time": None} for answer in answers]

    def goes_on_at(self, server):
        players = self.at(server)
        problem(Api(players[0].http, self.revoked_token).get("/players/me"), 401, "unauthenticated")
        assert _create_once(players[0])["id"] == self.waiting["id"]
        assert step(players, self.playing)["version"] == self.playing["version"] + 1
        players[0].act(self.playing, "resign")
        assert len(ok(players[0].get("/history"))["items"]) == 2


def _create_once(host):
    body = {"game": SCRAP_RACER, "seats": 3}
    return ok(host.request("POST", "/matches", {"Idempotency-Key": "once"}, json=body), 201)


@dataclass
class Origin:
    """A stopped embedded server, and a backup that was taken while it ran."""

    club: Club
    seen: list
    data_dir: Path
    backup: Path


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("origin")
    with VirageServer(folder) as server:
        club = Club.found(server)
        said = virage("backup", folder / "backup", "--data-dir", folder / "data")
        assert said == "Backed up 2 players, 3 live matches and 1 archived matches.\n"
        return Origin(club, club.seen_at(server), folder / "data", folder / "backup")


@pytest.fixture
def stores(redis_url, postgres_url):
    return ["--redis-url", redis_url, "--database-url", postgres_url]


def test_an_embedded_server_comes_back_from_its_backup(origin, tmp_path):
    virage("restore", origin.backup, "--data-dir", tmp_path / "data")
    with VirageServer(tmp_path) as server:
        assert origin.club.seen_at(server) == origin.seen
        origin.club.goes_on_at(server)


def test_a_folder_moves_to_a_deployment_which_comes_back_from_its_own_backup(
    origin, stores, postgres_server, tmp_path
):
    folder = shutil.copytree(origin.data_dir, tmp_path / "data")
    virage("move-data", "--data-dir", folder, *stores)
    for command in (["backup", tmp_path / "stale"], ["rebuild-ratings"], ["move-data", *stores]):
        assert "was moved to Redis" in virage(*command, "--data-dir", folder, status=1)
    with VirageServer(tmp_path, *stores) as server:
        assert origin.club.seen_at(server) == origin.seen
        virage("backup", tmp_path / "backup", *stores)
        origin.club.goes_on_at(server)

    with RedisServer(tmp_path / "redis") as new_redis:
        new_stores = ["--redis-url", new_redis.url, "--database-url", postgres_server.new_database()]
        virage("restore", tmp_path / "backup", *new_stores)
        with VirageServer(tmp_path, *new_stores) as server:
            assert origin.club.seen_at(server) == origin.seen
            origin.club.goes_on_at(server)


def test_a_bot_that_was_about_to_move_does_so_after_a_restore(tmp_path, redis_url):
    with VirageServer(tmp_path / "old") as server:
        host = Api.at(server.url).new_player()
        match = host.create(bots=["rookie"], bot_delay_ms=2000, options={"first_seat": 1})
    virage("backup", tmp_path / "backup", "--data-dir", tmp_path / "old/data")
    virage("restore", tmp_path / "backup", "--data-dir", tmp_path / "data", "--redis-url", redis_url)

    with VirageServer(tmp_path, "--redis-url", redis_url) as server:
        later = host.via(Api.at(server.url)).read(match, after=match["version"], wait=20)
    assert later["version"] > match["version"]


def test_a_match_that_ends_during_a_backup_is_kept_once_as_finished(stores, tmp_path, monkeypatch):
    with VirageServer(tmp_path, *stores) as server:
        players, match = seat_players(Api.at(server.url))
        copy_rows = rows.copy_rows

        async def end_it_first(*databases):
            players[0].act(match, "resign")
            ok(players[0].get(f"/history/{match['id']}"))
            await copy_rows(*databases)

        monkeypatch.setattr(rows, "copy_rows", end_it_first)
        assert "0 live matches and 1 archived" in virage("backup", tmp_path / "backup", *stores)


def test_a_restore_that_fails_half_way_can_be_run_again(origin, stores, monkeypatch):
    async def fail(*_):
        raise StoreUnavailableError

    with monkeypatch.context() as patch:
        patch.setattr(rows, "copy_rows", fail)
        assert "can be run again" in virage("restore", origin.backup, *stores, status=1)
    assert "2 players, 3 live matches and 1 archived" in virage("restore", origin.backup, *stores)


def test_a_backup_that_fails_leaves_no_file(origin, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(copies, "seal", full_disk)
    assert "No space left" in virage("backup", tmp_path / "backup", "--data-dir", origin.data_dir, status=1)
    assert list(tmp_path.iterdir()) == []


def test_only_its_owner_can_read_a_backup(origin):
    assert stat.S_IMODE(origin.backup.stat().st_mode) == 0o600


def test_a_backup_never_replaces_a_file(origin):
    before = origin.backup.read_bytes()
    assert "exists already" in virage("backup", origin.backup, "--data-dir", origin.data_dir, status=1)
    assert origin.backup.read_bytes() == before


def test_a_mistyped_folder_gives_no_empty_backup(tmp_path):
    assert "There is no file" in virage(
        "backup", tmp_path / "backup", "--data-dir", tmp_path / "dat", status=1
    )
    assert list(tmp_path.iterdir()) == []


def test_a_backup_of_half_a_set_up_is_refused(origin, redis_url, postgres_url, tmp_path):
    backup = ["backup", tmp_path / "backup", "--data-dir", origin.data_dir]
    assert "Leave out --redis-url" in virage(*backup, "--redis-url", redis_url, status=1)
    for _ in range(2):  # The first time has made no tables.
        assert "none of Virage's tables" in virage(*backup, "--database-url", postgres_url, status=1)
    assert list(tmp_path.iterdir()) == []


def test_empty_stores_take_a_restore_though_servers_have_started_on_them(origin, stores, redis_url, tmp_path):
    with Hosted(tmp_path, redis_url=redis_url):
        pass
    virage("restore", origin.backup, *stores)
    with Hosted(tmp_path, redis_url=redis_url, database_url=stores[-1]) as hosted:
        assert origin.club.seen_at(hosted) == origin.seen


def test_a_restore_never_overwrites_a_database(origin):
    assert "already has players" in virage("restore", origin.backup, "--data-dir", origin.data_dir, status=1)


def test_a_restore_refuses_a_redis_that_remembers_other_players(origin, stores, redis_url):
    with redis.Redis.from_url(redis_url) as client:
        client.set("virage:1:value:token:1234", "{}", ex=60)
    assert "another server's" in virage("restore", origin.backup, *stores, status=1)


def test_the_folder_of_a_running_server_is_not_moved(server, stores):
    assert "another server" in virage("move-data", "--data-dir", server.folder / "data", *stores, status=1)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at:][1:]


def whole_pages(data):
    return data[: len(data) // 4096 * 4096]


def refusal(data, tmp_path):
    (tmp_path / "spoilt").write_bytes(data)
    said = virage("restore", tmp_path / "spoilt", "--data-dir", tmp_path / "data", status=1)
    assert "is not a whole backup" in said
    assert not (tmp_path / "data").exists()
    return said


@pytest.fixture(scope="module")
def release_1():
    with ZipFile(Path(__file__).parents[1] / "api/stored/release-1.zip") as frozen:
        return frozen.read("virage.sqlite3")


@pytest.mark.parametrize("kept", [0, 10, 70, 8192, -1, -30, -4096], ids="{} bytes".format)
def test_a_backup_that_was_cut_short_is_refused_before_anything_is_written(origin, release_1, tmp_path, kept):
    for whole in (origin.backup.read_bytes(), release_1):
        refusal(whole[:kept], tmp_path)


def test_a_backup_that_was_added_to_is_refused(origin, release_1, tmp_path):
    for whole in (origin.backup.read_bytes(), release_1):
        for more in (b"\n", bytes(4096), whole):
            refusal(whole + more, tmp_path)


def test_a_backup_with_any_bit_changed_is_refused(origin, tmp_path):
    whole = origin.backup.read_bytes()
    for at in [*range(0, 100, 3), *range(100, len(whole), 7919), -70, -2, -1]:
        refusal(flipped(whole, at), tmp_path)


def test_a_backup_without_its_checksum_does_not_pass_for_one_of_release_1(origin, tmp_path):
    assert "cut short" in refusal(whole_pages(origin.backup.read_bytes()), tmp_path)


def test_a_data_folders_own_file_is_no_backup(origin, tmp_path):
    assert "`virage backup`" in refusal((origin.data_dir / "virage.sqlite3").read_bytes(), tmp_path)


def edited(data, statement, tmp_path):
    (tmp_path / "edited").write_bytes(data)
    with closing(connect(tmp_path / "edited")) as database, database:
        database.execute(statement)
    return (tmp_path / "edited").read_bytes()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE archives SET log = substr(log, 31)", "2 of its matches"),
        ("UPDATE archives SET frames = substr(frames, 1, 99)", "2 of its matches"),
        ("UPDATE live_matches SET body = x'7b'", "4 of its matches"),
        ("DELETE FROM live_entries WHERE version = 5", "2 of its matches"),
        ("DELETE FROM archives", "that archives lacks"),
        ("DROP TABLE live_matches", "live_matches"),
    ],
)
def test_a_backup_of_release_1_is_read_through(release_1, tmp_path, statement, cause):
    assert cause in refusal(edited(release_1, statement, tmp_path), tmp_path)


def test_what_is_whole_in_a_backup_of_release_1_can_be_had_by_asking(release_1, tmp_path):
    edited(release_1, "DELETE FROM live_entries WHERE version = 5", tmp_path)
    said = virage("restore", tmp_path / "edited", "--data-dir", tmp_path / "data", "--allow-damaged-matches")
    assert "left out" in said
    assert "no checksum" in said
    assert "4 players, 2 live matches and 2 archived" in said


def test_a_backup_from_a_later_release_is_refused(origin, tmp_path):
    (tmp_path / "later").write_bytes(origin.backup.read_bytes())
    with closing(connect(tmp_path / "later")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "upgrade Virage" in virage(
        "restore", tmp_path / "later", "--data-dir", tmp_path / "data", status=1
    )


def test_a_database_that_is_away_is_named_without_its_password(origin, redis_url):
    away = f"postgresql://virage:hunter2@127.0.0.1:{free_port()}/virage"
    said = virage("restore", origin.backup, "--redis-url", redis_url, "--database-url", away, status=1)
    assert "Connection refused" in said
    assert "hunter2" not in said
