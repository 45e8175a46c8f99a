"""The export takes every parameter that the list does."""

import json

import pytest

from tests.api.history.test_export import rows_of
from tests.support.api import SCRAP_RACER, ok, problem


def walkover(winner, loser, **more):
    match = winner.create(**more)
    loser.join(match)
    return loser.act(match, "resign")["id"]


def ids(caller, **query):
    response = caller.get("/history/export", **query)
    assert response.status_code == 200, response.text
    return [json.loads(line)["id"] for line in response.text.splitlines()]


@pytest.fixture
def lea(api):
    return api.new_player("Léa")


def test_anothers_export_has_their_public_matches_and_those_shared_with_the_caller(zoe, sam, lea):
    public, hidden = walkover(sam, lea, visibility="public"), walkover(sam, lea)
    shared, own = walkover(sam, zoe), walkover(zoe, lea)
    assert ids(zoe, player=sam.id) == [shared, public]
    assert ids(sam, player=sam.id) == [shared, hidden, public]
    assert ids(zoe) == ids(zoe, player="me") == [own, shared]
    rows = rows_of(zoe.get("/history/export", player=sam.id, format="csv").content)
    assert {row[0] for row in rows[1:]} == {shared, public}
    assert "`player`" in problem(zoe.get("/history/export", player="Sam"), 404, "not_found")["detail"]


def test_it_gives_what_the_list_gives_for_the_same_parameters(zoe, sam, lea, monkeypatch):
    monkeypatch.setattr("virage_api.domain.history.export._RECORDS_A_BATCH", 2)
    walkover(sam, zoe), walkover(zoe, sam), walkover(sam, lea, visibility="public")
    walkover(sam, zoe, game=SCRAP_RACER)
    cursor = ok(zoe.get("/history", player=sam.id, limit=1))["next_cursor"]
    for query, count in (
        ({"game": SCRAP_RACER}, 1),
        ({"opponent": "me"}, 3),
        ({"result": "loss"}, 1),
        ({"since": "2999-01-01"}, 0),
        ({"until": "2020-01-01"}, 0),
        ({"limit": 2}, 2),
        ({"limit": 3}, 3),
        ({"cursor": cursor}, 3),
    ):
        listed = [match["id"] for match in ok(zoe.get("/history", player=sam.id, **query))["items"]]
        assert (ids(zoe, player=sam.id, **query), len(listed)) == (listed, count), query
    problem(zoe.get("/history/export", cursor="nonsense"), 400, "invalid_request")


def test_csv_takes_semicolons_and_ndjson_refuses_them(zoe, sam):
    walkover(zoe, sam)
    commas, semicolons = (
        zoe.get("/history/export", format="csv", **more).content for more in ({}, {"separator": "semicolon"})
    )
    assert rows_of(semicolons, ";") == rows_of(commas)
    refusal = problem(zoe.get("/history/export", separator="semicolon"), 400, "invalid_request")
    assert "format=csv" in refusal["detail"]
