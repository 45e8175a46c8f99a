"""How much of a whole match's change each seat's rating takes, so that arranged wins are worth little."""

from collections import Counter
from statistics import fmean
from typing import TypeAlias

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.browse import team_of
from virage_api.domain.history.report import MatchReport, SeatReport
from virage_api.domain.history.tables import seats
from virage_api.lib.clock import DAY
from virage_engine.outcome import RESIGNATION

Pair: TypeAlias = tuple[str, str]
"""A player and an opponent."""

REPEAT_MS = DAY
_WHOLE_MATCH_MOVES = 20
"""For each seat. A match that resignations end sooner is worth that much less to those who stayed."""
_PROGRAMS_MEETINGS_TO_HALVE = 20
"""Among people it is one. But programs play many matches in a row, and only many tell two of them apart."""

_theirs = seats.alias()
_MEETINGS = (
    select(seats.c.player_id, _theirs.c.player_id, func.count())
    .join(_theirs, _theirs.c.match_id == seats.c.match_id)
    .where(seats.c.player_id.in_(bindparam("players", expanding=True)), seats.c.game == bindparam("in_game"))
    .where(seats.c.rated_at > bindparam("since"), seats.c.automated == bindparam("programs"))
    .where(team_of(_theirs) != team_of(seats))
    .group_by(seats.c.player_id, _theirs.c.player_id)
)


def opposed_pairs(report: MatchReport) -> list[Pair]:
    return [
        (seat.player_id, other.player_id)
        for seat in report.seats
        for other in report.seats
        if seat.player_id and other.player_id and other.team != seat.team
    ]


async def recent_meetings(connection: AsyncConnection, report: MatchReport) -> Counter[Pair]:
    """How many matches on its ladder its players have had against each other in the day before."""
    players = sorted({player for player, _ in opposed_pairs(report)})
    if not players:
        return Counter()
    recent = {"players": players, "in_game": report.game, "since": report.ended_at - REPEAT_MS}
    rows = await connection.execute(_MEETINGS, recent | {"programs": report.among_programs})
    return Counter({(player, opponent): count for player, opponent, count in rows})


def weights(report: MatchReport, met: Counter[Pair]) -> list[float]:
    """By seat. Repeats against a player count less. Those against a bot don't: nobody can arrange its loss."""
    to_halve = _PROGRAMS_MEETINGS_TO_HALVE if report.among_programs else 1

    def worth(seat: SeatReport, other: SeatReport) -> float:
        meetings = met[seat.player_id, other.player_id] if seat.player_id and other.player_id else 0
        return 0.5 ** (meetings // to_halve)

    length = 1.0
    if report.result and report.result.reason == RESIGNATION:
        length = min(1, report.moves / (_WHOLE_MATCH_MOVES * len(report.seats)))
    return [
        fmean(worth(seat, other) for other in report.seats if other.team != seat.team)
        * (1 if seat.resigned or seat.away else length)
        for seat in report.seats
    ]
