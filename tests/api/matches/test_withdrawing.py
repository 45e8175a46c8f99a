"""Taking back a creation whose answer was lost."""

import asyncio

import pytest

from tests.support.api import MILLE_BORNES, ok, problem
from virage_api.domain.matches import lobby

KEY = {"Idempotency-Key": "lost"}
WITHDRAW = "/matches/creations/withdraw"


def create(player, **more):
    body = {"game": MILLE_BORNES, "seats": 2, "options": {"first_seat": 0}, **more}
    return player.request("POST", "/matches", KEY, json=body)


def withdraw(player):
    ok(player.request("POST", WITHDRAW, KEY), 204)


@pytest.mark.parametrize("bots", [[], ["rookie"]])
def test_its_match_is_abandoned_and_is_in_no_list(api, bots):
    zoe = api.new_player()
    match = ok(create(zoe, bots=bots), 201)
    withdraw(zoe)
    withdraw(zoe)
    assert zoe.read(match)["status"] == "abandoned"
    assert ok(zoe.get("/matches"))["items"] == ok(zoe.get("/history"))["items"] == []
    problem(create(zoe, bots=bots), 409, "key_reused")


def test_a_request_that_arrives_after_its_withdrawal_makes_no_match(api):
    zoe = api.new_player()
    withdraw(zoe)
    assert "withdrawn" in problem(create(zoe), 409, "key_reused")["detail"]
    assert ok(zoe.get("/matches"))["items"] == []


def test_a_withdrawal_between_the_claim_of_the_key_and_the_opening_leaves_no_match(api, pool, monkeypatch):
    zoe, open_match = api.new_player(), lobby.open_match

    async def open_late(*arguments):
        await asyncio.wrap_future(pool.submit(withdraw, zoe))
        return await open_match(*arguments)

    monkeypatch.setattr(lobby, "open_match", open_late)
    problem(create(zoe), 409, "key_reused")
    assert ok(zoe.get("/matches"))["items"] == []


def test_a_match_that_was_played_or_joined_goes_on(api):
    zoe, leo = api.new_player(), api.new_player()
    played, joined = ok(create(zoe, bots=["rookie"]), 201), ok(create(leo, seats=3), 201)
    ok(zoe.send(played))
    zoe.join(joined)
    withdraw(zoe)
    withdraw(leo)
    assert (zoe.read(played)["status"], zoe.read(joined)["status"]) == ("playing", "waiting")


def test_a_key_is_its_players_own_and_must_be_given(api):
    zoe = api.new_player()
    match = ok(create(zoe), 201)
    withdraw(api.new_player())
    assert ok(create(zoe), 201)["status"] == zoe.read(match)["status"] == "waiting"
    assert "Idempotency-Key" in problem(zoe.post(WITHDRAW), 400, "invalid_request")["detail"]
