"""History through a real server, from matches really played on it."""

import csv
import json
import subprocess
import sys

import pytest

from tests.api.played import SHORT
from tests.support.api import Api, everyone_moves, ok, play_out, problem, seat_players
from virage_engine.registry import GAME_IDS


@pytest.fixture(scope="module")
def api(server):
    return Api.at(server.url)


@pytest.fixture(scope="module", params=GAME_IDS)
def resigned(api, request):
    """Two players, and the match that the first of them gave up once both had moved."""
    players, match = seat_players(api, game=request.param)
    players[0].act(match, "reactions", reaction="hello")
    everyone_moves(players, match)
    return *players, players[0].act(match, "resign")


@pytest.fixture(scope="module")
def positions(api, resigned):
    """How many that match has: the start, and one after each move."""
    return 1 + len(ok(api.get(f"/history/{resigned[2]['id']}"))["moves"])


def test_a_match_has_no_record_replay_or_analysis_until_it_is_over(api):
    (player, _), match = seat_players(api)
    for part in ("", "/frames", "/analysis"):
        problem(player.get(f"/history/{match['id']}{part}"), 404, "not_found")


def test_a_match_is_in_history_and_rated_the_instant_that_it_ends(api, resigned):
    loser, winner, match = resigned
    (row,) = ok(winner.get("/history", result="win", opponent=loser.id, game=match["game"]))["items"]
    assert (row["id"], row["result"], row["rated"]) == (match["id"], match["result"], True)
    assert row["moves"] == len(ok(api.get(f"/history/{match['id']}"))["moves"])
    assert ok(api.get("/history", player=winner.id))["items"] == []

    stats = {games["game"]: games for games in ok(api.get(f"/players/{winner.id}/stats"))["games"]}
    (point,) = ok(winner.get(f"/players/{winner.id}/ratings/{match['game']}"))["items"]
    board = {
        row["player_id"]: row for row in ok(api.get(f"/leaderboards/{match['game']}", limit=100))["items"]
    }
    assert stats[match["game"]]["rating"]["rating"] == point["rating"] == board[winner.id]["rating"] > 1000


def test_me_stands_for_the_callers_id(api, resigned):
    loser, winner, match = resigned
    for path in ("/history?player={}", "/players/{}/stats", f"/players/{{}}/ratings/{match['game']}"):
        assert ok(winner.request("GET", path.format("me"))) == ok(
            winner.request("GET", path.format(winner.id))
        )
        problem(api.request("GET", path.format("me")), 401, "unauthenticated")
    assert [row["id"] for row in ok(winner.get("/history", player=loser.id, opponent="me"))["items"]] == [
        match["id"]
    ]


def test_a_level_of_bot_is_an_opponent_too(api):
    zoe = api.new_player()
    met = {level: zoe.act(zoe.create(bots=[level]), "resign")["id"] for level in ("rookie", "standard")}
    for level, match_id in met.items():
        assert [row["id"] for row in ok(zoe.get("/history", opponent=level))["items"]] == [match_id]
        lines = ok(zoe.get("/players/me/stats", opponent=level))["games"][0]["head_to_head"]
        assert [(line["bot"], line["behind"]) for line in lines] == [(level, 1)]


@pytest.mark.parametrize(
    ("path", "status", "detail"),
    [
        ("/history?player=Ann", 404, "`player`: No player has that id."),
        ("/history?opponent=Bob", 404, "`opponent`: No player has that id."),
        ("/history/export?opponent=Bob", 404, "`opponent`: No player has that id."),
        ("/players/me/stats?opponent=Bob", 404, "`opponent`: No player has that id."),
        ("/history?since=2026-06-01&until=2026-05-31", 400, "`since` is later than `until`."),
    ],
)
def test_a_filter_that_can_match_nothing_is_an_error_and_not_an_empty_page(api, path, status, detail):
    assert ok(api.new_player().request("GET", path), status)["detail"] == detail


def test_anyone_with_the_link_gets_the_record_and_the_frames_but_no_invite_code(api, resigned):
    loser, _, match = resigned
    record, frames = api.get(f"/history/{match['id']}"), api.get(f"/history/{match['id']}/frames")
    assert (ok(record)["seed"], ok(record)["resignations"]) == (
        match["seed"],
        [{"seat": 0, "after_moves": len(ok(record)["moves"])}],
    )
    *_, last = ok(frames)["items"]
    assert last["view"] | last["seat_views"][0] == loser.read(match)["view"]
    assert match["invite_code"] not in record.text + frames.text


@pytest.mark.parametrize(
    ("accepted", "encoding"), [("gzip, br", "gzip"), ("gzip;q=0", None), ("identity", None)]
)
def test_frames_are_compressed_for_clients_that_accept_it(api, resigned, positions, accepted, encoding):
    response = api.request("GET", f"/history/{resigned[2]['id']}/frames", {"Accept-Encoding": accepted})
    assert (response.headers.get("content-encoding"), len(ok(response)["items"])) == (encoding, positions)


def test_an_analysis_reports_progress_and_then_covers_every_position(api, resigned, positions):
    path = f"/history/{resigned[2]['id']}/analysis"
    response = api.get(path)
    assert (ok(response, 202), response.headers["retry-after"]) == ({"done": 0, "total": positions}, "1")
    while response.status_code == 202:
        response = api.get(path, wait=30)
    assert [sum(item["chances"]) for item in ok(response)["items"]] == pytest.approx([1] * positions)


def test_an_export_of_whole_and_resigned_matches_passes_virage_verify(api):
    player, rival = api.new_player("=Zoé"), api.new_player("Yann")
    for game in GAME_IDS:
        match = player.create(game, 3, bots=["standard"], bot_delay_ms=0, options=SHORT.get(game, {}))
        rival.join(match)
        rival.act(match, "resign")
        play_out([player], player.read(match))

    export = player.get("/history/export")
    assert export.headers["content-type"] == "application/x-ndjson"
    assert [json.loads(line)["game"] for line in export.content.splitlines()] == [*reversed(GAME_IDS)]
    run = subprocess.run(
        [sys.executable, "-m", "virage_api", "verify", "-"], input=export.content, capture_output=True
    )
    assert (run.returncode, run.stdout.count(b" holds: ")) == (0, len(GAME_IDS)), run

    sheet = player.get("/history/export", format="csv", game=GAME_IDS[0])
    assert sheet.headers["content-type"] == "text/csv; charset=utf-8"
    assert sheet.headers["content-disposition"] == 'attachment; filename="virage-history.csv"'
    assert [row["name"] for row in csv.DictReader(sheet.content.decode("utf-8-sig").splitlines())] == [
        "'=Zoé",
        "Yann",
        "",
    ]


def test_a_deleted_players_name_is_in_no_answer(api):
    leaver, other = api.new_player("Gone Soon"), api.new_player()
    match = leaver.create(visibility="public")
    other.join(match)
    other.act(match, "resign")
    paths = ["/history", f"/history/{match['id']}", f"/matches/{match['id']}", "/history/export"]
    paths += [f"/players/{other.id}/stats", f"/leaderboards/{match['game']}"]
    assert all("Gone Soon" in other.get(path).text for path in paths[:-1])
    ok(leaver.request("DELETE", "/players/me"), 204)
    assert not any("Gone Soon" in other.get(path).raise_for_status().text for path in paths)


@pytest.mark.parametrize(
    ("path", "name", "value"),
    [
        ("/history", "limit", 0),
        ("/history", "limit", 101),
        ("/history", "cursor", "forgé"),
        ("/history", "game", "chess"),
        ("/history", "player", "a\0"),
        ("/history", "result", "won"),
        ("/history", "since", "yesterday"),
        ("/history/export", "format", "xlsx"),
        ("/history/any/analysis", "wait", 31),
        (f"/leaderboards/{GAME_IDS[0]}", "cursor", "WzFd"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(api, path, name, value):
    assert (
        f"`{name}`" in problem(api.new_player().get(path, **{name: value}), 400, "invalid_request")["detail"]
    )


def test_unknown_things_are_404_and_an_export_needs_a_token(api):
    for path in ("/leaderboards/chess", "/players/nobody/stats", f"/players/nobody/ratings/{GAME_IDS[0]}"):
        problem(api.get(path), 404, "not_found")
    problem(api.get("/history/export"), 401, "unauthenticated")
