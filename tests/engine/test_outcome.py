from types import SimpleNamespace

import pytest

from virage_engine.game import Result, places_by
from virage_engine.outcome import outcome


def settle(standings, resigned, people, *, over=False):
    result = Result.of(standings, "finish") if over else None
    game = SimpleNamespace(result=lambda state: result, standings=lambda state: standings)
    return outcome(game, None, resigned, people)


def test_equal_scores_share_a_place_and_the_next_is_skipped():
    assert places_by([700, 300, 700, 100]) == [1, 3, 1, 4]


@pytest.mark.parametrize(("over", "result"), [(False, None), (True, Result([1], [2, 1], "finish"))])
def test_with_no_resignation_the_game_decides(over, result):
    assert settle([2, 1], [], {0, 1}, over=over) == result


def test_the_last_seat_not_to_resign_wins_though_it_was_behind():
    assert settle([1, 2], [0], {0, 1}) == Result([1], [2, 1], "resignation")


def test_the_match_goes_on_while_a_person_has_someone_to_race():
    assert settle([1, 2, 3], [0], {0, 1}) is None


def test_the_match_ends_when_only_bots_are_left_and_they_place_as_they_stand():
    assert settle([1, 3, 2, 3], [0], {0}) == Result([2], [4, 2, 1, 2], "resignation")


def test_the_first_to_resign_places_lowest():
    assert settle([1, 2, 3], [1, 0], {0, 1, 2}).places == [2, 3, 1]


def test_a_seat_that_resigned_places_last_even_if_its_bot_wins():
    assert settle([1, 2, 3], [0], {0, 1, 2}, over=True) == Result([1], [3, 1, 2], "finish")
