import re

import pytest

from tests.support.api import Api, ok, problem
from virage_api.domain.accounts import tokens


def new_code(player):
    return ok(player.post("/players/me/recovery"), 201)["code"]


def test_a_recovery_code_works_until_it_is_replaced_or_cancelled(api):
    zoe = api.new_player()
    assert ok(zoe.get("/players/me/recovery")) == {"created_at": None}
    first = new_code(zoe)
    assert re.fullmatch(r"\w{4}(-\w{4}){4}", first)
    assert [ok(api.post("/transfers/redeem", code=first), 201)["id"] for _ in range(2)] == [zoe.id] * 2
    second = new_code(zoe)
    problem(api.post("/transfers/redeem", code=first), 404, "not_found")
    ok(api.post("/transfers/redeem", code=second), 201)
    assert ok(zoe.get("/players/me/recovery"))["created_at"]
    ok(zoe.delete("/players/me/recovery"), 204)
    problem(api.post("/transfers/redeem", code=second), 404, "not_found")


@pytest.mark.parametrize("gap", ["", " ", " - ", "\u2013", "\u00a0", "\n"])
def test_it_is_read_as_people_type_it(api, gap):
    zoe = api.new_player()
    typed = f" {new_code(zoe).lower().replace('-', gap)} \r\n"
    assert ok(api.post("/transfers/redeem", code=typed), 201)["id"] == zoe.id


def test_it_outlives_every_token(api):
    zoe = api.new_player()
    code = new_code(zoe)
    ok(zoe.delete(f"/players/me/tokens/{ok(zoe.get('/players/me/tokens'))['items'][0]['id']}"), 204)
    assert ok(api.post("/transfers/redeem", code=code), 201)["id"] == zoe.id


def test_it_is_stored_nowhere(hosted):
    code = new_code(hosted.api.new_player())
    stored = b"".join(file.read_bytes() for file in hosted.folder.rglob("*") if file.is_file())
    assert b"recovery_codes" in stored
    assert code.encode() not in stored
    assert code.replace("-", "").encode() not in stored


def test_at_the_limit_of_tokens_it_signs_out_the_device_seen_longest_ago(api, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 3)
    lost = api.new_player()
    code, program = new_code(lost), lost.with_token(label="My bot")
    tablet, phone = (
        Api(api.http, ok(api.post("/transfers/redeem", code=code), 201)["token"]) for _ in range(2)
    )
    assert [each.get("/players/me").status_code for each in (lost, program, tablet, phone)] == [
        401,
        200,
        200,
        200,
    ]
