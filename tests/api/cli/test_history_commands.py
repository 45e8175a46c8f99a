"""`virage matches void` and `virage export`, beside a running server on each set-up."""

import asyncio
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.api.history.test_export import rows_of
from tests.support.api import MILLE_BORNES, everyone_moves, ok, seat_players
from tests.support.hosted import Hosted
from tests.support.league import column, new_league
from virage_api import cli
from virage_api.backup.copies import back_up, restore
from virage_api.domain.history.service import History
from virage_api.settings import Settings


@pytest.fixture(scope="module")
def hosted(stores, tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("hosted"), **stores) as running:
        yield running


@pytest.fixture
def flags(hosted, stores):
    return [
        f"--{name.replace('_', '-')}={value}"
        for name, value in (stores or {"data_dir": hosted.folder}).items()
    ]


@pytest.fixture
def virage(flags):
    return lambda *words: CliRunner().invoke(cli.app, [*map(str, words), *flags])


def won(api, **more):
    """The winner and a rated match."""
    players, match = seat_players(api, **more)
    players[1].act(everyone_moves(players, match), "resign")
    ok(api.get(f"/history/{match['id']}"))
    return players[0], match


def standing(api, player, match):
    stats = ok(api.get(f"/players/{player.id}/stats"))["games"][0]
    leaders = ok(api.get(f"/leaderboards/{MILLE_BORNES}"))["items"]
    return {
        "wins": stats["wins"],
        "listed": player.id in [leader["player_id"] for leader in leaders],
        "void": ok(api.get(f"/history/{match['id']}"))["void"],
        "unrated_reason": api.read(match)["unrated_reason"],
        "frames": len(ok(api.get(f"/history/{match['id']}/frames"))["items"]),
    }


def test_a_running_server_sees_a_void_and_a_backup_keeps_it(api, virage, hosted, stores, tmp_path):
    winner, match = won(api)
    before = standing(api, winner, match)
    assert (before["wins"], before["listed"], before["void"]) == (1, True, False)
    run = virage("matches", "void", match["id"])
    assert (run.exit_code, f"{match['id']} is void" in run.stdout) == (0, True), run.output
    void = before | {"wins": 0, "listed": False, "void": True, "unrated_reason": "void"}
    assert standing(api, winner, match) == void

    for typed in (f' "{match["id"].upper()}"\r', f"{hosted.url}/history/{match['id']}?step=2&seat=all"):
        assert virage("matches", "void", typed).stdout == f"Match {match['id']} was void already.\n"
    asyncio.run(back_up(Settings(hosted.folder, **stores), tmp_path / "backup"))
    asyncio.run(restore(tmp_path / "backup", Settings(tmp_path / "restored")))
    with Hosted(tmp_path / "restored") as restored:
        assert standing(restored.api, winner, match) == void


def test_a_void_match_leaves_its_competitions_standings(api, virage):
    league = new_league(api, entrants=2)
    league.do("start")
    shown = league.finish()
    assert (column(shown, "played"), column(shown, "points")[0] > 0) == ([1, 1], True)
    assert virage("matches", "void", shown["rounds"][0]["matches"][0]).exit_code == 0
    assert (column(league.read(), "played"), column(league.read(), "points")) == ([0, 0], [0, 0])


def test_void_names_what_is_wrong(api, virage):
    _, playing = seat_players(api)
    for typed, cause in {
        playing["id"]: "has not ended",
        "nope": "No finished match",
        "a b": "a match's id",
    }.items():
        run = virage("matches", "void", typed)
        assert (run.exit_code != 0, cause in run.stderr) == (True, True), run.output
    assert api.read(playing)["status"] == "playing"


def test_export_streams_public_unlisted_and_void_matches_that_verify(api, virage, flags, tmp_path):
    ids = [won(api, visibility=visibility)[1]["id"] for visibility in ("public", "unlisted", "public")]
    virage("matches", "void", ids[0])
    run = subprocess.run(
        [sys.executable, "-m", "virage_api", "export", *flags], capture_output=True, check=True
    )
    records = [json.loads(line) for line in run.stdout.splitlines()[:3]]
    assert (records, run.stderr) == ([ok(api.get(f"/history/{each}")) for each in reversed(ids)], b"")
    (tmp_path / "all.ndjson").write_bytes(run.stdout)
    assert CliRunner().invoke(cli.app, ["verify", str(tmp_path / "all.ndjson")]).exit_code == 0


def test_export_writes_a_csv_for_a_french_excel_and_overwrites_nothing(api, virage, tmp_path):
    _, match = won(api)
    file = tmp_path / "résultats.csv"
    run = virage("export", "--output", file, "--separator", "semicolon", "--since", "2020-01-01")
    written = file.read_bytes()
    assert (run.exit_code, run.output, written[:12]) == (0, "", b"\xef\xbb\xbfmatch_id;")
    assert [row[0] for row in rows_of(written, ";")[1:3]] == [match["id"]] * 2
    again = virage("export", "-o", file)
    assert (again.exit_code, "exists already" in again.stderr, file.read_bytes()) == (1, True, written)
    for days in (["--since", "2999-01-01"], ["--until", "2020-01-01"]):
        assert len(rows_of(virage("export", "--format", "CSV", *days).stdout_bytes)) == 1


def test_export_names_what_is_wrong_and_leaves_no_part_of_a_file(virage, tmp_path, monkeypatch):
    async def full_disk(*_, **__):
        yield b"half"
        raise OSError("No space left on device")

    monkeypatch.setattr(History, "export", full_disk)
    for words, cause in (
        (["--since", "31/05/2026"], "2026-05-31"),
        (["--since", "2026-06-01", "--until", "2026-05-01"], "later than"),
        (["--format", "ndjson", "--separator", "comma"], "only for --format csv"),
        (["-o", tmp_path / "missing" / "all.csv"], "No such file"),
        (["-o", tmp_path / "all.csv"], "No space left"),
    ):
        run = virage("export", *words)
        assert (run.exit_code != 0, cause in run.stderr, [*tmp_path.iterdir()]) == (True, True, []), (
            run.output
        )
