import pytest

from virage_client.api import Seat
from virage_client.i18n.results import places_by_side, points_text, ranked_seats, winners_text
from virage_client.i18n.texts import Texts
from virage_engine.game import Result

EN, FR = Texts("en"), Texts("fr")
NAMES = ["Zoé", "Max", "Léa", "Tom"]
ALONE = [Seat(seat) for seat in range(4)]
PAIRS = [Seat(seat, team=seat % 2) for seat in range(4)]


@pytest.mark.parametrize(
    ("seats", "places", "you", "words"),
    [
        (ALONE, [1, 2, 3, 4], 0, "You win!"),
        (ALONE, [1, 2, 3, 4], 1, "Zoé wins"),
        (ALONE, [1, 3, 1, 3], 0, "Zoé and Léa share the win"),
        (PAIRS, [1, 3, 1, 3], 2, "You win!"),
        (PAIRS, [1, 3, 1, 3], 1, "Zoé and Léa win"),
        (PAIRS, [1, 3, 1, 3], None, "Zoé and Léa win"),
        (PAIRS, [1, 1, 1, 1], 0, "Zoé, Max, Léa and Tom share the win"),
        (PAIRS, [4, 2, 1, 2], 0, "Léa wins"),  # Zoé resigned, and her partner played on.
    ],
)
def test_partners_win_together_and_rivals_share_a_win(seats, places, you, words):
    assert winners_text(Result.of(places, "any"), seats, NAMES, EN, you) == words


@pytest.mark.parametrize(
    ("seats", "places", "shown"),
    [(ALONE, [1, 3, 1, 4], [1, 3, 1, 4]), (PAIRS, [3, 1, 3, 1], [2, 1, 2, 1]), (PAIRS, [1] * 4, [1] * 4)],
)
def test_places_count_sides(seats, places, shown):
    assert places_by_side(Result.of(places, "any"), seats) == shown


def test_level_partners_are_listed_together():
    assert [seat.seat for seat in ranked_seats(Result.of([1] * 4, "any"), PAIRS)] == [0, 2, 1, 3]


def test_points_are_worded_only_where_a_game_keeps_score():
    assert [points_text(Result.of([1, 2], "any", [12, 0]), seat, FR) for seat in (0, 1)] == [
        "12 points",
        "0 point",
    ]
    assert points_text(Result.of([1, 2], "any"), 0, EN) == ""
