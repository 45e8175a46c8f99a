from datetime import UTC, datetime, timedelta

import pytest

from virage_client.api.access import Passkey
from virage_client.api.models import Token
from virage_client.features.account.way_wording import days_ago, way_name
from virage_client.features.account.ways_in import WaysIn
from virage_client.i18n.texts import Texts

THEN = "2026-05-01T12:00:00Z"
HERE = Token("here", None, THEN, current=True)
TABLET = Token("tablet", None, THEN, browser="Safari", system="iOS", last_seen_at=THEN)
PROGRAM = Token("program", "Chat bot", THEN, scope="play")
PASSKEY = Passkey("key", None, None, THEN, None)


def test_this_device_comes_first_and_programs_apart():
    ways = WaysIn([TABLET, PROGRAM, HERE], [], None)
    assert (ways.devices, ways.programs) == ([HERE, TABLET], [PROGRAM])


def test_a_programs_token_is_no_way_back():
    ways = WaysIn([HERE, PROGRAM], [], None)
    assert (ways.ways_back, ways.is_last_way_back(PROGRAM)) == ([], False)


@pytest.mark.parametrize(
    ("tokens", "code_made_at", "last"),
    [([HERE], None, True), ([HERE, TABLET], None, False), ([HERE], THEN, False)],
)
def test_a_passkey_is_the_last_way_back_only_if_there_is_no_other(tokens, code_made_at, last):
    assert WaysIn(tokens, [PASSKEY], code_made_at).is_last_way_back(PASSKEY) is last


def test_a_way_is_named_by_its_label_or_else_by_its_browser():
    names = [way_name(way, Texts("en")) for way in (PROGRAM, TABLET, HERE, PASSKEY)]
    assert names == ["Chat bot", "Safari on iOS", "Unknown device", "Passkey"]


def test_days_are_counted_from_today_even_if_the_devices_clock_is_behind():
    noon = datetime.now(UTC).astimezone().replace(hour=12)
    moments = [(noon - timedelta(days)).isoformat() for days in (-1, 0, 1, 9)]
    assert [days_ago(moment, Texts("en")) for moment in moments] == [
        "today",
        "today",
        "yesterday",
        "9 days ago",
    ]
