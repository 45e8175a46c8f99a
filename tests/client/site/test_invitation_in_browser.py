"""A new guest types a name on the invitation's plain page, and the app seats them."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import COARSE, PHONE, Phone


@pytest.fixture
def guest(browser, server):
    viewport = {"width": PHONE[0], "height": PHONE[1]}
    with browser.new_context(viewport=viewport, device_scale_factor=COARSE, locale="fr-FR") as device:
        phone = Phone(device.new_page(), server.url, None)
        yield phone
        phone.check()


@pytest.fixture
def host(server):
    return Api.at(server.url).new_player("Zoé")


def open_invitation(guest, match):
    guest.page.goto(f"{guest.url}/join/{match['invite_code']}", wait_until="commit")
    expect(guest.page.locator("#splash h1")).to_have_text("Zoé t’invite à jouer à Mille Bornes")
    return guest.page.locator("#splash").get_by_label("Ton nom")


def test_a_name_given_before_the_app_has_come_takes_the_seat_and_is_not_asked_again(guest, host):
    held, match = [], host.create(seats=3)
    guest.page.context.route("**/app.zip", lambda route: held.append(route))
    open_invitation(guest, match).fill("  Léa 🦊")
    guest.tap("Prendre place")
    expect(guest.button("On te fait une place…")).to_be_disabled()

    guest.until(lambda: held)[0].continue_()
    guest.page.context.unroute("**/app.zip")
    guest.until(lambda: guest.route == f"/match/{match['id']}", 120)
    assert [seat["name"] for seat in host.read(match)["seats"]] == ["Zoé", "Léa 🦊", None]

    guest.until(lambda: guest.page.evaluate("!!navigator.serviceWorker.controller"), 120)
    expect(open_invitation(guest, host.create())).to_be_hidden()
    guest.wait_until_ready().see("Prendre place")


def test_a_guest_who_is_typing_when_the_app_comes_is_left_to_finish(guest, host):
    match = host.create(seats=3)
    name = open_invitation(guest, match)
    expect(name).to_be_visible()  # Typing doesn't wait for the script that shows the form.
    name.press_sequentially("Jeann")
    guest.until(lambda: guest.page.evaluate("performance.getEntriesByName('ready').length"), 120)
    guest.settle()

    guest.page.keyboard.press("Backspace")
    guest.page.keyboard.type(" Luc")
    expect(name).to_have_value("Jean Luc")
    guest.page.keyboard.press("Enter")
    guest.until(lambda: guest.route == f"/match/{match['id']}")
    assert host.read(match)["seats"][1]["name"] == "Jean Luc"
    expect(guest.page.locator("#splash")).to_have_count(0)
