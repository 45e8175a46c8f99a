"""What a table's seats tell of who is there."""

from collections.abc import Sequence

from virage_client.api import Seat


def paused(seats: Sequence[Seat]) -> bool:
    """Bots don't play on with nobody there."""
    return all(seat.away or seat.resigned for seat in seats if seat.bot is None)


def awaited(seats: Sequence[Seat], earlier: Sequence[Seat]) -> dict[int, str]:
    """The names of those for whom a rematch keeps its empty seats, by seat."""
    seated = {seat.player_id for seat in seats}
    missing = [seat for seat in earlier if seat.player_id and seat.player_id not in seated]
    empty = [seat.seat for seat in seats if seat.empty]
    return {number: seat.name for number, seat in zip(empty, missing, strict=False) if seat.name}
