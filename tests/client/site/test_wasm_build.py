"""Flutter's WebAssembly build, which Chromium runs where it has a graphics card. The other tests have none."""

import re

import pytest

from tests.support.api import SCRAP_RACER, Api
from tests.support.browser import AS_A_GRAPHICS_CARD, Phones, chromium
from tests.support.relay import Relay

BUILDS = """performance.getEntriesByType("resource")
  .flatMap(it => it.name.match(/main\\.dart\\.(js|wasm)$/)?.[1] ?? [])"""


@pytest.fixture(scope="module")
def browser():
    with chromium(flags=[]) as running:
        yield running


def with_a_graphics_card(context):
    context.add_init_script(AS_A_GRAPHICS_CARD)


def kept(phone, renderer):
    worker = "navigator.serviceWorker.controller?.scriptURL ?? ''"
    phone.until(lambda: phone.page.evaluate(worker).endswith(f"={renderer}"), 60)


def test_it_plays_on_the_server_and_then_with_no_network(browser, server):
    with Relay(server.url) as network, Phones(browser, network.url, with_a_graphics_card) as phones:
        phone = phones.open(player="Zoé 🦊", installs=True, reduced_motion="reduce")
        assert phone.page.evaluate(BUILDS) == ["wasm"]
        zoe = Api(Api.at(server.url).http, phone.player["token"])
        race = zoe.match_offering({"roll"}, SCRAP_RACER, ["rookie"])
        phone.go(f"/match/{race['id']}")
        phone.see("No dice rolled")
        phone.tap_id("roll")
        phone.see_no("No dice rolled")
        assert zoe.read(race)["version"] > race["version"]

        kept(phone, "skwasm")
        phone.cut_off(network)
        phone.load("/")
        assert phone.page.evaluate(BUILDS) == ["wasm"]
        phone.tap("Quick game: Mille Bornes")
        phone.see(re.compile("Tap a raised card|Tap a card to discard"))


def test_a_phone_starts_the_build_that_it_has_until_it_has_the_better_one(browser, server):
    with Relay(server.url) as network, Phones(browser, network.url) as phones:
        phone = phones.open(player="Zoé", installs=True, reduced_motion="reduce")
        assert phone.page.evaluate(BUILDS) == ["js"], "where graphics are emulated"
        kept(phone, "canvaskit/chromium")

        with_a_graphics_card(phone.page.context)
        phone.cut_off(network)
        assert phone.reload().page.evaluate(BUILDS) == ["js"]

        network.up = True
        phone.page.evaluate("dispatchEvent(new Event('online'))")
        kept(phone, "skwasm")
        phone.cut_off(network)
        assert phone.reload().page.evaluate(BUILDS) == ["wasm"]
