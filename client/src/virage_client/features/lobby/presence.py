"""Who is present at a match, worked out from its seats."""

from collections.abc import Sequence

from virage_client.api import Seat


def is_paused(seats: Sequence[Seat]) -> bool:
    """Whether every person is away or has resigned. The server then stops playing the bots."""
    return all(seat.away or seat.resigned for seat in seats if seat.bot is None)


def reserved_seats(seats: Sequence[Seat], earlier: Sequence[Seat]) -> dict[int, str]:
    """For each empty seat of a rematch, the name of the `earlier` match's player who is expected there."""
    seated = {seat.player_id for seat in seats}
    missing = [seat for seat in earlier if seat.player_id and seat.player_id not in seated]
    empty = [seat.seat for seat in seats if seat.empty]
    return {number: seat.name for number, seat in zip(empty, missing, strict=False) if seat.name}
