from types import SimpleNamespace

import pytest

from tests.support.devices import bare_device
from virage_client.api import MatchSummary, Seat, Status
from virage_client.device import Identity
from virage_client.device.known_matches import KnownMatches
from virage_client.features.account.offers import DAY, KEY, Offers

NOW = 1_800_000_000
MOMENTS = ("home", "waiting", "result")
FRIEND, BOT = Seat(1, "Léo", "leo"), Seat(1, bot="standard")


def zoes_device(against=FRIEND, permission="default", disk=None):
    device = bare_device("http://127.0.0.1", disk)
    device.host.notifier = permission and SimpleNamespace(permission=permission)
    device.identity = Identity("zoe", "Zoé", "secret")
    match = MatchSummary(
        id="m",
        game="mille-bornes",
        status=Status.PLAYING,
        version=1,
        visibility="unlisted",
        seats=[Seat(0, "Zoé", "zoe"), against],
        you=0,
        to_act=1,
        deadline=None,
        turn_seconds=None,
        created_at="",
        updated_at="",
    )
    KnownMatches(device.storage, "zoe").write([match], 0)
    return device


def offered(device, now=NOW):
    return [Offers(device).choose(moment, now) for moment in MOMENTS]


def test_each_moment_has_its_offer():
    assert offered(zoes_device()) == ["notify", "notify", "save"]


def test_home_offers_nothing_to_someone_who_plays_only_bots():
    assert Offers(zoes_device(against=BOT)).choose("home", NOW) is None


def test_a_device_with_no_player_is_offered_nothing():
    assert offered(bare_device("http://127.0.0.1")) == [None, None, None]


@pytest.mark.parametrize("permission", ["denied", None])
def test_notifications_are_not_offered_where_they_cannot_be_had(permission):
    assert offered(zoes_device(permission=permission)) == ["save", None, "save"]


def test_an_iphones_browser_is_offered_the_home_screen():
    device = zoes_device(permission=None)
    device.host.installs_apart = True
    assert offered(device) == ["install", "install", "save"]


def test_saving_is_offered_again_only_to_another_player():
    device = zoes_device()
    Offers(device).note_saved()
    assert Offers(device).choose("result", NOW) is None
    device.identity = Identity("lea", "Léa", "secret")
    assert Offers(device).choose("result", NOW) == "save"


def test_not_now_silences_all_for_a_day_that_offer_for_a_week_and_then_for_good():
    device = zoes_device()
    Offers(device).dismiss("notify", NOW)
    assert offered(device, NOW + DAY - 1) == [None, None, None]
    assert offered(device, NOW + 7 * DAY - 1) == ["save", None, "save"]
    assert offered(device, NOW + 7 * DAY) == ["notify", "notify", "save"]
    Offers(device).dismiss("notify", NOW + 7 * DAY)
    assert offered(device, NOW + 999 * DAY) == ["save", None, "save"]


def test_notifications_that_were_switched_off_are_not_offered():
    device = zoes_device()
    Offers(device).stop_offering("notify")
    assert offered(device) == ["save", None, "save"]


@pytest.mark.parametrize("text", ["{", "7", '{"dismissals": {"save": "yes"}}'])
def test_a_damaged_record_is_no_record(text):
    assert offered(zoes_device(disk={KEY: text})) == ["notify", "notify", "save"]
