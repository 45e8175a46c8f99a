from itertools import count

import pytest

from tests.support.api import Api, ok, problem, seat_players, step
from virage_api.domain.accounts import tokens, transfers
from virage_api.lib import limits
from virage_api.lib.problems import StoreUnavailableError


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoé ", "Zoé"),
        ("Zoe\u0301", "Zoé"),
        ("e\u0301" * 32, "é" * 32),
        ("李小龍", "李小龍"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("<b>'; DROP--", "<b>'; DROP--"),
    ],
)
def test_a_name_is_trimmed_and_normalised_and_otherwise_kept(api, typed, kept):
    assert ok(api.new_player(typed).get("/players/me"))["name"] == kept


@pytest.mark.parametrize(
    "name", ["", "   ", "\u200b", "\u3164", "a\0b", "a\nb", "a\u202eb", "x" * 33, 5, None]
)
def test_a_bad_name_is_refused_by_its_field(api, name):
    assert "`name`" in problem(api.post("/players", name=name), 400, "invalid_request")["detail"]


def test_a_new_name_and_a_label_follow_the_same_rule(api):
    zoe = api.new_player("\u200fAna")
    assert ok(zoe.get("/players/me"))["name"] == "Ana"
    assert ok(zoe.request("PATCH", "/players/me", json={"name": "Léa\u200e"}))["name"] == "Léa"
    assert ok(zoe.post("/players/me/tokens", label="\u200fbot"), 201)["label"] == "bot"
    assert (
        "`label`" in problem(zoe.post("/players/me/tokens", label="\u2065"), 400, "invalid_request")["detail"]
    )


def test_a_token_is_stored_only_as_its_hash(hosted, tmp_path_factory):
    player = hosted.api.new_player()
    files = [file for file in tmp_path_factory.getbasetemp().glob("hosted*/**/*") if file.is_file()]
    stored = b"".join(file.read_bytes() for file in files)
    assert player.id.encode() in stored
    assert player.token.encode() not in stored


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer nonsense", "Basic YTpi"])
def test_a_missing_or_bad_token_is_401(api, header):
    response = api.request("GET", "/players/me", headers={} if header is None else {"Authorization": header})
    problem(response, 401, "unauthenticated")
    assert response.headers["www-authenticate"] == "Bearer"


def test_a_new_name_shows_at_tables_and_in_finished_matches(api):
    (zoe, friend), playing = seat_players(api)
    finished = zoe.act(zoe.create(bots=["rookie"]), "resign")
    ok(zoe.get(f"/history/{finished['id']}"))
    ok(zoe.request("PATCH", "/players/me", json={"name": "Zaza"}))
    assert ok(zoe.get("/players/me"))["name"] == ok(api.get(f"/players/{zoe.id}"))["name"] == "Zaza"
    assert friend.read(finished)["seats"][0]["name"] == "Zaza"
    assert friend.read(playing)["seats"][0]["name"] == "Zaza"


@pytest.mark.parametrize("automated", [False, True])
@pytest.mark.parametrize("ending", ["resign", "delete"])
def test_whether_a_match_is_rated_is_settled_at_its_start(api, automated, ending):
    zoe, friend = api.new_player(automated=not automated), api.new_player()
    match = zoe.create()
    ok(zoe.request("PATCH", "/players/me", json={"automated": automated}))
    match, moved = friend.join(match), set()
    while len(moved) < 2:  # or it would be unrated in any case
        moved.add(match["to_act"])
        match = step([zoe, friend], match)
    ok(zoe.request("PATCH", "/players/me", json={"automated": not automated}))
    if ending == "resign":
        zoe.act(match, "resign")
    else:
        ok(zoe.request("DELETE", "/players/me"), 204)
    (finished,) = ok(friend.get("/history", player=friend.id))["items"]
    assert (finished["rated"], finished["seats"][0]["automated"]) == (not automated, automated)


def test_renames_have_a_limit_of_their_own(hosted, monkeypatch):
    zoe = hosted.api.new_player()
    monkeypatch.setattr(hosted.services.limiter, "enabled", True)
    for _ in range(limits.RENAMES.most):
        ok(zoe.request("PATCH", "/players/me", json={"name": "Zaza"}))
    problem(zoe.request("PATCH", "/players/me", json={"name": "Zizi"}), 429, "rate_limited")
    ok(zoe.post("/players/me/tickets"), 201)


def test_a_deleted_player_resigns_and_leaves_no_name(api):
    (zoe, friend), playing = seat_players(api)
    waiting = friend.create(seats=3)
    zoe.join(waiting)
    ok(zoe.request("DELETE", "/players/me"), 204)
    problem(zoe.get("/players/me"), 401, "unauthenticated")
    problem(api.get(f"/players/{zoe.id}"), 404, "not_found")
    after = friend.read(playing, after=0)
    assert after["result"] == {"winners": [1], "places": [2, 1], "reason": "resignation", "scores": None}
    assert "Player 0" not in str(after)
    assert friend.read(waiting)["seats"][1]["player_id"] is None


@pytest.mark.parametrize("failing", [0, 1])
def test_a_deletion_that_a_store_cuts_short_can_be_sent_again(hosted, monkeypatch, failing):
    zoe = hosted.api.new_player()
    laptop = Api(zoe.http, ok(zoe.post("/players/me/tokens"), 201)["token"])
    revoke, calls = hosted.services.credentials.revoke, count()

    async def fails_once(token_hash):
        if next(calls) == failing:
            raise StoreUnavailableError
        await revoke(token_hash)

    monkeypatch.setattr(hosted.services.credentials, "revoke", fails_once)
    problem(zoe.request("DELETE", "/players/me"), 503, "unavailable")
    ok(zoe.request("DELETE", "/players/me"), 204)
    for device in (zoe, laptop):
        problem(device.get("/players/me"), 401, "unauthenticated")


def test_a_revoked_token_stops_working_and_the_others_go_on(api):
    zoe = api.new_player()
    issued = ok(zoe.post("/players/me/tokens", label="my bot"), 201)
    bot = Api(api.http, issued["token"])
    assert ok(bot.get("/players/me"))["id"] == zoe.id
    listed = ok(zoe.get("/players/me/tokens"))["items"]
    assert {(token["label"], token["current"]) for token in listed} == {(None, True), ("my bot", False)}
    assert issued["token"] not in str(listed)
    ok(zoe.request("DELETE", f"/players/me/tokens/{issued['id']}"), 204)
    problem(bot.get("/players/me"), 401, "unauthenticated")
    assert len(ok(zoe.get("/players/me/tokens"))["items"]) == 1


def test_nobody_revokes_anothers_token(api):
    zoe, other = api.new_player(), api.new_player()
    (token,) = ok(zoe.get("/players/me/tokens"))["items"]
    problem(other.request("DELETE", f"/players/me/tokens/{token['id']}"), 404, "not_found")


def test_a_transfer_code_works_once_as_people_type_it(api, pool):
    zoe = api.new_player()
    code = ok(zoe.post("/players/me/transfers"), 201)["code"].lower()
    tries = list(pool.map(lambda _: api.post("/transfers/redeem", code=f"{code[:4]} - {code[4:]}"), range(5)))
    assert sorted(response.status_code for response in tries) == [201, 404, 404, 404, 404]
    token = next(response.json()["token"] for response in tries if response.is_success)
    assert ok(Api(api.http, token).get("/players/me"))["id"] == zoe.id


def test_a_new_transfer_code_cancels_the_last_whichever_device_made_it(api):
    zoe, leo = api.new_player(), api.new_player("Léo")
    tablet = Api(api.http, ok(zoe.post("/players/me/tokens", label="Tablet"), 201)["token"])
    leos, first, second = (ok(each.post("/players/me/transfers"), 201)["code"] for each in (leo, zoe, tablet))
    problem(api.post("/transfers/redeem", code=first), 404, "not_found")
    assert ok(api.post("/transfers/redeem", code=second), 201)["id"] == zoe.id
    problem(api.post("/transfers/redeem", code=first), 404, "not_found")
    assert ok(api.post("/transfers/redeem", code=leos), 201)["id"] == leo.id


def test_of_transfer_codes_made_at_once_exactly_one_works(api, pool):
    zoe = api.new_player()
    codes = list(pool.map(lambda _: ok(zoe.post("/players/me/transfers"), 201)["code"], range(5)))
    statuses = [api.post("/transfers/redeem", code=code).status_code for code in codes]
    assert sorted(statuses) == [201, 404, 404, 404, 404]


def test_a_transfer_code_expires(api, monkeypatch):
    monkeypatch.setattr(transfers, "TRANSFER_MS", 1)
    zoe = api.new_player()
    code = ok(zoe.post("/players/me/transfers"), 201)["code"]
    api.new_player()  # which takes longer than that
    problem(api.post("/transfers/redeem", code=code), 404, "not_found")


def test_a_transfer_refused_for_too_many_tokens_keeps_its_code(api, monkeypatch):
    zoe = api.new_player()
    code = ok(zoe.post("/players/me/transfers"), 201)["code"]
    with monkeypatch.context() as patch:
        patch.setattr(tokens, "MAX_TOKENS", 1)
        problem(api.post("/transfers/redeem", code=code), 409, "limit_reached")
    ok(api.post("/transfers/redeem", code=code), 201)
