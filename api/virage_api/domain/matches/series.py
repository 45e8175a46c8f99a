"""The running score of an evening's rematches."""

from collections import Counter

from virage_api.domain.matches.stored import Series, StoredMatch
from virage_api.lib.clock import HOUR

EVENING_MS = 12 * HOUR
"""A rematch that is asked for later than this after the match before starts a new score."""
_NEW = Series(0, {})


def score_after(match: StoredMatch) -> Series:
    """With this match, if it has finished. A draw between all is played, and won by nobody."""
    before = match.series or _NEW
    if match.result is None:
        return before
    winners = match.result.winners if len(match.result.winners) < len(match.seats) else ()
    return Series(
        before.played + 1, dict(Counter(before.wins) + Counter(_key(match, seat) for seat in winners))
    )


def carried_on(match: StoredMatch, now: int) -> Series:
    """The score with which its rematch begins."""
    return score_after(match) if now - match.updated_at <= EVENING_MS else _NEW


def wins_by_seat(match: StoredMatch, series: Series) -> list[int]:
    return [
        0 if seat.empty else series.wins.get(_key(match, index), 0) for index, seat in enumerate(match.seats)
    ]


def _key(match: StoredMatch, seat: int) -> str:
    return match.seats[seat].player_id or str(seat)
