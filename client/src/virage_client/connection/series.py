"""The running score of a match and its rematches, counted as the server counts it."""

from virage_client.api import Series
from virage_engine.game import Result

EVENING_SECONDS = 12 * 3_600
"""After so long with no move, a rematch starts a new score."""


def score_after(before: Series | None, result: Result | None, seats: int) -> Series:
    """A draw between all is played, and won by nobody."""
    before = before or Series(0, [0] * seats)
    if result is None:
        return before
    winners = result.winners if len(result.winners) < seats else ()
    return Series(before.played + 1, [wins + (seat in winners) for seat, wins in enumerate(before.wins)])
