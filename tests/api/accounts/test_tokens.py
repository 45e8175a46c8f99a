import json
import re

import pytest

from tests.contract.tools import CONTRACT
from tests.support.api import Api, ok, problem, seat_players, step
from tests.support.servers import eventually

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
    " Version/18.5 Mobile/15E148 Safari/604.1"
)
CHANGES_TO_A_PLAYER = [
    (method.upper(), re.sub(r"\{\w+\}", "x", path.removeprefix("/api/v1")))
    for path, methods in json.loads(CONTRACT.read_bytes())["paths"].items()
    for method in methods
    if "/players/me" in path and method != "get" and not path.endswith("/tickets")
]


@pytest.mark.parametrize(("method", "path"), CHANGES_TO_A_PLAYER)
def test_a_play_token_changes_nothing_about_its_player(api, method, path):
    problem(api.new_player().with_token(scope="play").request(method, path), 403, "forbidden")


def test_a_play_token_plays_and_reads(api):
    players, match = seat_players(api)
    programs = [player.with_token(scope="play") for player in players]
    assert step(programs, match)["version"] == match["version"] + 1
    ok(programs[0].post("/players/me/tickets"), 201)
    assert [token["scope"] for token in ok(programs[0].get("/players/me/tokens"))["items"]] == [
        "full",
        "play",
    ]


def test_the_scope_outlasts_a_rename_and_the_loss_of_its_copy(hosted):
    zoe = hosted.api.new_player()
    program = zoe.with_token(scope="play")
    ok(zoe.request("PATCH", "/players/me", json={"name": "Zed"}))
    problem(program.delete("/players/me"), 403, "forbidden")
    live = hosted.services.stores.live
    for key, *_ in hosted.run(live.values("token:")):
        hosted.run(live.take(key))
    hosted.services.notices.resync()
    problem(program.delete("/players/me"), 403, "forbidden")


def test_a_token_says_what_it_is_on_and_when_it_was_seen(api):
    made = ok(api.request("POST", "/players", {"User-Agent": IPHONE}, json={"name": "Zoé"}), 201)
    zoe = Api(api.http, made["token"])

    def token():
        return ok(zoe.get("/players/me/tokens"))["items"][0]

    assert [token()[name] for name in ("browser", "system", "last_seen_at")] == ["Mobile Safari", "iOS", None]
    ok(zoe.request("GET", "/players/me", {"User-Agent": IPHONE}))
    assert eventually(lambda: token()["last_seen_at"]) >= token()["created_at"][:19]
