from types import SimpleNamespace

import pytest

from virage_engine.game import Result, places_by
from virage_engine.outcome import outcome


def settle(standings, resigned, people, *, over=False):
    result = Result.of(standings, "finish") if over else None
    game = SimpleNamespace(result=lambda state: result, standings=lambda state: standings)
    return outcome(game, None, resigned, people)


def settle_pairs(standings, resigned, people, *, over=False):
    """Partners sit opposite each other, and a side scores 10 less for each place down."""
    scores = [100 - 10 * place for place in standings]
    game = SimpleNamespace(
        result=lambda state: Result.of(standings, "finish", scores) if over else None,
        standings=lambda state: standings,
        scores=lambda state: scores,
        teams=lambda seats: [seat % (seats // 2) for seat in range(seats)],
    )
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


def test_a_side_plays_on_while_one_of_its_people_is_left():
    assert settle_pairs([1, 3, 1, 3], [0], {0, 1, 2, 3}) is None
    assert settle_pairs([1, 3, 1, 3], [0, 1], {0, 1, 2, 3}) is None
    assert settle_pairs([1, 3, 1, 3], [0], {0, 2}) is None


def test_a_partner_who_played_on_wins_without_the_one_who_resigned():
    result = settle_pairs([1, 3, 1, 3], [0], {0, 1, 2, 3}, over=True)
    assert result == Result([2], [4, 2, 1, 2], "finish", [90, 70, 90, 70])


def test_a_side_whose_people_have_all_resigned_shares_last_place_and_keeps_its_score():
    result = settle_pairs([1, 3, 1, 3], [0, 2], {0, 1, 2, 3})
    assert result == Result([1, 3], [3, 1, 3, 1], "resignation", [90, 70, 90, 70])


@pytest.mark.parametrize("people", [{0}, {0, 1}])
def test_a_bot_places_last_with_its_partner_who_resigned(people):
    assert settle_pairs([1, 3, 1, 3], [0], people).places == [3, 1, 3, 1]


def test_two_of_three_sides_play_on_and_the_one_that_gave_up_places_last():
    standings = [1, 3, 5, 1, 3, 5]
    assert settle_pairs(standings, [0], {0, 1}) is None
    assert settle_pairs(standings, [0], {0, 1}, over=True).places == [5, 1, 3, 5, 1, 3]


def test_the_first_side_to_give_up_places_lowest():
    assert settle_pairs([1, 3, 5, 1, 3, 5], [0, 1, 4, 3], range(6)).places == [3, 5, 1, 3, 5, 1]
