"""Safari shares and copies only during a tap, so neither may wait for Python."""

from tests.support.api import Api
from tests.support.browser import Phones

_SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ text }) => { window.shared = [text, window.event?.type]; };
navigator.clipboard.writeText = async text => { window.copied = [text, window.event?.type]; };
"""
_TAPS = ("click", "pointerup")


def test_the_sheet_opens_and_the_link_is_copied_within_the_tap(browser, server):
    with Phones(browser, server.url, lambda device: device.add_init_script(_SHARE_SHEET)) as phones:
        phone = phones.open(player="Zoé")
        host = Api(Api.at(server.url).http, phone.player["token"], phone.player["id"])
        match = host.create()
        link = f"{server.url}/join/{match['invite_code']}"
        phone.go(f"/match/{match['id']}")

        phone.tap("Share")
        text, during = phone.until(lambda: phone.page.evaluate("window.shared"))
        assert (text.endswith(f" {link}"), during in _TAPS) == (True, True)

        phone.tap("Copy link")
        phone.see("Link copied")
        text, during = phone.page.evaluate("window.copied")
        assert (text, during in _TAPS) == (link, True)
