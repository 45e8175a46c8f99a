"""Every round of a round robin, planned at once: pairing one at a time can leave only repeats for the last."""

from random import Random

from virage_api.domain.competitions.pairing.one_round import draw_round
from virage_api.domain.competitions.pairing.past import Draw, Past, Room
from virage_api.domain.competitions.pairing.swaps import reduce_repeats

MOST_PLANNED_PLAYERS = 32
MOST_PLANNED_ROUNDS = 16
"""Beyond these, a plan for large tables takes seconds to make."""
_SWAPS_TO_WEIGH = 200_000


def circle_round(players: int, index: int) -> Draw:
    """A round at tables of two, by the circle method: one player stays put, and the others turn around them.

    With an odd number, whoever would meet the one who stays put has a bye. Seats alternate, and a second cycle
    reverses those of the first.
    """
    turning = players if players % 2 else players - 1
    cycle, turn = divmod(index, turning)
    pairs = [
        (step, [(turn + step) % turning, (turn - step) % turning]) for step in range(1, turning // 2 + 1)
    ]
    if turning < players:
        pairs.append((turn, [turn, turning]))
    tables = [pair[::-1] if (parity + cycle) % 2 else pair for parity, pair in pairs]
    return Draw(tables, [] if turning < players else [turn])


def plan(players: int, room: Room, rounds: int, random: Random) -> list[Draw]:
    """For larger tables. Each round is drawn in turn, and then all are improved together."""
    past, no_points, draws = Past(players, room), [0.0] * players, []
    for _ in range(rounds):
        draws.append(draw_round(random.sample(range(players), players), past, no_points, random))
        past.add(draws[-1])

    def may_swap(draw: Draw, table: list[int], _player: int, group: list[int], _other: int) -> bool:
        """Byes and short tables have been shared out, and stay as they are."""
        return group is not draw.byes and (len(table) == room.full) == (len(group) == room.full)

    return reduce_repeats(draws, Past(players, room).meetings, may_swap, no_points, random, _SWAPS_TO_WEIGH)
