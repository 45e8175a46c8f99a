"""How much of a whole match's change each seat's rating takes, so that arranged wins are worth little."""

from collections import Counter
from statistics import fmean

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.browse import team_of
from virage_api.domain.history.report import MatchReport
from virage_api.domain.history.tables import seats
from virage_api.lib.clock import DAY
from virage_engine.outcome import RESIGNATION

_WHOLE_MATCH_MOVES = 20
"""For each seat. A match that resignations end sooner is worth that much less to those who stayed."""

_theirs = seats.alias()
_MEETINGS = (
    select(seats.c.player_id, _theirs.c.player_id)
    .join(_theirs, _theirs.c.match_id == seats.c.match_id)
    .where(seats.c.player_id.in_(bindparam("players", expanding=True)), seats.c.game == bindparam("in_game"))
    .where(seats.c.rated_at > bindparam("since"), team_of(_theirs) != team_of(seats))
)


async def weights(connection: AsyncConnection, report: MatchReport) -> list[float]:
    """By seat. An opponent counts half as much for each rated match against them in the day before."""
    players = [seat.player_id for seat in report.seats]
    recent = {"players": players, "in_game": report.game, "since": report.ended_at - DAY}
    met = Counter(map(tuple, await connection.execute(_MEETINGS, recent)))
    length = 1.0
    if report.result and report.result.reason == RESIGNATION:
        length = min(1, report.moves / (_WHOLE_MATCH_MOVES * len(players)))
    return [
        fmean(
            0.5 ** met[seat.player_id, other.player_id] for other in report.seats if other.team != seat.team
        )
        * (1 if seat.resigned or seat.away else length)
        for seat in report.seats
    ]
