import pytest

from virage_client.boards.scrap_racer.short_names import short_names


@pytest.mark.parametrize(
    ("ems", "names", "shown"),
    [
        (8, ("Zigbot expert", "Klaxbot novice"), ("Zigbot expert", "Klaxbot novice")),
        (3.7, ("Zigbot expert", "Klaxbot novice"), ("Zigbot", "Klaxbot")),
        (5, ("Ana Lopez", "Ana Martin", "Ana"), ("AL", "AM", "Ana")),
        (6, ("Ana Lopez\u00a0#K7QF", "Ana Lopez\u00a0#2M9X"), ("Ana #K7QF", "Ana #2M9X")),
        (3.6, ("Ana\u00a0#K7QF", "Ana\u00a0#2M9X"), ("#K7QF", "#2M9X")),
        (3.6, ("Marie-Charlotte…", "Maximilien-Emma…", "Zoé"), ("Marie", "ME", "Zoé")),
        (3.6, ("李雷", "Zoé 🚗🚗", "12345678901"), ("李雷", "Zoé", "1")),
        (1, ("---------", "Max 12"), ("-", "M 12")),
    ],
)
def test_a_name_is_as_long_as_fits_and_still_tells_the_players_apart(ems, names, shown):
    assert short_names(names, ems) == shown
