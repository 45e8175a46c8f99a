"""What earlier rounds mean for the next."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

_FIRST_REPEAT = 10


@dataclass(slots=True)
class Draw:
    """One round: who sits at each table, and who has a bye."""

    tables: list[list[int]]
    byes: list[int]

    def copy(self) -> "Draw":
        return Draw([list(table) for table in self.tables], list(self.byes))


@dataclass(frozen=True, slots=True)
class Room:
    """The tables that a competition may use."""

    sizes: Sequence[int]
    """The last is that of a full table, and the others are short."""
    teams: Callable[[int], Sequence[int]]
    """Each seat's team at a table of that size."""

    @property
    def full(self) -> int:
        return self.sizes[-1]


class Past:
    def __init__(self, players: int, room: Room, draws: Iterable[Draw] = ()) -> None:
        self.room = room
        self.costs = [[0] * players for _ in range(players)]
        """Of seating each pair together again. Having met at all weighs far more than how often."""
        self.partnered: Counter[tuple[int, int]] = Counter()
        self.seats: list[list[int]] = [[] for _ in range(players)]
        """The seat that each player had in each of their matches."""
        self.byes = [0] * players
        self.short_tables = [0] * players
        for draw in draws:
            self.add(draw)

    def add(self, draw: Draw) -> None:
        for player in draw.byes:
            self.byes[player] += 1
        for table in draw.tables:
            teams = self.room.teams(len(table))
            for seat, player in enumerate(table):
                self.seats[player].append(seat)
                self.short_tables[player] += len(table) < self.room.full
            for (seat, player), (other_seat, other) in permutations(enumerate(table), 2):
                self.costs[player][other] += 1 if self.costs[player][other] else _FIRST_REPEAT
                if teams[seat] == teams[other_seat]:
                    self.partnered[player, other] += 1
