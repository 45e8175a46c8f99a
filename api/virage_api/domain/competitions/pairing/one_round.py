"""A round's tables, from the rounds before it."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, islice
from random import Random

from virage_api.domain.competitions.pairing.past import Draw, Past, Room
from virage_api.domain.competitions.pairing.swaps import close_gaps, reduce_repeats


def draw_round(players: Sequence[int], past: Past, points: Sequence[float], random: Random) -> Draw:
    """Neighbours in `players` share a table, as far as that repeats no meeting.

    A bye or a short table goes to whoever has had the fewest, and among those to the last in `players`.
    """
    full = past.room.full
    short_sizes = _short_tables(len(players) % full, past.room)
    from_last = list(reversed(players))
    # Someone who entered late has come to play, and sits out after the others.
    in_line = sorted(from_last, key=lambda player: (past.byes[player], not past.seats[player]))
    byes = in_line[: len(players) % full - sum(short_sizes)]
    seated = [player for player in from_last if player not in byes]
    short = sorted(seated, key=past.short_tables.__getitem__)[: sum(short_sizes)]
    queue = iter([*(player for player in players if player not in (*byes, *short)), *reversed(short)])
    tables = [list(islice(queue, size)) for size in [full] * (len(players) // full) + short_sizes]
    draw = reduce_repeats(Draw(tables, byes), past, points, random)
    close_gaps(draw, past, points)
    return draw


def _short_tables(left_over: int, room: Room) -> list[int]:
    """The sizes of the fewest tables that seat the most of those whom the full ones leave over."""
    ways = (way for count in range(3) for way in combinations_with_replacement(reversed(room.sizes), count))
    return list(max((way for way in ways if sum(way) <= left_over), key=sum))
