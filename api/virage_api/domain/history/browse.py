"""The list of finished matches, newest first. A page is a range of an index, however deep it is."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, FromClause, Select, exists, func, select, tuple_, union
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.lookalikes import seat_marks
from virage_api.domain.accounts.tables import players
from virage_api.domain.history.report import ladder_named
from virage_api.domain.history.schemas import FinishedMatch, FinishedSeat, Outcome
from virage_api.domain.history.tables import matches, seats
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.matches.stored import Visibility
from virage_api.lib.clock import to_time
from virage_api.storage.sql.database import AnyRow
from virage_engine.game import Result
from virage_engine.registry import all_versions

SortKey = tuple[int, str]
"""Where a match stands in the list: its end and its id."""

BOT_LEVELS = frozenset(level for game in all_versions() for level in game.levels)

_others = seats.alias("others")


class Selection(Struct, frozen=True, kw_only=True):
    viewer: str | None = None
    with_unlisted: bool = False
    """For the operator, who sees every match. It goes with neither `viewer` nor `player`."""
    game: str | None = None
    player: str | None = None
    opponent: str | None = None
    """Of `player`, as is `outcome`."""
    outcome: Outcome | None = None
    since: int | None = None
    until: int | None = None


def visible_to(viewer: str | None) -> ColumnElement[bool]:
    """Whether a row of `matches` may be listed."""
    return matches.c.public if viewer is None else matches.c.public | _has_seat(viewer, matches.c.id)


def team_of(seat_rows: FromClause) -> ColumnElement[int]:
    return func.coalesce(seat_rows.c.team, seat_rows.c.seat)


def _has_seat(player_id: str, match_id: ColumnElement[str]) -> ColumnElement[bool]:
    return exists().where(_others.c.match_id == match_id, _others.c.player_id == player_id)


async def find(
    connection: AsyncConnection, selection: Selection, after: SortKey | None, limit: int
) -> list[SortKey]:
    sources = (
        [_played(selection, selection.player)] if selection.player else [_everyones(selection, public=True)]
    )
    if selection.with_unlisted:
        sources.append(_everyones(selection, public=False))
    if selection.viewer and not selection.player:
        sources.append(_played(selection, selection.viewer))
    pages = [_page(source, selection, after, limit) for source in sources]
    if len(pages) > 1:
        both = union(*(select(page.subquery()) for page in pages)).subquery()
        pages = [select(both).order_by(*(column.desc() for column in both.c)).limit(limit)]
    return [(ended_at, match_id) for ended_at, match_id in await connection.execute(pages[0])]


def _everyones(selection: Selection, *, public: bool) -> Select[int, str]:
    found = select(matches.c.ended_at, matches.c.id).where(matches.c.public if public else ~matches.c.public)
    return found.where(matches.c.game == selection.game) if selection.game else found


def _played(selection: Selection, player_id: str) -> Select[int, str]:
    found = select(seats.c.ended_at, seats.c.match_id).where(seats.c.player_id == player_id)
    if selection.game:
        found = found.where(seats.c.game == selection.game)
    if selection.outcome:
        found = found.where(seats.c.outcome == selection.outcome.value)
    if selection.opponent:
        who = _others.c.bot if selection.opponent in BOT_LEVELS else _others.c.player_id
        against = _others.c.match_id == seats.c.match_id, team_of(_others) != team_of(seats)
        found = found.where(exists().where(*against, who == selection.opponent))
    if player_id != selection.viewer:
        found = found.where(
            select(visible_to(selection.viewer)).where(matches.c.id == seats.c.match_id).scalar_subquery()
        )
    return found


def _page(
    found: Select[int, str], selection: Selection, after: SortKey | None, limit: int
) -> Select[int, str]:
    ended_at, match_id = found.selected_columns
    if selection.since is not None:
        found = found.where(ended_at >= selection.since)
    if selection.until is not None:
        found = found.where(ended_at <= selection.until)
    if after:
        found = found.where(tuple_(ended_at, match_id) < tuple_(*after, types=[ended_at.type, match_id.type]))
    return found.order_by(ended_at.desc(), match_id.desc()).limit(limit)


async def describe(connection: AsyncConnection, keys: Sequence[SortKey]) -> list[FinishedMatch]:
    ids = [match_id for _, match_id in keys]
    rows = await connection.execute(
        select(
            seats,
            *matches.c["public", "rated", "started_at", "moves", "reason", "rules_version"],
            *matches.c["among_programs", "voided_at"],
            players.c.name,
        )
        .select_from(seats.join(matches).outerjoin(players, players.c.id == seats.c.player_id))
        .where(seats.c.match_id.in_(ids))
        .order_by(seats.c.match_id, seats.c.seat)
    )
    by_match = defaultdict(list)
    for row in rows:
        by_match[row.match_id].append(row)
    return [_match(by_match[match_id]) for match_id in ids]


def _match(rows: Sequence[AnyRow]) -> FinishedMatch:
    match = rows[0]
    scores = None if match.score is None else [row.score for row in rows]
    void = match.voided_at is not None
    ladder = None if void else ladder_named(rated=match.rated, among_programs=match.among_programs)
    return FinishedMatch(
        id=match.match_id,
        game=match.game,
        rules_version=match.rules_version,
        visibility=Visibility.PUBLIC if match.public else Visibility.UNLISTED,
        rated=ladder is Ladder.PEOPLE,
        seats=[_seat(row, ladder) for row in rows],
        result=Result.of([row.place for row in rows], match.reason, scores),
        moves=match.moves,
        started_at=to_time(match.started_at),
        ended_at=to_time(match.ended_at),
        ladder=ladder,
        void=void,
    )


def _seat(row: AnyRow, ladder: Ladder | None) -> FinishedSeat:
    people, programs = ladder is Ladder.PEOPLE, ladder is Ladder.PROGRAMS
    return FinishedSeat(
        seat=row.seat,
        team=row.seat if row.team is None else row.team,
        name=row.name,
        **seat_marks(row.player_id, row.name),
        player_id=row.player_id,
        bot=row.bot,
        automated=row.automated,
        picks=row.picks.split(),
        resigned=row.resigned,
        away=row.away,
        place=row.place,
        outcome=Outcome(row.outcome),
        rating=row.rating if people else None,
        rating_change=row.rating_change if people else None,
        program_rating=row.rating if programs else None,
        program_rating_change=row.rating_change if programs else None,
    )
