"""Leaderboards, and each player's rating over time."""

from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import asdict
from sqlalchemy import select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.lookalikes import lookalike_of, tag_of
from virage_api.domain.accounts.tables import players
from virage_api.domain.history.browse import visible_to
from virage_api.domain.history.tables import matches, seats
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.ratings.careers import column_name, skill_of
from virage_api.domain.ratings.marks import marks
from virage_api.domain.ratings.schemas import Leader, Leaderboard, Mark, RatingChart, RatingPoint
from virage_api.domain.ratings.statistics import rating_of
from virage_api.domain.ratings.tables import careers
from virage_api.lib.clock import to_time
from virage_api.lib.codes import Id
from virage_api.lib.paging import TimeAndId, read_cursor, write_cursor

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31)]
_LastLeader: TypeAlias = tuple[float, Id, _Count, _Count]
"""Their rating, id and rank, and how many have been listed."""


async def leaderboard(
    connection: AsyncConnection, game: str, ladder: Ladder, cursor: str | None, limit: int
) -> Leaderboard:
    """A player is listed on the ladder of what they say that they are today."""
    programs, points = ladder is Ladder.PROGRAMS, careers.c[column_name("rating", ladder)]
    best = (
        select(*(column for column in careers.c if column is not careers.c.totals), players.c.name)
        .add_columns(points.label("points"))
        .join(players, players.c.id == careers.c.player_id)
        .where(careers.c.game == game, points.is_not(None))
        .where(players.c.deleted_at.is_(None), players.c.automated == programs)
        .order_by(points.desc(), careers.c.player_id.desc())
        .limit(limit + 1)
    )
    rating, player_id, rank, listed = None, "", 0, 0
    if cursor is not None:
        rating, player_id, rank, listed = read_cursor(cursor, _LastLeader)
        best = best.where(tuple_(points, careers.c.player_id) < (rating, player_id))

    rows = (await connection.execute(best)).all()
    leaders = []
    for row in rows[:limit]:
        listed += 1
        rank = rank if row.points == rating else listed
        rating, player_id = row.points, row.player_id
        leaders.append(
            Leader(
                **asdict(rating_of(skill_of(row, ladder), ladder)),
                rank=rank,
                player_id=player_id,
                name=row.name,
                tag=tag_of(player_id),
                lookalike=lookalike_of(row.name),
            )
        )
    next_cursor = write_cursor((rating, player_id, rank, listed)) if rows[limit:] else None
    bots = [Mark(level, round(skill.rating_on(ladder)), skill.mu) for level, skill in marks(game).items()]
    return Leaderboard(leaders, next_cursor, bots if programs else [])


async def rating_chart(
    connection: AsyncConnection,
    player_id: str,
    game: str,
    ladder: Ladder,
    viewer: str | None,
    cursor: str | None,
    limit: int,
) -> RatingChart:
    newest = (
        select(
            *seats.c["rated_at", "rating", "rating_change", "match_id"], visible_to(viewer).label("visible")
        )
        .join(matches)
        .where(seats.c.player_id == player_id, seats.c.game == game, seats.c.rated_at.is_not(None))
        .where(seats.c.automated == (ladder is Ladder.PROGRAMS))
        .order_by(seats.c.rated_at.desc())
        .limit(limit + 1)
    )
    if cursor is not None:
        newest = newest.where(seats.c.rated_at < read_cursor(cursor, TimeAndId)[0])
    rows = (await connection.execute(newest)).all()
    points = [
        RatingPoint(
            to_time(row.rated_at), row.rating, row.rating_change, row.match_id if row.visible else None
        )
        for row in rows[:limit]
    ]
    # A player's times are unique, and a match's id in a cursor would give away an unlisted one.
    return RatingChart(points, write_cursor((rows[limit - 1].rated_at, player_id)) if rows[limit:] else None)
