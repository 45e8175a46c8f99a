"""Fewer repeat meetings, by swapping players between the tables of a round.

Finding the very fewest is the "social golfer" problem, which has no quick solution. This is a tabu search: it takes
the best swap for someone who has a repeat, even a swap that makes things worse, and doesn't undo it straight away.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeAlias

from virage_api.domain.competitions.pairing.past import Draw

SwapRule: TypeAlias = Callable[[Draw, list[int], int, list[int], int], bool]
"""Whether, in a draw, a player of one group may change places with a player of another. The byes are a group."""

_TABU_STEPS = (2, 8)


class _Swap(NamedTuple):
    cost: int
    gap: float
    luck: float
    group: list[int]
    other: int


def reduce_repeats(
    draws: list[Draw],
    earlier: Sequence[Sequence[int]],
    may_swap: SwapRule,
    points: Sequence[float],
    random: Random,
    budget: int,
) -> list[Draw]:
    """The best form found of `draws`, in which a pair costs as many as the times that they have met before.

    `earlier` counts each pair's meetings before these rounds. Of equal swaps, it takes that of the players closest
    in `points`. It stops when there is no repeat, or when it has weighed about `budget` swaps.
    """
    search = _Search(draws, earlier, may_swap, points, random)
    best, least = search.copy(), search.cost
    for step in range(budget // len(earlier)):
        if not least:
            break
        search.step(step, least)
        if search.cost < least:
            best, least = search.copy(), search.cost
    return best


class _Search:
    def __init__(
        self,
        draws: list[Draw],
        earlier: Sequence[Sequence[int]],
        may_swap: SwapRule,
        points: Sequence[float],
        random: Random,
    ) -> None:
        self._draws = draws
        self._meetings = [list(row) for row in earlier]
        self._may_swap = may_swap
        self._points = points
        self._random = random
        self._tabu_until: dict[tuple[int, int, int], int] = {}
        self._tables = [(number, table) for number, draw in enumerate(draws) for table in draw.tables]
        self.cost = 0
        for _, table in self._tables:
            for player, other in combinations(table, 2):
                self._meet(player, other, 1)

    def copy(self) -> list[Draw]:
        return [Draw([list(table) for table in draw.tables], list(draw.byes)) for draw in self._draws]

    def step(self, step: int, least: int) -> None:
        number, table, player = self._someone_with_a_repeat()
        allowed = [
            swap
            for swap in self._swaps(self._draws[number], table, player)
            if self.cost + swap.cost < least or self._tabu_until.get((number, player, swap.other), 0) <= step
        ]
        if allowed:
            swap = min(allowed)
            self._replace(self._draws[number], table, player, swap.other)
            self._replace(self._draws[number], swap.group, swap.other, player)
            until = step + self._random.randint(*_TABU_STEPS)
            self._tabu_until[number, player, swap.other] = self._tabu_until[number, swap.other, player] = (
                until
            )

    def _someone_with_a_repeat(self) -> tuple[int, list[int], int]:
        while True:
            number, table = self._random.choice(self._tables)
            player = self._random.choice(table)
            if any(self._meetings[player][other] > 1 for other in table):
                return number, table, player

    def _swaps(self, draw: Draw, table: list[int], player: int) -> Iterator[_Swap]:
        mine, stayers = self._meetings[player], [other for other in table if other != player]
        freed = sum(map(mine.__getitem__, stayers)) - len(stayers)
        for group in (*draw.tables, draw.byes):
            if group is table:
                continue
            with_group = sum(map(mine.__getitem__, group))
            for other in group:
                if self._may_swap(draw, table, player, group, other):
                    theirs = self._meetings[other]
                    cost = sum(map(theirs.__getitem__, stayers)) - freed
                    if group is not draw.byes:
                        cost += (
                            with_group - mine[other] - (sum(map(theirs.__getitem__, group)) - len(group) + 1)
                        )
                    gap = abs(self._points[player] - self._points[other])
                    yield _Swap(cost, gap, self._random.random(), group, other)

    def _replace(self, draw: Draw, group: list[int], leaver: int, comer: int) -> None:
        if group is not draw.byes:
            for stayer in group:
                if stayer != leaver:
                    self._meet(leaver, stayer, -1)
                    self._meet(comer, stayer, 1)
        group[group.index(leaver)] = comer

    def _meet(self, player: int, other: int, change: int) -> None:
        before = self._meetings[player][other]
        self._meetings[player][other] = self._meetings[other][player] = before + change
        self.cost += before if change > 0 else 1 - before
