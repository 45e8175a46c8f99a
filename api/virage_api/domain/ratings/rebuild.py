"""Works ratings out again from the results in history, while servers go on rating new matches.

The long part holds no lock. Only the matches that were counted meanwhile are then added under the lock, and only the
rows that differ are written.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, func, or_, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.browse import team_of
from virage_api.domain.history.report import MatchReport, SeatReport
from virage_api.domain.history.tables import matches, seats
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.ratings.careers import (
    SAVE_CAREER,
    SAVE_SEAT,
    Career,
    lock_every_career,
    skill_columns,
)
from virage_api.domain.ratings.counting import AWAITS_COUNTING, rate
from virage_api.domain.ratings.tables import careers
from virage_api.domain.ratings.weights import REPEAT_MS, Pair, opposed_pairs, weights
from virage_api.storage.sql.database import AnyRow, Database
from virage_engine.game import Result

Progress: TypeAlias = Callable[[int, int], None]
"""Hears how many matches are done, of how many."""

_BATCH = 2000
_MOST_ADDED = 10_000
"""Each id is a parameter of one statement."""
_IS_ON = {Ladder.PEOPLE: matches.c.rated, Ladder.PROGRAMS: matches.c.among_programs}
_SEAT_RATING = ("rated_at", "rating", "rating_change", "weight")


async def rebuild_ratings(database: Database, progress: Progress) -> tuple[int, int]:
    """How many matches and ratings there are."""
    rebuild = Rebuild(list(Ladder))
    await rebuild.prepare(database, progress)
    async with database.engine.begin() as connection:
        await lock_every_career(connection)
        return await rebuild.save(connection)


class Rebuild:
    def __init__(
        self, ladders: Sequence[Ladder], game: str | None = None, without: str | None = None
    ) -> None:
        """`without` is the id of a match that is about to be voided."""
        self._ladders = ladders
        self._game = game
        self._counted = (
            or_(*(_IS_ON[ladder] for ladder in ladders)),
            matches.c.game == game if game else true(),
            matches.c.id != without if without else true(),
            matches.c.voided_at.is_(None),
            ~AWAITS_COUNTING,
        )
        self._ratings = _Ratings()

    async def prepare(self, database: Database, progress: Progress) -> None:
        async with database.engine.connect() as connection:
            count = select(func.count()).select_from(matches).where(*self._counted)
            total = await connection.scalar(count) or 0
            async for rows in _matches_in_order(connection, *self._counted):
                self._ratings.add(rows)
                progress(len(self._ratings.match_ids), total)

    async def save(self, connection: AsyncConnection) -> tuple[int, int]:
        """Call it with every career locked. Returns how many matches and ratings there are."""
        now = set(await connection.scalars(select(matches.c.id).where(*self._counted)))
        added = now - self._ratings.match_ids
        if self._ratings.match_ids <= now and len(added) <= _MOST_ADDED:
            remaining: Sequence[ColumnElement[bool]] = [matches.c.id.in_(added)]
        else:  # Another command has voided one meanwhile, or too much has happened
            self._ratings, remaining = _Ratings(), self._counted
        async for rows in _matches_in_order(connection, *remaining):
            self._ratings.add(rows)

        changed = self._ratings.changed_seats
        for start in range(0, len(changed), _BATCH):
            await connection.execute(SAVE_SEAT, changed[start : start + _BATCH])
        return len(now), sum([await self._save_skills(connection, ladder) for ladder in self._ladders])

    async def _save_skills(self, connection: AsyncConnection, ladder: Ladder) -> int:
        rated, changed = 0, []
        stored = select(careers).where(careers.c.game == self._game if self._game else true())
        for row in await connection.execute(stored):
            skill = self._ratings.careers[row.game][row.player_id].skills[ladder]
            rated += skill.matches > 0
            columns = skill_columns(skill, ladder)
            if any(getattr(row, name) != value for name, value in columns.items()):
                changed.append({"of_player": row.player_id, "in_game": row.game, **columns})
        if changed:
            await connection.execute(SAVE_CAREER, changed)
        return rated


class _Ratings:
    """What the matches added so far come to."""

    def __init__(self) -> None:
        self.match_ids: set[str] = set()
        self.careers: defaultdict[str, defaultdict[str, Career]] = defaultdict(lambda: defaultdict(Career))
        """By game, then by player."""
        self.changed_seats: list[dict[str, Any]] = []
        self._met_at: defaultdict[tuple[str, Ladder, Pair], list[int]] = defaultdict(list)

    def add(self, rows: Sequence[AnyRow]) -> None:
        match = rows[0]
        result = Result.of([row.place for row in rows], match.reason)
        report = _report(rows, result)
        ladder = Ladder.PEOPLE if match.rated else Ladder.PROGRAMS
        times = {pair: self._met_at[match.game, ladder, pair] for pair in opposed_pairs(report)}
        since = match.ended_at - REPEAT_MS
        met = Counter({pair: len(at) - bisect_right(at, since) for pair, at in times.items()})
        rated = rate(report, result, ladder, self.careers[match.game], weights(report, met))

        for at in times.values():
            at.append(rated[0]["rated_at"])
        self.match_ids.add(match.match_id)
        self.changed_seats += [
            new
            for old, new in zip(rows, rated, strict=True)
            if any(getattr(old, name) != new[name] for name in _SEAT_RATING)
        ]


def _report(rows: Sequence[AnyRow], result: Result) -> MatchReport:
    """As much of one as ratings need."""
    match = rows[0]
    return MatchReport(
        id=match.match_id,
        game=match.game,
        ended_at=match.ended_at,
        rated=match.rated,
        seats=[SeatReport(row.team, row.player_id, row.bot, (), row.resigned, {}, row.away) for row in rows],
        result=result,
        rating_policy=match.rating_policy,
        moves=match.moves,
        among_programs=not match.rated,
        rules_version=match.rules_version,
    )


async def _matches_in_order(
    connection: AsyncConnection, *conditions: ColumnElement[bool]
) -> AsyncIterator[list[AnyRow]]:
    """Each one's seats, in the order in which the matches were first counted."""
    in_order = (
        select(
            *seats.c["match_id", "seat", "game", "ended_at", "player_id", "bot", "place", "resigned", "away"]
        )
        .add_columns(team_of(seats).label("team"), *seats.c[_SEAT_RATING])
        .add_columns(*matches.c["rated", "rating_policy", "rules_version", "moves", "reason"])
        .join(matches)
        .where(*conditions)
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
