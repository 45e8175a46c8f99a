"""Works every rating out again from the results in history."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from sqlalchemy import exists, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.browse import team_of
from virage_api.domain.history.tables import matches, outbox, seats
from virage_api.domain.ratings.careers import SAVE_CAREER, SAVE_SEAT, rating_columns, skill_columns
from virage_api.domain.ratings.counting import CONSUMER
from virage_api.domain.ratings.skill import Finisher, Skill, after_match
from virage_api.domain.ratings.tables import careers
from virage_api.storage.sql.database import AnyRow, Database

_BATCH = 2000
# A match that is still in the outbox is left to its consumer, which would otherwise count it a second time.
_COUNTED = matches.c.rated & ~exists().where(outbox.c.match_id == matches.c.id, outbox.c.consumer == CONSUMER)


async def rebuild_ratings(database: Database, report: Callable[[int, int], None]) -> tuple[int, int]:
    """How many matches and ratings there are. `report` hears how many matches are done, of how many.

    It is one transaction. Servers may go on running: the matches that end meanwhile are rated afterwards.
    """
    skills: defaultdict[tuple[str, str], Skill] = defaultdict(Skill)
    async with database.engine.begin() as connection:
        if not database.is_sqlite:  # There, the first write is the lock
            await connection.execute(text("LOCK TABLE careers IN EXCLUSIVE MODE"))
        await connection.execute(careers.update().values(skill_columns(Skill())))
        total = await connection.scalar(select(func.count()).select_from(matches).where(_COUNTED)) or 0

        done, changes = 0, []
        async for match in _rated_matches(connection):
            changes += _rate(match, skills)
            done += 1
            if len(changes) >= _BATCH or done == total:
                await connection.execute(SAVE_SEAT, changes)
                changes = []
                report(done, total)
        if skills:
            rows = [{"of_player": p, "in_game": game, **skill_columns(s)} for (p, game), s in skills.items()]
            await connection.execute(SAVE_CAREER, rows)
    return total, len(skills)


async def _rated_matches(connection: AsyncConnection) -> AsyncIterator[list[AnyRow]]:
    """Each one's seats, in the order in which the matches were first counted."""
    in_order = (
        select(*seats.c["match_id", "seat", "game", "ended_at", "player_id", "place", "resigned"])
        .add_columns(team_of(seats).label("team"), seats.c.away, matches.c.rating_policy)
        .add_columns(func.coalesce(seats.c.weight, 1.0).label("weight"))
        .join(matches)
        .where(_COUNTED)
        .order_by(func.coalesce(seats.c.rated_at, seats.c.ended_at), seats.c.match_id, seats.c.seat)
    )
    match: list[AnyRow] = []
    async with connection.stream(in_order) as rows:
        async for batch in rows.partitions(_BATCH):
            for row in batch:
                if match and row.seat == 0:
                    yield match
                    match = []
                match.append(row)
    if match:
        yield match


def _rate(match: Sequence[AnyRow], skills: defaultdict[tuple[str, str], Skill]) -> list[dict[str, Any]]:
    before = [skills[row.player_id, row.game] for row in match]
    finishers = [
        Finisher(skill, row.team, row.place, row.resigned, row.away, row.weight)
        for skill, row in zip(before, match, strict=True)
    ]
    after = after_match(finishers, match[0].ended_at, match[0].rating_policy)
    changes = []
    for row, old, new in zip(match, before, after, strict=True):
        skills[row.player_id, row.game] = new
        changes.append({"of_match": row.match_id, "at_seat": row.seat, **rating_columns(old, new)})
    return changes
