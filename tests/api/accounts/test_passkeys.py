import pytest

from tests.support.api import Api, ok, problem
from tests.support.authenticator import Authenticator, add_passkey, at_site, sign_in, sign_in_options
from virage_api.domain.accounts import passkeys

SITE = "https://virage.example"


@pytest.fixture
def site(api):
    return at_site(api, SITE)


@pytest.fixture
def phone():
    return Authenticator(SITE)


def test_a_passkey_signs_its_player_in_on_another_device(site, phone):
    zoe = site.new_player()
    made = ok(add_passkey(zoe, phone), 201)
    assert made["last_used_at"] is None
    again = ok(sign_in(site, phone), 201)
    assert again["id"] == zoe.id
    assert again["token"] != zoe.token
    (listed,) = ok(Api(site.http, again["token"]).get("/players/me/passkeys"))["items"]
    assert (listed["id"], bool(listed["last_used_at"])) == (made["id"], True)


def test_the_options_ask_for_a_passkey_that_needs_no_name_and_rule_out_those_held(site, phone):
    zoe = site.new_player()
    ok(add_passkey(zoe, phone), 201)
    options = ok(zoe.post("/players/me/passkeys/options"), 201)["options"]
    assert options["rp"]["id"] == "virage.example"
    assert options["authenticatorSelection"]["residentKey"] == "required"
    assert len(options["excludeCredentials"]) == 1
    assert sign_in_options(site)["allowCredentials"] == []


def test_an_answer_works_once(site, phone):
    ok(add_passkey(site.new_player(), phone), 201)
    answer = phone.get(sign_in_options(site))
    ok(site.post("/passkeys/sign-in", credential=answer), 201)
    assert (
        "expired or were used"
        in problem(site.post("/passkeys/sign-in", credential=answer), 403, "bad_passkey")["detail"]
    )


def test_options_serve_only_the_player_and_the_purpose_that_they_were_made_for(site, phone):
    zoe, sam = site.new_player(), site.new_player()
    for_zoe = ok(zoe.post("/players/me/passkeys/options"), 201)["options"]
    problem(sam.post("/players/me/passkeys", credential=phone.create(for_zoe)), 403, "bad_passkey")
    to_sign_in = for_zoe | {"challenge": sign_in_options(site)["challenge"]}
    problem(zoe.post("/players/me/passkeys", credential=phone.create(to_sign_in)), 403, "bad_passkey")


@pytest.mark.parametrize(
    "origin", ["https://virage.example.net", "http://virage.example", "https://virage.example:8443"]
)
def test_an_answer_from_another_origin_is_refused(site, phone, origin):
    ok(add_passkey(site.new_player(), phone), 201)
    phone.origin = origin
    assert "origin" in problem(sign_in(site, phone), 403, "bad_passkey")["detail"]


def test_another_key_with_the_same_id_neither_signs_in_nor_replaces_it(site, phone):
    zoe, other = site.new_player(), Authenticator(SITE)
    ok(add_passkey(zoe, phone), 201)
    other.id = phone.id
    problem(add_passkey(site.new_player(), other), 403, "bad_passkey")
    problem(sign_in(site, other), 403, "bad_passkey")
    assert ok(sign_in(site, phone), 201)["id"] == zoe.id


def test_a_copied_key_is_told_by_its_count(site, phone):
    ok(add_passkey(site.new_player(), phone), 201)
    ok(sign_in(site, phone), 201)
    phone.signatures -= 1
    problem(sign_in(site, phone), 403, "bad_passkey")


def test_only_its_player_removes_a_passkey_and_then_it_is_unknown(site, phone):
    zoe = site.new_player()
    path = f"/players/me/passkeys/{ok(add_passkey(zoe, phone), 201)['id']}"
    problem(site.new_player().delete(path), 404, "not_found")
    ok(zoe.delete(path), 204)
    problem(sign_in(site, phone), 404, "not_found")


@pytest.mark.parametrize("origin", ["http://127.0.0.1:8000", "http://192.168.1.20", "http://[::1]:8000"])
def test_an_address_can_have_no_passkeys(api, origin):
    zoe = at_site(api, origin).new_player()
    problem(zoe.post("/players/me/passkeys/options"), 409, "no_passkeys_here")
    problem(zoe.post("/passkeys/options"), 409, "no_passkeys_here")


def test_localhost_needs_no_https(api):
    here = "http://localhost:8000"
    ok(add_passkey(at_site(api, here).new_player(), Authenticator(here)), 201)


@pytest.mark.parametrize("field", ["authenticatorData", "signature", "clientDataJSON"])
@pytest.mark.parametrize("value", [None, 7, "", "é", "AAAA"])
def test_a_malformed_answer_is_refused(site, phone, field, value):
    ok(add_passkey(site.new_player(), phone), 201)
    answer = phone.get(sign_in_options(site))
    answer["response"][field] = value
    problem(site.post("/passkeys/sign-in", credential=answer), 403, "bad_passkey")


def test_a_player_has_only_so_many(site, monkeypatch):
    monkeypatch.setattr(passkeys, "MAX_PASSKEYS", 1)
    zoe = site.new_player()
    early = ok(zoe.post("/players/me/passkeys/options"), 201)["options"]
    ok(add_passkey(zoe, Authenticator(SITE)), 201)
    problem(zoe.post("/players/me/passkeys/options"), 409, "limit_reached")
    problem(
        zoe.post("/players/me/passkeys", credential=Authenticator(SITE).create(early)), 409, "limit_reached"
    )
