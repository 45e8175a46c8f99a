from tests.client.account.phone_parts import Authenticator, api_of
from tests.support.api import ok

TALL = (390, 1300)


def test_the_result_offers_to_save_the_player_until_they_are(named_phones):
    phone = named_phones.open(player="Zoé", size=TALL, reduced_motion="reduce")
    Authenticator(phone)
    zoe = api_of(phone)
    first, second = (zoe.act(zoe.create(bots=["rookie"]), "resign") for _ in range(2))
    phone.go(f"/match/{first['id']}")
    phone.tap("Save my player")
    phone.see("Your player is saved.")
    phone.see_no("Save my player")
    phone.go(f"/match/{second['id']}")
    phone.see("Rematch")
    assert "Save my player" not in phone.tree()


def test_an_offer_goes_when_it_is_turned_down_or_turns_out_to_be_needless(named_phones):
    phone = named_phones.open(player="Zoé", size=TALL, reduced_motion="reduce")
    zoe = api_of(phone)
    ok(zoe.post("/players/me/recovery"), 201)  # As on another device.
    phone.go(f"/match/{zoe.act(zoe.create(bots=['rookie']), 'resign')['id']}")
    phone.until(lambda: (phone.stored("offers.v1") or {}).get("saved_player") == zoe.id)
    phone.see_no("Save my player")

    match = zoe.create(seats=3)
    zoe.new_player("Léo").join(match)
    phone.go(f"/match/{match['id']}")
    phone.see("Turn on notifications")
    phone.tap("Not now")
    phone.see_no("Turn on notifications")
    phone.go("/")
    phone.see("My matches")
    assert "Not now" not in phone.tree()
