"""Fewer repeat meetings, and then closer tables, by swapping players between the tables of a round.

Finding the very fewest has no quick solution at large tables. This is a tabu search: it takes the best swap for
someone who has a repeat, even a swap that makes things worse, and doesn't undo it straight away.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from virage_api.domain.competitions.pairing.past import Draw, Past

_MOST_STEPS = 1000
_MOST_SWAPS_WEIGHED = 100_000
"""A step weighs one for each player."""
_TABU_STEPS = (2, 8)
_NOISE = 1e-6


class _Swap(NamedTuple):
    """They sort by what they add to the cost, then by how far apart the two players are in points."""

    cost: int
    gap: float
    luck: float
    group: list[int]
    """The other player's table, or the byes."""
    other: int


def reduce_repeats(draw: Draw, past: Past, points: Sequence[float], random: Random) -> Draw:
    """The cheapest form of `draw` that is found."""
    cost = sum(past.costs[player][other] for table in draw.tables for player, other in combinations(table, 2))
    least, best = cost, draw.copy()
    tabu_until: dict[tuple[int, int], int] = {}
    for step in range(min(_MOST_STEPS, _MOST_SWAPS_WEIGHED // len(points))):
        if not least:
            break
        table, player = _someone_with_a_repeat(draw, past, random)
        allowed = [
            _Swap(added, abs(points[player] - points[other]), random.random(), group, other)
            for added, group, other in _swaps(draw, past, table, player)
            if cost + added < least or tabu_until.get((player, other), 0) <= step
        ]
        if swap := min(allowed, default=None):
            table[table.index(player)], swap.group[swap.group.index(swap.other)] = swap.other, player
            tabu_until[player, swap.other] = tabu_until[swap.other, player] = step + random.randint(
                *_TABU_STEPS
            )
            cost += swap.cost
        if cost < least:
            least, best = cost, draw.copy()
    return best


def close_gaps(draw: Draw, past: Past, points: Sequence[float]) -> None:
    """Swap players between full tables for as long as that brings like points together at no cost in repeats."""
    full = [table for table in draw.tables if len(table) == past.room.full]
    swapped = len(set(points)) > 1
    while swapped:
        swapped = False
        for table, other_table in combinations(full, 2):
            swapped |= _close_a_gap(table, other_table, past, points)


def _close_a_gap(table: list[int], other_table: list[int], past: Past, points: Sequence[float]) -> bool:
    """A swap brings like points together just when it takes the two tables' totals further apart."""
    lead = sum(map(points.__getitem__, table)) - sum(map(points.__getitem__, other_table))
    for (seat, player), (other_seat, other) in product(enumerate(table), enumerate(other_table)):
        if abs(lead + 2 * (points[other] - points[player])) > abs(lead) + _NOISE:
            mine, theirs = past.costs[player], past.costs[other]
            added = sum(theirs[each] - mine[each] for each in table if each != player)
            if added + sum(mine[each] - theirs[each] for each in other_table if each != other) <= 0:
                table[seat], other_table[other_seat] = other, player
                return True
    return False


def _someone_with_a_repeat(draw: Draw, past: Past, random: Random) -> tuple[list[int], int]:
    while True:
        table = random.choice(draw.tables)
        player = random.choice(table)
        if any(past.costs[player][other] for other in table):
            return table, player


def _swaps(draw: Draw, past: Past, table: list[int], player: int) -> Iterator[tuple[int, list[int], int]]:
    """What each swap would add to the cost, and with whom. None makes the byes or the short tables less fair."""

    def met(one: int, group: list[int]) -> int:
        return sum(map(past.costs[one].__getitem__, group))

    def is_short(group: list[int]) -> bool:
        return group is not draw.byes and len(group) < past.room.full

    stayers = [other for other in table if other != player]
    freed = met(player, stayers)
    for group in (*draw.tables, draw.byes):
        with_group, trades_a_short_table = met(player, group), is_short(table) != is_short(group)
        for other in () if group is table else group:
            if trades_a_short_table and past.short_tables[player] != past.short_tables[other]:
                continue
            added = met(other, stayers) - freed
            if group is not draw.byes:
                yield added + with_group - past.costs[player][other] - met(other, group), group, other
            elif past.byes[player] == past.byes[other]:
                yield added, group, other
