"""Who is present at a match, worked out from its seats."""

from collections.abc import Collection, Iterable, Sequence

from virage_client.api import Event, Match, Seat
from virage_client.api.events import SeatEvent

NUDGE_SECONDS = 120


def is_paused(seats: Sequence[Seat]) -> bool:
    """Whether every person is away or has resigned. The server then stops playing the bots."""
    return all(seat.away or seat.resigned for seat in seats if seat.bot is None)


def seat_to_nudge(match: Match) -> int | None:
    """The other person whom the viewer is waiting for with no clock, if a nudge would shorten the wait."""
    if match.you is None or match.to_act is None or match.to_act == match.you or match.turn_seconds:
        return None
    # With no clock, a deadline is that of a nudge, or of an answer out of turn.
    if match.seconds_left is not None and match.seconds_left <= NUDGE_SECONDS:
        return None
    awaited = match.seats[match.to_act]
    played_by_bot = awaited.bot or awaited.away or awaited.resigned
    return None if played_by_bot or match.seats[match.you].resigned else awaited.seat


def freed_players(events: Iterable[Event]) -> set[str | None]:
    """The ids of those whose seat the host has freed."""
    return {
        event.body.player_id for event in events if isinstance(event.body, SeatEvent) and event.body.freed
    }


def reserved_seats(
    seats: Sequence[Seat],
    expected: Iterable[str],
    unwilling: Collection[str | None],
    earlier: Sequence[Seat] = (),
) -> dict[int, str]:
    """For each empty seat, the id of an `expected` player who has yet to sit down, and still may.

    In a rematch a player's seat is the one that they had among `earlier`, while that is empty.
    """
    seated = {seat.player_id for seat in seats}
    missing = [player_id for player_id in expected if player_id not in seated and player_id not in unwilling]
    kept = {
        had.seat: had.player_id
        for had in earlier
        if had.player_id and had.player_id in missing and seats[had.seat].empty
    }
    spare = (seat.seat for seat in seats if seat.empty and seat.seat not in kept)
    others = (player_id for player_id in missing if player_id not in kept.values())
    return kept | dict(zip(spare, others, strict=False))
