import pytest
from msgspec.structs import replace

from tests.api.competitions.made_up import CLASSIC, started
from tests.support.api import MILLE_BORNES, SCRAP_RACER
from virage_api.domain.competitions import changes
from virage_api.domain.competitions.standings import standings
from virage_api.domain.competitions.stored import EntrantStatus, Round, Seat, Table, TableStatus
from virage_engine.game import places_by


def league(*results, size=2, game=MILLE_BORNES, byes=""):
    """A result reads "a b=c d": a won, and b and c tied. "ab" are partners, and a capital letter forfeited."""
    tables = []
    for result in results:
        rivals = [(rank, side) for rank, tie in enumerate(result.split()) for side in tie.split("=")]
        people = [(letter, team, rank) for team, (rank, side) in enumerate(rivals) for letter in side]
        places = places_by([-99 if letter.isupper() else -rank for letter, _, rank in people])
        seats = [
            Seat(letter.lower(), team, place, letter.isupper())
            for (letter, team, _), place in zip(people, places, strict=True)
        ]
        tables.append(Table(result, tuple(seats), TableStatus.FINISHED))
    round_ = Round(1, tuple(tables), tuple(byes), opened=True)
    entrants = dict.fromkeys(round_.player_ids, EntrantStatus.ACTIVE)
    return replace(started(size, table_size=size, game=game), entrants=entrants, rounds=(round_,))


def points(competition):
    return {tally.player_id: tally.points for tally in standings(competition)}


def places(competition):
    return {tally.player_id: tally.place for tally in standings(competition)}


def test_each_rival_beaten_is_a_point_and_each_one_tied_a_half():
    assert points(league("a b=c d", size=4)) == {"a": 3, "b": 1.5, "c": 1.5, "d": 0}


def test_a_short_table_is_worth_as_much_as_a_full_one():
    assert points(league("a b c", "d e", size=4)) == {"a": 3, "b": 1.5, "c": 0, "d": 3, "e": 0}


@pytest.mark.parametrize(("size", "worth"), [(2, 1), (3, 1), (4, 2), (8, 4)])
def test_a_bye_is_a_tables_average_rounded_up_and_is_not_a_match(size, worth):
    (tally,) = standings(league(size=size, game=SCRAP_RACER, byes="a"))
    assert (tally.points, tally.played, tally.wins, tally.byes) == (worth, 0, 0, 1)


def test_partners_each_get_their_sides_points_unless_they_forfeit():
    assert points(league("aB cd ef", size=6, game=CLASSIC)) == {
        "a": 2,
        "b": 0,
        "c": 1,
        "d": 1,
        "e": 0,
        "f": 0,
    }


def test_those_who_forfeit_earn_nothing_even_from_each_other():
    assert points(league("A B c", size=3)) == {"a": 0, "b": 0, "c": 2}


def test_wins_break_a_tie_on_points():
    assert places(league("a b", "c=d", "c=e")) == {"a": 1, "c": 2, "d": 3, "e": 3, "b": 5}


def test_then_head_to_head_does_though_the_loser_had_stronger_opponents():
    ranked = places(league("a b", "b c", "c d", "c e"))
    assert (ranked["a"], ranked["b"]) == (2, 3)


def test_then_opponents_points_do():
    ranked = places(league("a c", "b d", "c e", "c f"))
    assert (ranked["a"], ranked["b"]) == (2, 3)


def test_equal_sums_of_thirds_are_a_tie():
    competition = league("v a w x", "v a w x", "v a w x", "b y", "y b", "y b", size=8, game=SCRAP_RACER)
    assert points(competition)["a"] == 2 * points(competition)["b"] == 14


def test_a_void_match_counts_for_nothing():
    tallies = standings(changes.void(league("a b"), "a b"))
    assert [(tally.place, tally.points, tally.played) for tally in tallies] == [(1, 0, 0)] * 2


def test_one_who_withdraws_keeps_their_points_and_comes_last():
    competition = changes.withdraw(league("a b"), "a")
    assert (places(competition), points(competition)) == ({"b": 1, "a": 2}, {"a": 1, "b": 0})
