"""The app as it is kept on a phone: with no network, across releases, and on a home network's plain HTTP."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.browser import Phone, Phones, serving, site
from tests.support.devices import bare_device
from tests.support.relay import Relay
from virage_client.api import NewMatch
from virage_client.connection import OfflineMatches
from virage_client.connection.saves import storage_key

PROBE = Path(__file__).with_name("probe_app.py")
PROBE_TEXT = "still="
LETTERS = {"x": 0, "y": 0, "width": 390, "height": 70}
SPIES = """
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { window.played = this.buffer.duration; start.call(this); };
navigator.vibrate = ms => { window.buzzed = ms; };
"""


def release(network, url, phone):
    """Put another server behind the same address, and have the phone find its network again."""
    network.target, network.up = urlsplit(url).port, True
    phone.page.evaluate("dispatchEvent(new Event('online'))")


def until(phone, script):
    return phone.until(lambda: phone.page.evaluate(script), 60)


def expert_to_play():
    """The storage of a match whose first move is the expert's."""
    storage = bare_device().storage
    new = NewMatch("mille-bornes", 2, {"first_seat": 1}, ["expert"], bot_delay_ms=0)
    match_id = OfflineMatches(storage).create(new, ["Zoé 🦊"])
    return match_id, {storage_key(match_id): storage.get(storage_key(match_id))}


def test_it_opens_and_plays_with_no_network_and_then_picks_up_a_new_release(browser, server):
    match_id, storage = expert_to_play()
    with (
        Relay(server.url) as network,
        serving(newer := site(PROBE)) as later,
        Phones(browser, network.url) as phones,
    ):
        phone = phones.open(player="Zoé", storage=storage, installs=True, reduced_motion="reduce")
        until(phone, "!!navigator.serviceWorker.controller")
        phone.cut_off(network)

        phone.load(f"/match/{match_id}")
        phone.until(lambda: phone.stored(storage_key(match_id))["steps"], 90)
        thinker = phone.page.workers[1]
        assert thinker.evaluate("performance.getEntries().some(it => it.name.endsWith('app.zip'))")

        release(network, later, phone)
        until(phone, f"caches.keys().then(names => names.sort().join() === '{newer.app},{newer.runtime}')")
        phone.pause(1200)
        assert phone.ids("card-"), "a player at a table is left alone"
        with phone.page.expect_event("load"):
            phone.go("/")
        phone.wait_until_ready().see(PROBE_TEXT)


@pytest.fixture(scope="module")
def network():
    with serving(site(PROBE)) as url, Relay(url) as relay:
        yield relay


@pytest.fixture(scope="module")
def lan_phone(browser, network):
    with Phones(browser, network.url) as phones:
        phone = phones.open(
            lan=True, installs=True, locale="fr-CA", reduced_motion="reduce", device_scale_factor=1
        )
        assert not phone.page.evaluate("isSecureContext")
        yield phone


def from_another_tab(phone, key, text):
    tab = phone.page.context.new_page()
    tab.goto(f"{phone.url}/{site(PROBE).app}/icons/icon.svg")
    tab.evaluate("([key, text]) => localStorage.setItem('virage.' + key, JSON.stringify(text))", [key, text])
    tab.close()
    phone.see(f"heard {key}")


def test_the_devices_language_motion_and_origin_reach_the_app(lan_phone):
    lan_phone.see(f"fr still=True {lan_phone.url}")


def test_sharing_on_plain_http_copies_the_link(lan_phone):
    lan_phone.page.evaluate("addEventListener('copy', ({ target }) => window.copied = target.value)")
    lan_phone.tap("Share")
    lan_phone.see("shared: copied")
    assert lan_phone.page.evaluate("copied") == f"{lan_phone.url}/join/CODE"


def test_sound_and_vibration_reach_the_browser(lan_phone):
    lan_phone.page.evaluate(f"() => {{ {SPIES} }}")
    lan_phone.tap("Feel")
    assert until(lan_phone, "window.played") == pytest.approx(0.78, abs=0.01)
    assert lan_phone.page.evaluate("buzzed") == 50


def test_a_file_is_saved(lan_phone):
    with lan_phone.page.expect_download() as download:
        lan_phone.tap("Save")
    assert download.value.suggested_filename == "matches.csv"
    assert download.value.path().read_bytes() == "Zoé".encode()


def test_what_the_app_stores_is_kept_by_the_browser(lan_phone):
    lan_phone.tap("Store")
    assert lan_phone.until(lambda: lan_phone.stored("note")) == ["é", 1]


def drawn(phone, text):
    from_another_tab(phone, f"text{ord(text[0])}", text)
    phone.frames(3)
    phone.pause(300)
    return phone.page.screenshot(clip=LETTERS)


@pytest.fixture(scope="module")
def empty_box(lan_phone):
    """How a letter with no font is drawn."""
    box = drawn(lan_phone, "ꀀ")
    assert drawn(lan_phone, "ꀁ") == box
    return box


@pytest.mark.parametrize(("letter", "most_kb"), [("🦊", 1000), ("李", 60), ("민", 60), ("さ", 60)])
def test_a_letter_that_roboto_lacks_is_drawn_from_one_small_file(lan_phone, empty_box, letter, most_kb):
    fetched = []
    lan_phone.page.on(
        "response", lambda answer: answer.ok and "/noto" in answer.url and fetched.append(answer)
    )
    drawn(lan_phone, letter)
    lan_phone.until(lambda: fetched and lan_phone.page.screenshot(clip=LETTERS) != empty_box)
    [font] = fetched
    assert len(font.body()) < most_kb * 1000


def test_a_letter_with_no_font_is_asked_for_once(lan_phone):
    asked = []
    lan_phone.page.on("request", lambda request: "/fallback/" in request.url and asked.append(request.url))
    drawn(lan_phone, "Ꭰ")
    lan_phone.until(lambda: asked)
    lan_phone.pause(1000)
    assert len(asked) == 1


def test_a_new_release_is_picked_up_without_a_service_worker_too(lan_phone, network):
    with serving(newer := site()) as later:
        with lan_phone.page.expect_request(re.compile(newer.app)):
            network.cut()
            release(network, later, lan_phone)
        lan_phone.page.close()


def test_emoji_are_drawn_with_no_network(browser):
    with serving(site(PROBE)) as url, Relay(url) as network, Phones(browser, network.url) as phones:
        phone = phones.open(installs=True, device_scale_factor=1)
        until(phone, "!!navigator.serviceWorker.controller")
        phone.cut_off(network)

        box = drawn(phone, "ꀀ")
        drawn(phone, "🦊")
        phone.until(lambda: phone.page.screenshot(clip=LETTERS) != box)


@pytest.mark.parametrize(
    ("reachable", "words"), [(False, "Vérifie ta connexion."), (True, "dans ce navigateur.")]
)
def test_a_start_that_fails_blames_the_connection_only_if_it_is_down(browser, reachable, words):
    def let_through(route):
        request = route.request
        lost = request.url.endswith((".zip", ".wasm")) or (request.method == "HEAD" and not reachable)
        route.abort() if lost else route.continue_()

    with serving(site()) as url, browser.new_context(locale="fr-FR", service_workers="block") as context:
        context.route("**", let_through)
        phone = Phone(context.new_page(), url, None)
        phone.page.goto(url)
        phone.see(words)
        with phone.page.expect_event("load"):
            phone.tap("Réessayer")
