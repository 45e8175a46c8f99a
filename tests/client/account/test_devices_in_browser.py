import re

from tests.client.account.phone_parts import AS_AN_IPHONE_TAB, api_of
from tests.support.api import Api, ok, problem
from tests.support.browser import Phones

TALL = (390, 1300)
CODE_FIELD = "Recovery or transfer code"


def secret(phone):
    phone.see_id("secret")
    node = phone.by_id("secret")
    return node.get_attribute("aria-label") or node.text_content()


def test_a_recovery_code_is_made_replaced_and_signs_the_player_back_in(phones, server):
    phone = phones.open(
        "/devices", player="Zoé", size=TALL, permissions=["clipboard-read", "clipboard-write"]
    )
    phone.tap("Get a recovery code")
    old = secret(phone)
    phone.tap("Copy")
    phone.see("Copied")
    assert phone.page.evaluate("navigator.clipboard.readText()") == old
    phone.tap("Done")
    phone.tap("Replace the code")
    phone.see("Your old code will stop working.")
    phone.tap("Replace")
    new = secret(phone)
    phone.tap("Done")
    phone.tap(re.compile(r"Sign out: .*\(This device\)"))
    phone.see("you have a recovery code.")
    phone.tap("Sign out")
    phone.see("Who’s driving?")
    assert Api(Api.at(server.url).http, phone.player["token"]).get("/players/me").status_code == 401

    phone.tap("I already have a player")
    phone.fill(CODE_FIELD, old)
    phone.tap("Play here")
    phone.see("This code is wrong, used, expired or replaced.")
    phone.fill(CODE_FIELD, new.lower())
    phone.tap("Play here")
    phone.see("My statistics: Zoé")
    assert new not in phone.page.evaluate("JSON.stringify(localStorage)")


def test_a_guest_with_a_history_is_asked_about_before_the_code_is_spent_and_can_be_kept(phones, server):
    stranger = Api.at(server.url)
    code = ok(stranger.new_player("Anaïs").post("/players/me/transfers"), 201)["code"]
    phone = phones.open("/new/mille-bornes", player="Guest", size=TALL)
    guest = api_of(phone)
    guest.act(guest.create(bots=["rookie"]), "resign")
    phone.tap(re.compile("On this device"))
    phone.tap(re.compile("^(Start|Create)"))
    phone.see("Pass the device to")
    on_the_device = phone.route
    phone.until(lambda: ok(guest.get("/history", player=guest.id))["items"])

    phone.go(f"/transfer/{code}")
    phone.tap("Play here")
    phone.see("Only this device can play as Guest.")
    phone.back()
    phone.see_no("Switch player?")
    phone.tap("Play here")
    phone.tap("Get a recovery code")
    guests_code = secret(phone)
    phone.tap("Switch")
    phone.see("My statistics: Anaïs")
    assert guest.get("/players/me").status_code == 401
    assert ok(stranger.post("/transfers/redeem", code=guests_code), 201)["id"] == guest.id
    phone.go(on_the_device)
    phone.see("Pass the device to")


def test_so_is_a_guest_who_has_only_friends(phones, server):
    anais = Api.at(server.url).new_player("Anaïs")
    phone = phones.open(f"/transfer/{ok(anais.post('/players/me/transfers'), 201)['code']}", player="Guest")
    ok(api_of(phone).put(f"/players/me/friends/{anais.id}"))
    phone.tap("Play here")
    phone.see("Only this device can play as Guest.")


def test_another_device_is_signed_out_and_a_programs_token_is_made_and_revoked(phones, server):
    phone = phones.open(player="Zoé", size=TALL)
    zoe = api_of(phone)
    tablet = Api(zoe.http, ok(zoe.post("/players/me/tokens", label="Tablet"), 201)["token"])
    phone.tap("Settings")
    phone.tap("Devices and recovery")
    phone.tap("Sign out: Tablet (Added today)")
    phone.see("This device will then be your only way in")
    phone.tap("Sign out")
    phone.see_no("Tablet")
    assert tablet.get("/players/me").status_code == 401

    phone.tap("New token")
    phone.fill("The program’s name", "Chat {bot}")
    phone.tap("Make the token")
    program = Api(zoe.http, secret(phone))
    assert ok(program.get("/players/me"))["id"] == zoe.id
    problem(program.post("/players/me/recovery"), 403, "forbidden")
    phone.tap("Done")
    phone.tap(re.compile(r"Revoke the token: Chat \{bot\}"))
    phone.tap("Revoke")
    phone.see_no("Chat {bot}")
    assert program.get("/players/me").status_code == 401

    phone.tap(re.compile(r"Sign out: .*\(This device\)"))
    phone.see("that player’s online matches, history and ratings are lost for good")


def test_an_iphone_is_told_to_install_the_app_and_how_to_bring_the_player_along(browser, server):
    with Phones(browser, server.url, lambda device: device.add_init_script(AS_AN_IPHONE_TAB)) as phones:
        phone = phones.open("/settings", player="Zoé", size=TALL)
        phone.see("notifications need Virage on the Home Screen")
        phone.tap("Show me how")
        phone.see("Save your player below.")
        phone.tap("Get a recovery code")
        phone.tap("Done")
        phone.see("Save your player: that’s done.")
