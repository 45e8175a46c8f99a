"""What the outbox's consumers are told of a match that has ended. It is stored as JSON: a new field needs a default."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from virage_api.domain.history.packing import Figures
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.matches.rated import why_unrated
from virage_api.domain.matches.stored import FIRST_RATING_POLICY, Seat, StoredMatch
from virage_engine.game import Result


class SeatReport(Struct, frozen=True):
    team: int
    player_id: str | None
    bot: str | None
    picks: tuple[str, ...]
    resigned: bool
    figures: Figures
    away: bool = False


class MatchReport(Struct, frozen=True):
    id: str
    game: str
    ended_at: int
    rated: bool
    seats: list[SeatReport]
    result: Result | None
    """None if the match was abandoned."""
    rating_policy: int = FIRST_RATING_POLICY
    moves: int = 0

    @classmethod
    def of(cls, match: StoredMatch, figures: Sequence[Figures]) -> Self:
        """`figures` is empty for a match that never started."""
        seats = [
            SeatReport(
                team=match.team_of(index),
                player_id=seat.player_id,
                bot=seat.bot,
                picks=seat.picks,
                resigned=match.has_resigned(index),
                figures=figures[index] if figures else {},
                away=ended_away(seat),
            )
            for index, seat in enumerate(match.seats)
        ]
        ended_at, rated = match.ended_at or match.updated_at, why_unrated(match) is None
        return cls(
            match.id, match.game, ended_at, rated, seats, match.result, match.rating_policy, match.moves
        )


def ended_away(seat: Seat) -> bool:
    """Joining again is not coming back, for a player who never made a move."""
    return seat.away or (seat.was_away and seat.unmoved)


def outcome_of(result: Result, seat: int) -> Outcome:
    if seat not in result.winners:
        return Outcome.LOSS
    return Outcome.DRAW if len(result.winners) == len(result.places) else Outcome.WIN
