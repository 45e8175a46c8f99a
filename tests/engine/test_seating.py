from types import SimpleNamespace

import pytest

from virage_engine.game import SetupError
from virage_engine.seating import check_seat_count, describe_counts, sides_of


@pytest.mark.parametrize(
    ("counts", "text"),
    [
        ((2,), "2"),
        ((2, 3), "2 or 3"),
        ((2, 4), "2 or 4"),
        ((2, 3, 4), "2 to 4"),
        ((2, 3, 4, 6), "2, 3, 4 or 6"),
    ],
)
def test_table_sizes_read_as_a_range_only_where_they_have_no_gap(counts, text):
    assert describe_counts(counts) == text


def test_a_size_in_a_gap_is_refused_with_the_choices():
    with pytest.raises(SetupError, match="seats: expected 2, 3, 4 or 6, got 5"):
        check_seat_count(SimpleNamespace(seat_counts=(2, 3, 4, 6), seat_counts_reason=""), 5)


def test_a_side_is_the_seats_of_one_team():
    assert sides_of(SimpleNamespace(teams=lambda seats: [0, 1, 1, 0, 2]), 5) == [[0, 3], [1, 2], [4]]
