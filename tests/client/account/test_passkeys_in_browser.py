import re

from tests.client.account.phone_parts import Authenticator, api_of, watch_prompts
from tests.support.api import ok

TALL = (390, 1300)


def tap_once_ready(phone, name):
    """A passkey's button starts the prompt in the tap only once new options have come."""
    python = phone.page.workers[0]
    phone.until(
        lambda: python.evaluate("performance.getEntries().some(({ name }) => name.endsWith('/options'))")
    )
    python.evaluate("performance.clearResourceTimings()")
    phone.settle()
    phone.tap(name)


def test_a_player_is_saved_in_one_tap_and_signs_in_on_another_phone_in_one_more(named_phones):
    first = named_phones.open("/devices", player="Zoé", size=TALL)
    keychain = Authenticator(first)
    watch_prompts(first)
    first.page.evaluate(
        "navigator.storage.persist = async () => window.persisted = true; cancelsPrompts = true"
    )
    first.page.evaluate("persisted = false")
    tap_once_ready(first, "Save my player")
    first.see("No passkey was used.")
    first.page.evaluate("cancelsPrompts = false")
    tap_once_ready(first, "Save my player")
    first.see("Your player is saved.")
    tap_once_ready(first, "Add a passkey")
    first.see("This device already has a passkey for your player.")
    assert first.page.evaluate("[prompts, persisted]") == [[["create", True]] * 3, True]

    second = named_phones.open(size=TALL)
    Authenticator(second, keychain.passkeys)
    watch_prompts(second)
    tap_once_ready(second, "Sign in with a passkey")
    second.see("My statistics: Zoé")
    assert (api_of(second).id, second.page.evaluate("prompts")) == (first.player["id"], [["get", True]])

    api_of(second).create(bots=["rookie"])
    second.go("/settings")
    second.tap("Sign in with a passkey")
    second.until(lambda: second.route == "/")  # Her own passkey gives nobody up, so nothing is asked.
    assert len(ok(api_of(second).get("/players/me/tokens"))["items"]) == 2

    first.tap(re.compile(r"Remove the passkey: .* on Linux \(Added today\)"))
    first.tap("Remove")
    first.see("Save my player")
    second.go("/transfer")
    second.tap("Sign in with a passkey")
    second.see("This passkey no longer opens any player here.")
    assert api_of(second).id == first.player["id"]


def test_a_passkey_replaces_a_guest_with_matches_only_once_that_is_confirmed(named_phones):
    phone = named_phones.open("/devices", player="Zoé", size=TALL)
    Authenticator(phone)
    phone.tap("Save my player")
    phone.see("Your player is saved.")
    phone.tap(re.compile(r"Sign out: .*\(This device\)"))
    phone.see("To come back to that player, you have a passkey.")
    phone.tap("Sign out")
    phone.fill("Your name", "Guest")
    phone.tap("Let’s go")
    phone.see("My statistics: Guest")
    guest = api_of(phone)
    guest.create(bots=["rookie"])

    phone.tap("Settings")
    phone.tap("Sign in with a passkey")
    phone.see("Only this device can play as Guest.")
    phone.tap("Cancel")
    phone.see_no("Switch player?")
    assert api_of(phone).id == guest.id
    phone.tap("Sign in with a passkey")
    phone.tap("Switch")
    phone.see("My statistics: Zoé")


def test_an_ip_address_offers_no_passkey(phones):
    phone = phones.open(size=TALL)
    phone.see("I already have a player")
    assert "passkey" not in phone.tree().lower()
    phone.fill("Your name", "Zoé")
    phone.tap("Let’s go")
    phone.see("My statistics")
    for route, sign in {"/settings": "Rename", "/transfer": "Play here", "/devices": "This device"}.items():
        phone.go(route)
        phone.see(sign)
        assert "passkey" not in phone.tree().lower()
