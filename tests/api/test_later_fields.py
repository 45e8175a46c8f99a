"""What was stored before a field was added to a game's options or view is answered with that field's default."""

import json
import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

import httpx
import msgspec
import pytest
from jsonschema import Draft202012Validator

from tests.api.test_stored_formats import read, stored as stored
from tests.support.api import MILLE_BORNES, Api, ok
from tests.support.hosted import Hosted
from virage_api.domain.games.defaults import Defaults, completed
from virage_api.domain.matches.edit import MatchEdit
from virage_client.api import Client
from virage_engine.codec import Limits

RELEASE_1_OPTIONS = {"open_start": False, "strict_discard": False, "play_out": False, "first_seat": None}


@dataclass
class Lap:
    seconds: int
    flags: list[str] = field(default_factory=list)
    type: Literal["lap"] = "lap"


@dataclass
class Stop:
    type: Literal["stop"] = "stop"


@dataclass
class Sheet:
    best: Lap | None
    story: Annotated[tuple[Lap | Stop, ...], Limits(0, 9)]
    by_name: dict[str, Lap]
    pair: tuple[int, Lap]
    laps: int = 3


def test_defaults_are_added_at_any_depth_and_nothing_is_changed_or_dropped():
    def sheet(lap, **more):
        return {
            "best": None,
            "story": [{"type": "stop"}, lap],
            "by_name": {"Zoé": lap},
            "pair": [1, lap],
            **more,
        }

    old = {"seconds": 9, "type": "lap", "unknown": True}
    given = sheet(old)
    assert completed(Sheet, given) == sheet(old | {"flags": []}, laps=3)
    assert given == sheet({"seconds": 9, "type": "lap", "unknown": True})
    assert completed(Sheet, sheet(old, laps=7, best=old))["laps"] == 7


def test_a_game_that_is_no_longer_installed_is_shown_as_it_was_stored():
    assert bytes(Defaults.of("gone", 1).options(msgspec.Raw(b'{"laps":2}'))) == b'{"laps":2}'


def schema_of_answer(contract, path):
    path = f"/api/v1{path.partition('?')[0]}"
    template = next(each for each in contract["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), path))
    return contract["paths"][template]["get"]["responses"]["200"]["content"]["application/json"]["schema"]


@pytest.fixture
def upgraded(stored):
    """Today's server over an earlier release's data, with a player of the game that has gained fields."""
    server = read(stored, "server")
    with Hosted(stored, starts_at_ms=server["at_ms"]) as hosted:
        club = next(club for club in server["clubs"] if f"/leaderboards/{MILLE_BORNES}" in club["answers"])
        yield hosted, Api(hosted.api.http, club["tokens"][0]), list(club["answers"])


def test_an_earlier_release_s_matches_fit_today_s_contract(upgraded):
    hosted, player, paths = upgraded
    contract = httpx.get(f"{hosted.url}/api/openapi.json", trust_env=False).json()
    validator = Draft202012Validator(contract)
    with_options = [
        path for path in paths if re.fullmatch(r"/(matches|history|invites)/[^/]+(/frames)?", path)
    ]
    assert len(with_options) >= 6
    for path in with_options:
        for viewer in (player, hosted.api):
            answer = ok(viewer.request("GET", path))
            for name in answer.keys() & {"items", "moves", "events"}:  # Checking them all takes many seconds.
                answer[name] = answer[name][::60]
            assert validator.evolve(schema=schema_of_answer(contract, path)).is_valid(answer), path
    exported = player.get("/history/export", format="ndjson").text.splitlines()
    assert {json.loads(line)["options"]["answer_seconds"] for line in exported} == {5}


async def test_an_earlier_release_s_match_is_replayed_by_the_client(upgraded):
    hosted, player, paths = upgraded
    match_id = next(path for path in paths if path.endswith("/frames")).split("/")[2]
    async with Client(hosted.url, player.token) as client:
        replay, match = await client.history.replay(match_id), await client.match(match_id)
    assert replay.view(len(replay.items) - 1, match.you) == match.view
    assert (match.view.reshuffles_left, match.options.reshuffle) == (0, False)


def test_pairing_seats_a_player_at_a_table_that_release_1_opened(hosted, zoe, sam):
    table = zoe.create(visibility="public", turn_seconds=1234)

    async def store_as_release_1():
        edit = MatchEdit(await hosted.services.matches.get(table["id"]), hosted.now())
        edit.match = msgspec.structs.replace(
            edit.match, options=msgspec.Raw(msgspec.json.encode(RELEASE_1_OPTIONS))
        )
        assert await hosted.services.matches.commit(edit)

    hosted.run(store_as_release_1())
    paired = ok(sam.post("/pairings", game=MILLE_BORNES, seats=2, turn_seconds=1234))
    assert (paired["id"], paired["status"], paired["options"]) == (table["id"], "playing", table["options"])
