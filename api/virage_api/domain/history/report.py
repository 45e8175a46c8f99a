"""What the outbox's consumers are told of a match that has ended. It is stored as JSON: a new field needs a default."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from virage_api.domain.history.packing import Figures
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.matches.stored import StoredMatch
from virage_engine.game import Result


class SeatReport(Struct, frozen=True):
    team: int
    player_id: str | None
    bot: str | None
    picks: tuple[str, ...]
    resigned: bool
    figures: Figures


class MatchReport(Struct, frozen=True):
    id: str
    game: str
    ended_at: int
    rated: bool
    seats: list[SeatReport]
    result: Result | None
    """None if the match was abandoned."""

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
            )
            for index, seat in enumerate(match.seats)
        ]
        rated = match.result is not None and all(
            seat.player_id and not seat.automated for seat in match.seats
        )
        return cls(match.id, match.game, match.ended_at or match.updated_at, rated, seats, match.result)


def outcome_of(result: Result, seat: int) -> Outcome:
    if seat not in result.winners:
        return Outcome.LOSS
    return Outcome.DRAW if len(result.winners) == len(result.places) else Outcome.WIN
