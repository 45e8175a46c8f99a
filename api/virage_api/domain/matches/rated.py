"""Whether a match counts for ratings."""

from enum import StrEnum

from virage_api.domain.matches.stored import FIRST_RATING_POLICY, Status, StoredMatch


class Unrated(StrEnum):
    FRIENDLY = "friendly"
    BOTS = "bots"
    ABANDONED = "abandoned"
    NO_MOVE = "no_move"
    NUDGED_AWAY = "nudged_away"


def why_unrated(match: StoredMatch) -> Unrated | None:
    """None if it is rated, or for a match that has yet to end, if nothing so far rules that out."""
    if match.friendly:
        return Unrated.FRIENDLY
    if any(seat.bot or seat.automated for seat in match.seats):
        return Unrated.BOTS
    if match.status is Status.ABANDONED:
        return Unrated.ABANDONED
    if match.ended and match.rating_policy == FIRST_RATING_POLICY:
        return None
    for index, seat in enumerate(match.seats):
        resigned = match.has_resigned(index)
        if seat.nudged and seat.away and not resigned:
            return Unrated.NUDGED_AWAY
        if seat.unmoved and not seat.was_away and (resigned or match.ended):
            return Unrated.NO_MOVE
    # A match that started under release 1 doesn't say which seats have moved.
    return Unrated.NO_MOVE if match.ended and match.moves < len(match.seats) else None
