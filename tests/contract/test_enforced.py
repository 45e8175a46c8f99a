"""The server enforces what the contract states, also where msgspec doesn't and the fuzzer seldom reaches."""

import json
import re

import pytest

from tests.contract.tools import CONTRACT
from tests.support.api import SCRAP_RACER, Api, ok, problem
from virage_api.domain.accounts.names import MAX_SENT


@pytest.fixture(scope="module")
def zoe(server):
    return Api.at(server.url).new_player()


@pytest.mark.parametrize(
    "body", [{"racers": ["brawler", "brawler"]}, {"racers": ["brawler", "drifter"]}, {"pawn": "mario"}]
)
def test_pieces_are_checked_on_every_join_and_not_only_the_first(zoe, body):
    match = zoe.create(SCRAP_RACER, 3)
    for player in (zoe, zoe.new_player()):
        problem(
            player.post(f"/matches/{match['id']}/join", code=match["invite_code"], **body),
            400,
            "invalid_request",
        )


def test_a_name_is_refused_beyond_the_length_that_the_contract_states(zoe):
    assert ok(zoe.post("/players", name="Zoé".ljust(MAX_SENT)), 201)["name"] == "Zoé"
    problem(zoe.post("/players", name="Zoé".ljust(MAX_SENT + 1)), 400, "invalid_request")


@pytest.mark.parametrize("query", [{"game": "mille-bornes\n"}, {"opponent": "me\n"}, {"player": "me\n"}])
def test_a_pattern_lets_no_final_line_break_through(zoe, query):
    (name,) = query
    assert name in problem(zoe.get("/history", **query), 400, "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("method", "path", "header"),
    [
        ("GET", "/matches/x/stream", {"Last-Event-ID": "-1"}),
        ("GET", "/matches/x/stream", {"Last-Event-ID": "null"}),
        ("POST", "/matches", {"Idempotency-Key": ""}),
        ("POST", "/matches", {"Idempotency-Key": "k" * 256}),
    ],
)
def test_a_bad_header_is_named(zoe, method, path, header):
    body = {"game": SCRAP_RACER, "seats": 2} if method == "POST" else None
    (name,) = header
    assert name in problem(zoe.request(method, path, header, json=body), 400, "invalid_request")["detail"]


def test_options_lists_the_contracts_methods_for_every_path_and_needs_no_token(server):
    stranger = Api.at(server.url)
    for template, operations in json.loads(CONTRACT.read_bytes())["paths"].items():
        answer = stranger.request("OPTIONS", re.sub(r"\{\w+\}", "1", template.removeprefix("/api/v1")))
        allowed = set(answer.headers["allow"].lower().split(", ")) - {"options", "head"}
        assert (answer.status_code, allowed) == (204, set(operations)), template
