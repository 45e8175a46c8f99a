"""The legibility walk, for what shows only where there are passkeys, on an iPhone, or once a player is saved."""

import pytest

from tests.client.account.phone_parts import AS_AN_IPHONE_TAB, Authenticator, api_of
from tests.client.legibility.matches import NAMES
from tests.client.legibility.reader import watch_text
from tests.client.legibility.stop import Stop
from tests.client.legibility.test_walk import unreadable
from tests.client.legibility.walker import DISPLAYS, TEXTS, UPRIGHT, Walker
from tests.support.api import ok
from tests.support.browser import Phones


def as_an_iphone(context):
    watch_text(context)
    context.add_init_script(AS_AN_IPHONE_TAB)


@pytest.fixture
def walker(browser, server):
    with Phones(browser, f"http://localhost:{server.port}", as_an_iphone) as phones:
        yield Walker(
            phones.open(player=NAMES[0], size=UPRIGHT, device_scale_factor=1, reduced_motion="reduce")
        )


def look(walker, stop):
    """At each size, in each theme."""
    for display in (display for display in DISPLAYS if display.device != display.theme):
        walker.show(stop, display)
        assert [str(text) for text in unreadable(walker.phone, None, scroll=True)] == [], (stop, display)


def test_what_is_offered_to_a_player_who_is_not_saved_can_be_read(walker):
    for stop in (
        Stop("/", "passkey.sign_in", named=False),
        Stop("/transfer", "passkey.sign_in"),
        Stop("/settings", "notify.needs_installing"),
        Stop("/match/{waiting}", "offer.install"),
        Stop("/match/{rematch_asked}", "passkey.save"),
        Stop("/transfer/ABCDEFGH", "#secret", ("transfer.take", "recovery.make")),
    ):
        walker.reach(stop)
        look(walker, stop)


def test_a_saved_players_ways_in_can_be_read(walker):
    phone, player = walker.phone, api_of(walker.phone)
    Authenticator(phone)
    ok(player.post("/players/me/recovery"), 201)
    ok(player.post("/players/me/tokens", label=NAMES[1]), 201)
    walker.reach(Stop("/devices", "passkey.saved", ("passkey.save",)))
    phone.see_no(TEXTS["passkey.saved"])  # The message covers what is under it.
    for stop in (
        Stop("/devices", "passkey.add"),
        Stop("/devices", "passkey.remove.title", ("passkey.remove.named",)),
        Stop("/devices", "devices.remove.title", (f"={NAMES[1]}",)),
        Stop("/devices", "recovery.replaces", ("recovery.replace",)),
        Stop("/devices", "leave.kept", ("=Cet appareil",)),
    ):
        walker.reach(stop)
        look(walker, stop)

    walker.reach(stop := Stop("/devices", "program.create", ("program.new",)))
    phone.fill(TEXTS["program.name"], NAMES[2])
    phone.tap(TEXTS["program.create"])
    phone.see_id("secret")
    look(walker, stop)
