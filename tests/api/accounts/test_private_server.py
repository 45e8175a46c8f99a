"""A server with a members' code."""

import re

import httpx
import pytest

from tests.support.api import MILLE_BORNES, Api, ok, problem
from tests.support.hosted import Hosted
from tests.support.servers import VirageServer, eventually
from virage_api.domain.accounts.membership import OPEN_TO_STRANGERS
from virage_api.lib import limits

CODE = "L'été des Fous 26"
PUBLIC_URL = "https://club.example"
LEAGUE = {
    "name": "League",
    "game": MILLE_BORNES,
    "format": "round_robin",
    "table_size": 2,
    "turn_seconds": 86400,
}
OPEN_ROUTES = {
    "GET /health",
    "GET /ready",
    "GET /server",
    "GET /games",
    "GET /games/{game}/texts",
    "GET /push-key",
    "POST /players",
    "POST /transfers/redeem",
    "POST /passkeys/options",
    "POST /passkeys/sign-in",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--members-code", CODE, "--public-url", PUBLIC_URL, "--log-level", "debug"]
    with VirageServer(tmp_path_factory.mktemp("private"), *flags) as running:
        yield running


@pytest.fixture
def api(server):
    return Api.at(server.url)


@pytest.fixture
def zoe(api):
    return api.new_player("Zoé", code=CODE)


@pytest.mark.parametrize(
    "body", [{}, {"code": None}, {"code": ""}, {"code": "--"}, {"code": "L'été des Fous"}]
)
def test_signing_up_takes_the_code(api, body):
    assert problem(api.post("/players", name="Eve", **body), 403, "bad_invite")["reason"] == "members_only"


@pytest.mark.parametrize(
    "typed",
    [CODE, "letedesfous26", ' "L’ÉTÉ\u00a0des–fous 26"\r\n', "\ufeffl'e\u0301te\u0301 des fous ２６."],
)
def test_the_code_is_read_as_people_type_it(api, typed):
    ok(api.post("/players", name="Sam", code=typed), 201)


def test_every_route_of_the_contract_refuses_a_stranger_bar_the_ways_in(api, server, zoe):
    match = zoe.create(visibility="public")
    real = {"match_id": match["id"], "player_id": zoe.id, "code": match["invite_code"], "game": MILLE_BORNES}
    ticket = ok(zoe.post("/players/me/tickets"), 201)["ticket"]
    answered, operations = set(), set()
    for template, methods in ok(httpx.get(f"{server.url}/api/openapi.json", trust_env=False))[
        "paths"
    ].items():
        route = template.removeprefix("/api/v1")
        path = re.sub(r"\{(\w+)\}", lambda blank: real.get(blank[1], "1"), route)
        for method, operation in methods.items():
            operations.add(operation["operationId"])
            answer = api.request(method, path)
            if answer.status_code != 401:
                answered.add(f"{method.upper()} {route}")
                assert zoe.id not in answer.text
                continue
            assert (answer.json()["reason"], "401" in operation["responses"]) == ("members_only", True), route
            assert Api(api.http, "vrg_unknown").request(method, path).status_code == 401, route
            if not route.endswith("/stream"):
                assert api.request(method, path, params={"ticket": ticket}).status_code == 401, route
    assert answered == OPEN_ROUTES
    assert OPEN_TO_STRANGERS - operations == {"head_health", "head_readiness"}


def test_a_member_follows_a_match_with_a_token_or_a_ticket_and_a_stranger_does_not(api, zoe):
    match, sam = zoe.create(visibility="public"), api.new_player("Sam", code=CODE)
    ticket = ok(sam.post("/players/me/tickets"), 201)["ticket"]
    assert api.socket_refusal(match) == api.socket_refusal(match, ticket="vrt_unknown") == "unauthenticated"
    with sam.socket(match) as by_token, api.socket(match, ticket=ticket) as by_ticket:
        assert by_token.match["id"] == by_ticket.match["id"] == match["id"]
    with api.stream(match, ticket=ticket) as messages:
        assert next(message for message in messages if "data" in message)["data"]["id"] == match["id"]
    assert sam.join(match)["status"] == "playing"


@pytest.mark.parametrize("route", ["join", "enter"])
def test_an_invitations_page_tells_nothing_of_the_match_or_the_competition(server, zoe, route):
    code = (zoe.create() if route == "join" else ok(zoe.post("/competitions", **LEAGUE), 201))["invite_code"]
    real, made_up = (
        httpx.get(f"{server.url}/{route}/{each}", trust_env=False).text for each in (code, "ABCD2345")
    )
    assert real.replace(code, "ABCD2345") == made_up
    assert f'<meta property="og:url" content="{PUBLIC_URL}/{route}/{code}">' in real


def test_only_a_member_who_could_invite_learns_the_code(api, zoe):
    assert ok(zoe.get("/server")) == {"private": True, "public_url": PUBLIC_URL, "members_code": CODE}
    for other in (api, zoe.with_token(scope="play")):
        assert ok(other.get("/server")) == {"private": True, "public_url": PUBLIC_URL, "members_code": None}


def test_the_members_link_is_printed_once_and_nothing_logs_the_code(api, server, zoe):
    api.post("/players", name="Eve", code="Fous 25")
    eventually(lambda: '"status": 403' in server.log())
    (line,) = (line for line in server.log().splitlines() if "fous" in line.lower())
    assert line.endswith(f" {PUBLIC_URL}/#members=L%27%C3%A9t%C3%A9%20des%20Fous%2026")


def test_guesses_are_limited_and_use_up_no_sign_ups(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES", limits.Rate("wrong codes from one address", 3, 60_000))
    with Hosted(tmp_path, rate_limit=True, members_code=CODE, sign_ups_an_hour=2) as hosted:
        for guess in ("a", "b"):
            problem(hosted.api.post("/players", name="Eve", code=guess), 403, "bad_invite")
        hosted.api.new_player(code=CODE)
        problem(hosted.api.post("/players", name="Eve", code="c"), 403, "bad_invite")
        assert (
            "wrong codes"
            in problem(hosted.api.post("/players", name="Eve", code=CODE), 429, "rate_limited")["detail"]
        )


def test_a_server_that_is_open_to_all_ignores_a_code(tmp_path):
    with Hosted(tmp_path) as hosted:
        zoe = hosted.api.new_player(code=CODE)
        assert ok(zoe.get("/server")) == {"private": False, "public_url": None, "members_code": None}
