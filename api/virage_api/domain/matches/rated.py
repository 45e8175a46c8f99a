"""Whether a match counts for ratings, and for whose."""

from enum import StrEnum

from virage_api.domain.matches.stored import FIRST_RATING_POLICY, Status, StoredMatch


class Ladder(StrEnum):
    """A game has two sets of ratings, which never meet. In the API, `rated` speaks of people's alone."""

    PEOPLE = "people"
    PROGRAMS = "programs"


class Unrated(StrEnum):
    VOID = "void"
    FRIENDLY = "friendly"
    BOTS = "bots"
    ABANDONED = "abandoned"
    NO_MOVE = "no_move"
    NUDGED_AWAY = "nudged_away"
    OUT_OF_TIME = "out_of_time"


def ladder_of(match: StoredMatch) -> Ladder | None:
    """Programs get none of people's allowances for leaving, which a script would use on every bad deal."""
    players = [seat for seat in match.seats if seat.player_id]
    if players and all(seat.automated for seat in players):
        return None if match.void or match.friendly or match.status is Status.ABANDONED else Ladder.PROGRAMS
    return None if why_unrated(match) else Ladder.PEOPLE


def why_unrated(match: StoredMatch) -> Unrated | None:
    """None if it is rated among people, or for a match that has yet to end, if nothing so far rules that out."""
    if match.void:
        return Unrated.VOID
    if match.friendly:
        return Unrated.FRIENDLY
    if any(seat.bot or seat.automated for seat in match.seats):
        return Unrated.BOTS
    if match.status is Status.ABANDONED:
        return Unrated.ABANDONED
    if match.ran_out_of_time:
        return Unrated.OUT_OF_TIME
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
