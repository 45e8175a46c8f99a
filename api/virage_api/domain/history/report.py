"""What the outbox's consumers are told of a match that has ended. It is stored as JSON: a new field needs a default."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from virage_api.domain.history.packing import Figures
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.matches.rated import Ladder, ladder_of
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
    among_programs: bool = False
    """It is rated on the programs' ladder, where `rated` is for people's."""
    rules_version: int | None = None

    @property
    def ladder(self) -> Ladder | None:
        return ladder_named(rated=self.rated, among_programs=self.among_programs)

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
        ladder = ladder_of(match)
        return cls(
            id=match.id,
            game=match.game,
            ended_at=match.ended_at or match.updated_at,
            rated=ladder is Ladder.PEOPLE,
            seats=seats,
            result=match.result,
            rating_policy=match.rating_policy,
            moves=match.moves,
            among_programs=ladder is Ladder.PROGRAMS,
            rules_version=match.rules_version,
        )


def ladder_named(*, rated: bool, among_programs: bool | None) -> Ladder | None:
    """From the two flags that a report and a row of `matches` keep."""
    if rated:
        return Ladder.PEOPLE
    return Ladder.PROGRAMS if among_programs else None


def ended_away(seat: Seat) -> bool:
    """Joining again is not coming back, for a player who never made a move."""
    return seat.away or (seat.was_away and seat.unmoved)


def outcome_of(result: Result, seat: int) -> Outcome:
    if seat not in result.winners:
        return Outcome.LOSS
    return Outcome.DRAW if len(result.winners) == len(result.places) else Outcome.WIN
