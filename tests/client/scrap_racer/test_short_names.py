import pytest

from virage_client.boards.scrap_racer.short_names import short_names


@pytest.mark.parametrize(
    ("ems", "names", "shown"),
    [
        (8, ("Robot expert 1", "Robot expert 2"), ("Robot expert 1", "Robot expert 2")),
        (5, ("Robot expert 1", "Robot expert 2"), ("Robot 1", "Robot 2")),
        (3, ("Robot expert 1", "Robot expert 2"), ("RE 1", "RE 2")),
        (5, ("Robot expert", "Robot novice", "Robot"), ("RE", "RN", "Robot")),
        (3.6, ("Marie-Charlotte…", "Maximilien-Emma…", "Zoé"), ("Marie", "ME", "Zoé")),
        (3.6, ("李雷", "Zoé 🚗🚗", "12345678901"), ("李雷", "Zoé", "1")),
        (1, ("---------", "Max 12"), ("-", "M 12")),
    ],
)
def test_a_name_is_as_long_as_fits_and_still_tells_the_players_apart(ems, names, shown):
    assert short_names(names, ems) == shown
