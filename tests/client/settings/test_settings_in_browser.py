import re

from tests.support.api import Api, ok


def test_a_player_is_renamed_moved_to_another_device_and_deleted(phones, server):
    phone = phones.open(player="Zoé", size=(390, 1000), reduced_motion="reduce")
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
    phone.fill("Transfer code", code)
    phone.tap("Play here")
    phone.see("This code is wrong, used or expired.")
    phone.fill("Transfer code", ok(heir.post("/players/me/transfers"), 201)["code"])
    phone.tap("Play here")
    phone.see("My statistics: Anaïs")

    phone.tap("Settings")
    phone.tap("Language: Français")
    phone.tap("Supprimer mon joueur")
    phone.tap("Supprimer")
    phone.see("Qui prend le volant")
    assert heir.get("/players/me").status_code == 401
