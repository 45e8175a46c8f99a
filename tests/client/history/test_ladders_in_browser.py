"""The ladder for programs, a void match and another player's export, in Chromium."""

from tests.client.history.programs import program_with_a_void_match
from tests.client.history.test_journey import saved
from tests.support.api import MILLE_BORNES


def test_the_app_shows_them(phone, server):
    played = program_with_a_void_match(server)
    phone.go(f"/leaderboards/{MILLE_BORNES}")
    phone.tap("Programs")
    phone.see("Expert bot, 1722, Fixed mark")
    phone.tap_id(f"leader-{played.program}")
    phone.see("Rating among programs")
    phone.see("Standard bot, 1648")
    phone.tap("Matches")
    phone.see_id(f"past-{played.void}")
    phone.see(", Void")
    phone.tap("Export these matches")
    rows = saved(phone, "Spreadsheet (CSV)").splitlines()
    assert {row.split(",")[0] for row in rows[1:]} == {played.void, played.counted}
    phone.tap_id(f"past-{played.void}")
    phone.tap("Result and proof of fair play")
    phone.see("This match is void.")
