"""The app as a native build runs it: in CPython, on httpx and Flet's own services.

No Flutter SDK is needed, as Flet's server-driven mode puts the same Flutter client in Chromium.
"""

import os
import sys
from pathlib import Path

import httpx

from tests.support.browser import COARSE, PHONE, Phone
from tests.support.servers import Server

MAIN = Path(__file__).parents[3] / "client/src/main.py"


class FletServer(Server):
    def __init__(self, folder):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        settings = {
            "FORCE_WEB_SERVER": "1",
            "WEB_NO_CDN": "1",
            "SERVER_IP": "127.0.0.1",
            "SERVER_PORT": self.port,
        }
        self.popen_options = {
            "env": os.environ | {f"FLET_{name}": str(value) for name, value in settings.items()}
        }

    def command(self):
        return [sys.executable, MAIN]

    def answers(self):
        try:
            return httpx.get(self.url, trust_env=False).is_success
        except httpx.TransportError:
            return False


def boot(page, url):
    page.goto(url, wait_until="commit")
    page.locator("flt-semantics-placeholder").dispatch_event("click", timeout=120_000)


def test_a_native_app_is_told_its_server_plays_there_and_remembers_it(browser, server, tmp_path):
    viewport = {"width": PHONE[0], "height": PHONE[1]}
    with (
        FletServer(tmp_path) as app,
        browser.new_context(
            viewport=viewport, device_scale_factor=COARSE, locale="en-GB", service_workers="block"
        ) as context,
    ):
        context.route("https://**", lambda route: route.abort())  # Stock Flet asks a CDN for Rive.
        phone = Phone(context.new_page(), app.url, None)
        boot(phone.page, app.url)
        phone.fill("Your name", "Zoé")
        phone.tap("Let’s go")
        phone.tap("Settings")
        phone.fill("Server address", server.url.removeprefix("http://"))
        phone.page.keyboard.press("Enter")
        phone.see(f"You now play on {server.url}")
        phone.tap("Back")
        phone.tap("Quick game: Mille Bornes")
        phone.until(lambda: phone.ids("card-"))
        phone.page.close()

        again = Phone(context.new_page(), app.url, None)
        boot(again.page, app.url)
        again.see("My matches")
        assert not [key for key in again.page.evaluate("Object.keys(localStorage)") if "offline" in key]
    assert "Traceback" not in app.log()
