"""Round robins in which every pair meets exactly once. Pairing a round at a time would leave repeats for the last."""

from virage_api.domain.competitions.pairing.past import Draw

_POLYNOMIALS = {4: 0b111, 8: 0b1011}
SQUARE_SIZES = (3, 5, 7, *_POLYNOMIALS)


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
