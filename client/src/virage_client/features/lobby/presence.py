"""Who is present at a match, worked out from its seats."""

from collections.abc import Collection, Sequence

from virage_client.api import Match, Seat


def is_paused(seats: Sequence[Seat]) -> bool:
    """Whether every person is away or has resigned. The server then stops playing the bots."""
    return all(seat.away or seat.resigned for seat in seats if seat.bot is None)


def seat_to_nudge(match: Match) -> int | None:
    """The other person whom the viewer is waiting for with no deadline, if there is one."""
    if (
        match.you is None
        or match.to_act is None
        or match.to_act == match.you
        or match.turn_seconds
        or match.deadline
    ):
        return None
    awaited = match.seats[match.to_act]
    played_by_bot = awaited.bot or awaited.away or awaited.resigned
    return None if played_by_bot or match.seats[match.you].resigned else awaited.seat


def reserved_seats(
    seats: Sequence[Seat], earlier: Sequence[Seat], declined: Collection[str] = ()
) -> dict[int, str]:
    """For each empty seat of a rematch, the name of the `earlier` match's player who is expected there."""
    seated = {seat.player_id for seat in seats}
    missing = [seat for seat in earlier if seat.player_id and seat.player_id not in seated]
    empty = [seat.seat for seat in seats if seat.empty]
    return {
        number: seat.name
        for number, seat in zip(empty, missing, strict=False)
        if seat.name and seat.player_id not in declined
    }
