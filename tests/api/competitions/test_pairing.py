from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given, settings, strategies as st

from tests.api.competitions.made_up import CLASSIC, meetings, played, started
from tests.support.api import MILLE_BORNES, SCRAP_RACER
from virage_api.domain.competitions import changes
from virage_api.domain.competitions.standings import standings
from virage_engine.registry import all_games

TABLES = [(game.id, size) for game in all_games() for size in game.seat_counts]


def assert_fair(competition):
    everyone, byes, short = competition.active, Counter(), Counter()
    for round_ in competition.rounds:
        assert sorted(round_.player_ids) == everyone
        sizes = [len(table.seats) for table in round_.tables]
        assert set(sizes) <= set(competition.table_sizes)
        assert sizes.count(competition.table_size) == len(everyone) // competition.table_size
        assert len(round_.byes) == (len(everyone) % competition.table_size == 1)
        byes.update(round_.byes)
        for table in round_.tables:
            short.update(table.player_ids if len(table.seats) < competition.table_size else ())
        for turns in (byes, short):
            assert max(turns[player] for player in everyone) - min(turns[player] for player in everyone) <= 1


def seat_counts(competition):
    had = Counter(
        (player, seat)
        for round_ in competition.rounds
        for table in round_.tables
        for seat, player in enumerate(table.player_ids)
    )
    return [[had[player, seat] for seat in range(competition.table_size)] for player in competition.active]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.integers(2, 200),
    st.sampled_from(TABLES),
    st.sampled_from(["swiss", "round_robin"]),
    st.integers(0, 99),
)
@example(2, (SCRAP_RACER, 8), "round_robin", 0)
@example(11, (CLASSIC, 6), "swiss", 0)
@example(200, (SCRAP_RACER, 8), "swiss", 0)
def test_all_are_placed_once_a_round_and_nobody_has_a_second_bye_or_short_table_early(
    entrants, table, form, seed
):
    game, size = table
    competition = played(started(entrants, form, size, game, rounds=4, seed=seed))
    assert len(competition.rounds) == 4
    assert_fair(competition)
    if entrants >= 2 * size * size + 4:
        assert set(meetings(competition.rounds).values()) == {1}


@pytest.mark.parametrize("entrants", [*range(2, 14), 39, 40, 200])
def test_at_tables_of_two_a_round_robin_has_each_pair_meet_once_and_shares_the_first_seat(entrants):
    competition = played(started(entrants, "round_robin"))
    assert meetings(competition.rounds) == Counter(combinations(competition.active, 2))
    assert len(competition.rounds) == entrants - 1 + entrants % 2
    assert all(abs(first - second) <= 1 for first, second in seat_counts(competition))
    assert_fair(competition)


@pytest.mark.parametrize("entrants", [5, 6])
def test_twice_the_rounds_give_return_matches_with_the_seats_reversed(entrants):
    competition = played(started(entrants, "round_robin", rounds=10))
    orders = [tuple(table.player_ids) for round_ in competition.rounds for table in round_.tables]
    assert len(set(orders)) == len(orders) == entrants * (entrants - 1)


@pytest.mark.parametrize("size", [3, 4, 5, 7, 8])
def test_with_as_many_tables_as_seats_a_round_robin_has_each_pair_meet_once(size):
    competition = played(started(size * size, "round_robin", size, SCRAP_RACER))
    assert meetings(competition.rounds) == Counter(combinations(competition.active, 2))


def splits(players, size):
    if not players:
        yield []
    for others in combinations(players[1:], size - 1) if players else ():
        rest = [player for player in players[1:] if player not in others]
        yield from ([(players[0], *others), *tables] for tables in splits(rest, size))


@pytest.mark.parametrize(("entrants", "size"), [(4, 2), (6, 2), (8, 2), (10, 2), (6, 3), (9, 3), (8, 4)])
def test_no_other_draw_of_a_swiss_round_has_fewer_repeats(entrants, size):
    competition = played(started(entrants, "swiss", size, rounds=entrants + 1))
    for index, round_ in enumerate(competition.rounds):
        before = meetings(competition.rounds[:index])
        costs = [
            sum(pair in before for table in tables for pair in combinations(sorted(table), 2))
            for tables in ([table.player_ids for table in round_.tables], *splits(competition.active, size))
        ]
        assert costs[0] == min(costs)


@pytest.mark.parametrize("entrants", [3, 5, 12, 40, 41, 199, 200])
def test_a_swiss_of_the_usual_length_has_no_repeat(entrants):
    competition = played(started(entrants))
    assert 2 ** len(competition.rounds) >= entrants
    assert set(meetings(competition.rounds).values()) == {1}


@pytest.mark.parametrize(
    ("entrants", "size"), [(5, 3), (6, 3), (8, 4), (10, 3), (12, 4), (13, 4), (20, 8), (40, 4)]
)
def test_a_round_robin_at_any_other_table_goes_on_until_all_have_met(entrants, size):
    competition = played(started(entrants, "round_robin", size, SCRAP_RACER))
    assert set(meetings(competition.rounds)) == set(combinations(competition.active, 2))
    assert len(meetings(competition.rounds[:-1])) < len(meetings(competition.rounds))
    assert (competition.total_rounds, competition.ended_early) == (len(competition.rounds), False)
    assert_fair(competition)


@pytest.mark.parametrize("seed", range(10))
def test_no_swap_between_two_of_a_swisss_tables_brings_points_closer_without_a_repeat(seed):
    before = played(started(40, seed=seed), rounds=5)
    points, met = {tally.player_id: tally.points for tally in standings(before)}, meetings(before.rounds)
    tables = [table.player_ids for table in changes.go_on(before, 0).rounds[-1].tables]

    def spread(pairs):
        return sum((points[one] - points[other]) ** 2 for one, other in pairs)

    for (a, b), (c, d) in combinations(tables, 2):
        for others in ([(a, c), (b, d)], [(a, d), (b, c)]):
            assert any(met[tuple(sorted(pair))] for pair in others) or spread(others) >= spread(
                [(a, b), (c, d)]
            )


def test_a_swiss_pairs_those_with_equal_points_and_gives_the_bye_to_the_last():
    before = played(started(33), rounds=3)
    points = {tally.player_id: tally.points for tally in standings(before)}
    fourth = changes.go_on(before, 0).rounds[-1]
    gaps = [abs(points[table.player_ids[0]] - points[table.player_ids[1]]) for table in fourth.tables]
    assert max(gaps) <= 1
    assert sum(gaps) <= 3
    assert points[fourth.byes[0]] == min(points.values())


@pytest.mark.parametrize("size", [3, 4, 8])
def test_those_who_always_share_a_table_take_each_seat_in_turn(size):
    competition = played(started(size, "round_robin", size, SCRAP_RACER, rounds=size))
    assert seat_counts(competition) == [[1] * size] * size


@pytest.mark.parametrize(("form", "size"), [("swiss", 2), ("swiss", 4), ("round_robin", 4)])
def test_seats_rotate_in_a_club_of_forty(form, size):
    competition = played(started(40, form, size, MILLE_BORNES, rounds=8))
    spreads = [max(had) - min(had) for had in seat_counts(competition)]
    assert max(spreads) <= 4
    assert sum(spreads) / 40 < 1.5


def test_partners_rotate():
    competition = played(started(4, "round_robin", 4, CLASSIC, rounds=3))
    pairs = {frozenset(each.tables[0].player_ids[side::2]) for each in competition.rounds for side in (0, 1)}
    assert len(pairs) == 6


def test_a_short_table_is_one_that_the_options_allow():
    competition = played(started(6, "swiss", 4, options='{"first_seat": 2}'), rounds=1)
    assert (
        [len(table.seats) for table in competition.rounds[0].tables],
        len(competition.rounds[0].byes),
    ) == ([4], 2)


def test_after_a_withdrawal_from_a_round_robin_the_others_still_meet_once():
    competition = played(changes.withdraw(played(started(8, "round_robin"), rounds=2), "p3"))
    met = meetings(competition.rounds)
    assert {met[pair] for pair in combinations(competition.active, 2)} == {1}
    assert all("p3" not in round_.player_ids for round_ in competition.rounds[2:])
    assert max(tally.byes for tally in standings(competition)) == 1


def test_after_a_withdrawal_from_larger_tables_the_rest_are_seated_anew():
    competition = played(changes.withdraw(played(started(12, "round_robin", 4, rounds=4), rounds=1), "p3"))
    assert [sorted(len(table.seats) for table in each.tables) for each in competition.rounds[1:]] == [
        [3, 4, 4]
    ] * 3


def test_a_late_entrant_plays_from_the_next_round_rather_than_sitting_it_out():
    competition = played(changes.join(played(started(8), rounds=1), "late", "code", 0), rounds=1)
    assert "late" in competition.rounds[1].player_ids
    assert len(competition.rounds[1].byes) == 1
    assert competition.rounds[1].byes != ("late",)
    assert competition.total_rounds == 4
