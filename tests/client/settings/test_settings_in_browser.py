import re

from tests.support.api import Api, ok


def test_a_player_is_renamed_moved_to_another_device_and_deleted(phones, server):
    phone = phones.open(player="Zoé", size=(390, 1200), reduced_motion="reduce")
    api = Api.at(server.url)
    phone.tap("Settings")
    phone.tap("Rename")
    phone.fill("Your name", "Zoé la Rapide")
    phone.tap("Save")
    phone.tap("Play on another device")
    phone.see_id("code")
    code = re.search(r"Code: ([A-Z0-9 ]+\b)(?![a-z])", phone.tree())[1]
    moved = ok(api.post("/transfers/redeem", code=code), 201)
    assert (moved["id"], moved["name"]) == (phone.player["id"], "Zoé la Rapide")
    phone.tap("Close")

    heir = api.new_player("Anaïs")
    phone.tap("I already have a player")
    phone.fill("Recovery or transfer code", code)
    phone.tap("Play here")
    phone.see("This code is wrong, used, expired or replaced.")
    phone.fill("Recovery or transfer code", ok(heir.post("/players/me/transfers"), 201)["code"])
    phone.tap("Play here")
    phone.see("My statistics: Anaïs")

    phone.tap("Settings")
    phone.tap("Language: Français")
    phone.tap("Supprimer mon joueur")
    phone.tap("Supprimer")
    phone.see("Qui prend le volant")
    assert heir.get("/players/me").status_code == 401


def test_a_rename_and_a_deletion_on_another_device_reach_this_one(phone, server):
    elsewhere = Api(Api.at(server.url).http, phone.player["token"])
    sign_ups = []
    phone.page.on("request", lambda request: request.url.endswith("/players") and sign_ups.append(request))
    ok(elsewhere.request("PATCH", "/players/me", json={"name": "Zoé la Rapide"}))
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.see("My statistics: Zoé la Rapide")

    phone.go("/rules/mille-bornes")  # A screen that asks the server nothing.
    phone.see_no("My statistics")
    ok(elsewhere.request("DELETE", "/players/me"), 204)
    phone.go("/history")
    phone.see("The server no longer knows your player.")
    phone.see_no("Loading")
    assert phone.button("Try again").count() == 0
    phone.go("/")
    phone.see("Who’s driving?")
    assert "Zoé" not in phone.page.evaluate("JSON.stringify(localStorage)")
    assert sign_ups == []
