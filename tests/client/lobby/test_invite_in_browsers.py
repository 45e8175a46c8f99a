import re

from playwright.sync_api import expect

from tests.support.api import Api, ok

HOST = "Zoé 🚗"


def test_a_friend_who_opens_a_link_is_seated_after_typing_a_name_and_they_play_again(phones, server):
    host = phones.open(reduced_motion="reduce")
    fonts = []
    host.page.on("request", lambda request: "font" in request.url and fonts.append(request.url))
    host.tap("Let’s go")
    host.see("Type a name first.")
    host.fill("Your name", HOST)
    host.tap("Let’s go")
    host.tap("New match: Mille Bornes")
    host.tap("Create and invite")
    host.see("Waiting for 1 player")
    code = "".join(re.search(r"Code: (\w+) (\w+)", host.tree()).groups())

    guest = phones.open(f"/join/{code}", lan=True, locale="fr-FR", size=(360, 640), reduced_motion="reduce")
    guest.see(f"{HOST} t’invite à jouer à Mille Bornes")
    guest.tap("Yoshi")
    guest.fill("Ton nom", "Léo")
    guest.tap("Prendre place")
    for phone in (host, guest):
        phone.see_id("status")
    first = host.route
    seats = ok(Api.at(server.url).get(first.replace("/match/", "/matches/")))["seats"]
    assert [seat["name"] for seat in seats] == [HOST, "Léo"]
    assert (guest.route, seats[1]["picks"]) == (first, ["yoshi"])
    assert host.button("Hint").count() == 0

    guest.tap("Envoyer une réaction")
    guest.tap(re.compile("Bien joué"))
    host.see("Léo: “Well played!”")

    guest.back()
    guest.see("Mes parties")
    assert guest.route == "/"
    guest.tap(re.compile(f"^Mille Bornes, .*{HOST}"))
    guest.tap("Menu")
    guest.tap("Abandonner")
    guest.see("dernière place")
    guest.tap("Abandonner")
    guest.see(f"{HOST} gagne")
    host.see("You win!")

    guest.tap("Revanche")
    host.see("A rematch is waiting for you!")
    host.tap("Rematch")
    for phone in (host, guest):
        expect(phone.page).not_to_have_url(re.compile(first))
        phone.see_id("status")
    assert host.route == guest.route
    assert len(fonts) < 10, "a glyph that the font lacks must not be asked for without end"
