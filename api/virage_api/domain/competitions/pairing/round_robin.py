"""Every round of a round robin, planned at once: pairing one at a time can leave only repeats for the last."""

from random import Random

from virage_api.domain.competitions.pairing.one_round import draw_round
from virage_api.domain.competitions.pairing.past import Draw, Past, Room
from virage_api.domain.competitions.pairing.swaps import reduce_repeats

MOST_PLANNED_PLAYERS = 32
MOST_PLANNED_ROUNDS = 16
"""Beyond these, a plan for large tables takes seconds to make."""
_POLYNOMIALS = {4: 0b111, 8: 0b1011}
SQUARE_SIZES = (3, 5, 7, *_POLYNOMIALS)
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


def square_round(size: int, index: int) -> Draw:
    """A round for as many tables as each has seats, one of `SQUARE_SIZES`. Everyone meets once in `size + 1` rounds.

    The players stand in a square, and a round's tables are the parallel lines of one slope: an affine plane.
    """
    slope, lines = index % (size + 1), range(size)
    if slope == size:
        return Draw([[x * size + y for y in lines] for x in lines], [])
    return Draw([[x * size + _line(size, slope, x, start) for x in lines] for start in lines], [])


def _line(size: int, slope: int, x: int, start: int) -> int:
    """`slope * x + start`, in the finite field of that size."""
    if size not in _POLYNOMIALS:
        return (slope * x + start) % size
    for bit in range(slope.bit_length()):
        start ^= x * (slope >> bit & 1)
        x = min(x << 1, x << 1 ^ _POLYNOMIALS[size])
    return start


def plan(players: int, room: Room, rounds: int, random: Random) -> list[Draw]:
    """For any other field. Each round is drawn in turn, and then all are improved together."""
    past, no_points, draws = Past(players, room), [0.0] * players, []
    for _ in range(rounds):
        draws.append(draw_round(random.sample(range(players), players), past, no_points, random))
        past.add(draws[-1])

    def may_swap(draw: Draw, table: list[int], _player: int, group: list[int], _other: int) -> bool:
        """Byes and short tables have been shared out, and stay as they are."""
        return group is not draw.byes and (len(table) == room.full) == (len(group) == room.full)

    return reduce_repeats(draws, Past(players, room).meetings, may_swap, no_points, random, _SWAPS_TO_WEIGH)
