import json
import socket

import pytest

from tests.support.api import MILLE_BORNES, SCRAP_RACER, ok, problem
from tests.support.hosted import Hosted
from virage_api.domain.matches.reader import MatchReader
from virage_engine.mille_bornes.cards import Card

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("hosted"), cors_origins=("https://friend.example",)) as running:
        yield running


@pytest.fixture(scope="module")
def zoe(hosted):
    return hosted.api.new_player()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"game": "chess"}, "game"),
        ({"seats": 5}, "seats"),
        ({"seats": "2"}, "seats"),
        ({"seats": True}, "seats"),
        ({"seats": 2.5}, "seats"),
        ({"seats": 10**30}, "seats"),
        ({"turn_seconds": 4}, "turn_seconds"),
        ({"turn_seconds": 604801}, "turn_seconds"),
        ({"bot_delay_ms": 5001}, "bot_delay_ms"),
        ({"bots": ["rookie", "rookie"]}, "bots"),
        ({"bots": ["genius"]}, "bots[0]"),
        ({"colour": "red"}, "colour"),
        ({"pawn": "bowser"}, "pawn"),
        ({"options": {"laps": 2}}, "laps"),
        ({"options": {"first_seat": 2}}, "first_seat"),
        ({"game": SCRAP_RACER, "options": {"laps": 6}}, "options.laps"),
        ({"game": SCRAP_RACER, "racers": ["brawler", "brawler"]}, "racers"),
        ({"game": SCRAP_RACER, "seats": 3, "racers": ["brawler", "drifter"]}, "racers"),
    ],
)
def test_a_bad_field_is_named(zoe, change, named):
    answer = zoe.post("/matches", **{"game": MILLE_BORNES, "seats": 2} | change)
    assert named in problem(answer, 400, "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("/matches/x?wait=31&after=1", "wait"),
        ("/matches/x?wait=nan&after=1", "wait"),
        ("/matches/x?after=-1", "after"),
        ("/matches/x?after=null", "after"),
        ("/matches/x?after=1&after=2", "after"),
        (f"/matches/x?after={'9' * 5000}", "after"),
        ("/matches?limit=101", "limit"),
        ("/matches?scope=all", "scope"),
        ("/matches?cursor=forged", "cursor"),
        ("/matches?cursor=%00%ff", "cursor"),
    ],
)
def test_a_bad_parameter_is_named(zoe, path, named):
    assert named in problem(zoe.request("GET", path), 400, "invalid_request")["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe{}",
        b'{"game": "\xff"}',
        b'{"game": "\\ud800"}',
        b"[" * 30_000,
        b'{"options": ' + b"[" * 30_000 + b"]" * 30_000 + b"}",
        b'{"game": "mille-bornes", "seats": 1e999}',
        b'{"game": "mille-bornes", "seats": ' + b"9" * 50_000 + b"}",
        b'{"game": "mille-bornes", "seats": 2, "' + b"x" * 50_000 + b'": 1}',
    ],
    ids=range(11),
)
def test_a_hostile_body_gets_a_short_400(zoe, body):
    answer = zoe.request("POST", "/matches", content=body, headers=JSON)
    problem(answer, 400, "invalid_request")
    assert len(answer.content) < 1000


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_64_kib_is_413(api, chunked):
    body = b'{"name": "Zo\xc3\xa9"}'.ljust(64 * 1024)
    ok(api.request("POST", "/players", content=iter([body]) if chunked else body, headers=JSON), 201)
    over = iter([body, b" "]) if chunked else body + b" "
    problem(api.request("POST", "/players", content=over, headers=JSON), 413, "too_large")


def test_a_nul_in_a_header_is_a_problem_document(hosted):
    with socket.create_connection(("127.0.0.1", hosted.port)) as client:
        client.sendall(b"GET /api/v1/games HTTP/1.1\r\nHost: localhost\r\nX-Name: a\0b\r\n\r\n")
        head, _, body = client.makefile("rb").read().partition(b"\r\n\r\n")
    assert b"application/problem+json" in head
    assert json.loads(body)["code"] == "invalid_request"


@pytest.mark.parametrize(("size", "status"), [(60_000, b"200"), (66_000, b"413")])
def test_a_head_over_64_kib_is_413(hosted, size, status):
    with socket.create_connection(("127.0.0.1", hosted.port)) as client:
        client.sendall(
            b"GET /api/v1/health HTTP/1.1\r\nHost: localhost\r\nX-Name: %b\r\n\r\n" % (b"a" * size)
        )
        assert client.recv(100).split()[1] == status


@pytest.mark.parametrize(
    ("path", "body", "detail"),
    [
        ("/history?result=won", None, "`result`: Expected one of win, draw, loss"),
        (
            "/history?game=chess",
            None,
            "`game`: Expected one of mille-bornes, mille-bornes-classic, scrap-racer",
        ),
        (
            "/matches",
            {"game": "chess"},
            "`game`: Expected one of mille-bornes, scrap-racer, mille-bornes-classic",
        ),
        (
            "/matches",
            {"game": "scrap-racer", "seats": 2, "options": {"sections": ["mud", "ice"]}},
            "`options.sections[1]`: Expected one of construction, mud, scrapyard",
        ),
        (
            "/matches/any/moves",
            {"version": 1, "move": {"type": "play", "card": "nitro"}},
            f"`move.card`: Expected one of {', '.join(Card)}",
        ),
    ],
)
def test_a_wrong_choice_is_told_the_right_ones(zoe, path, body, detail):
    answer = zoe.request("POST" if body else "GET", path, json=body)
    assert problem(answer, 400, "invalid_request")["detail"] == detail


def test_a_whole_number_may_be_written_with_a_point(zoe):
    assert zoe.create(seats=3.0, turn_seconds=6e1)["turn_seconds"] == 60


def test_a_form_is_415(api):
    problem(api.request("POST", "/players", data={"name": "Zoé"}), 415, "unsupported_media_type")


@pytest.mark.parametrize(
    "path", ["/nowhere", "/matches/%00", "/players/%00", "/invites/%00", f"/matches/{'x' * 999}"]
)
def test_what_is_not_there_is_404(api, path):
    problem(api.get(path), 404, "not_found")


@pytest.mark.parametrize(("path", "allowed"), [("/games", "GET"), ("/matches/x/moves", "POST")])
def test_a_wrong_method_is_405_with_the_right_ones(api, path, allowed):
    answer = api.request("PUT", path)
    problem(answer, 405, "method_not_allowed")
    assert allowed in answer.headers["allow"]


def test_a_fault_of_ours_is_a_problem_document_that_gives_nothing_away(api, monkeypatch):
    monkeypatch.setattr(MatchReader, "read", lambda *_: {}["a secret"])
    answer = api.get("/matches/x")
    problem(answer, 500, "internal_error")
    assert "secret" not in answer.text


@pytest.mark.parametrize("path", ["/games", "/nowhere"])
def test_every_answer_has_the_security_headers(api, path):
    headers = api.get(path).headers
    assert (headers["cache-control"], headers["x-content-type-options"]) == ("no-store", "nosniff")
    assert "default-src 'none'" in headers["content-security-policy"]


@pytest.mark.parametrize(
    ("origin", "allowed"), [("https://friend.example", True), ("https://other.example", False)]
)
def test_browsers_on_the_configured_origins_may_call_and_read_errors(api, origin, allowed):
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    preflight = api.request("OPTIONS", "/matches/x/moves", headers={"Origin": origin} | asks)
    refusals = [
        api.request("POST", path, headers={"Origin": origin}) for path in ("/matches", "/matches/x/moves")
    ]
    assert preflight.is_success == allowed
    for answer in (preflight, *refusals):
        assert answer.headers.get("access-control-allow-origin") == (origin if allowed else None)


def test_settings_sent_to_an_action_that_takes_none_are_refused_and_not_ignored(zoe):
    match = zoe.create()
    refusal = problem(zoe.post(f"/matches/{match['id']}/start", bots=["expert"]), 400, "invalid_request")
    assert "`bots`" in refusal["detail"]
    assert (
        ok(zoe.request("POST", f"/matches/{match['id']}/start", json={}))["version"] == match["version"] + 1
    )


@pytest.mark.parametrize("path", ["/health", "/ready"])
def test_a_monitor_may_ask_with_head(zoe, path):
    assert (zoe.request("HEAD", path).status_code, ok(zoe.get(path))) == (200, {"status": "ok"})
