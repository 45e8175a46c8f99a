"""An Android phone runs Flutter's other build, whose buttons must reach `taps.js` too."""

import pytest

from tests.client.account.phone_parts import Authenticator, watch_prompts
from tests.client.account.test_passkeys_in_browser import tap_once_ready
from tests.client.site.test_wasm_build import BUILDS, with_a_graphics_card
from tests.support.browser import Phones, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium(flags=[]) as running:
        yield running


def test_a_passkey_is_asked_for_within_the_tap_and_no_window_opens(browser, server):
    with Phones(browser, f"http://localhost:{server.port}", with_a_graphics_card) as phones:
        phone = phones.open("/devices", player="Zoé", reduced_motion="reduce")
        assert phone.page.evaluate(BUILDS) == ["wasm"]
        Authenticator(phone)
        watch_prompts(phone)
        tap_once_ready(phone, "Save my player")
        phone.see("Your player is saved.")
        assert (phone.page.evaluate("prompts"), phone.page.context.pages) == (
            [["create", True]],
            [phone.page],
        )
