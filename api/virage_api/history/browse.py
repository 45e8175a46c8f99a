"""The list of finished matches, newest first. A page is a range of an index, however deep it is."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, exists, select, tuple_, union
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.clock import to_time
from virage_api.history.schemas import FinishedMatch, FinishedSeat, Outcome
from virage_api.matches.table import Visibility
from virage_api.sql.database import AnyRow
from virage_api.sql.tables import matches, players, seats
from virage_engine.game import Result
from virage_engine.registry import all_games

Place = tuple[int, str]
"""Where a match stands in the list: its end and its id."""

BOT_LEVELS = frozenset(level for game in all_games() for level in game.levels)

_companions = seats.alias("companions")


class Selection(Struct, frozen=True, kw_only=True):
    viewer: str | None = None
    game: str | None = None
    player: str | None = None
    opponent: str | None = None
    """Of `player`, as is `outcome`."""
    outcome: Outcome | None = None
    since: int | None = None
    until: int | None = None


def visible_to(viewer: str | None) -> ColumnElement[bool]:
    """Whether a row of `matches` may be listed."""
    return matches.c.public if viewer is None else matches.c.public | _seats(viewer, matches.c.id)


def _seats(player_id: str, match_id: ColumnElement[str]) -> ColumnElement[bool]:
    return exists().where(_companions.c.match_id == match_id, _companions.c.player_id == player_id)


async def find(
    connection: AsyncConnection, selection: Selection, after: Place | None, limit: int
) -> list[Place]:
    sources = [_played(selection, selection.player)] if selection.player else [_public(selection)]
    if selection.viewer and not selection.player:
        sources.append(_played(selection, selection.viewer))
    pages = [_page(source, selection, after, limit) for source in sources]
    if len(pages) > 1:
        both = union(*(select(page.subquery()) for page in pages)).subquery()
        pages = [select(both).order_by(*(column.desc() for column in both.c)).limit(limit)]
    return [(ended_at, match_id) for ended_at, match_id in await connection.execute(pages[0])]


def _public(selection: Selection) -> Select[int, str]:
    found = select(matches.c.ended_at, matches.c.id).where(matches.c.public)
    return found.where(matches.c.game == selection.game) if selection.game else found


def _played(selection: Selection, player_id: str) -> Select[int, str]:
    found = select(seats.c.ended_at, seats.c.match_id).where(seats.c.player_id == player_id)
    if selection.game:
        found = found.where(seats.c.game == selection.game)
    if selection.outcome:
        found = found.where(seats.c.outcome == selection.outcome.value)
    if selection.opponent in BOT_LEVELS:
        beside = _companions.c.match_id == seats.c.match_id
        found = found.where(exists().where(beside, _companions.c.bot == selection.opponent))
    elif selection.opponent:
        found = found.where(
            seats.c.player_id != selection.opponent, _seats(selection.opponent, seats.c.match_id)
        )
    if player_id != selection.viewer:
        found = found.where(
            select(visible_to(selection.viewer)).where(matches.c.id == seats.c.match_id).scalar_subquery()
        )
    return found


def _page(found: Select[int, str], selection: Selection, after: Place | None, limit: int) -> Select[int, str]:
    ended_at, match_id = found.selected_columns
    if selection.since is not None:
        found = found.where(ended_at >= selection.since)
    if selection.until is not None:
        found = found.where(ended_at <= selection.until)
    if after:
        found = found.where(tuple_(ended_at, match_id) < tuple_(*after, types=[ended_at.type, match_id.type]))
    return found.order_by(ended_at.desc(), match_id.desc()).limit(limit)


async def describe(connection: AsyncConnection, places: Sequence[Place]) -> list[FinishedMatch]:
    ids = [match_id for _, match_id in places]
    rows = await connection.execute(
        select(seats, *matches.c["public", "rated", "started_at", "moves", "reason"], players.c.name)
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
    return FinishedMatch(
        id=match.match_id,
        game=match.game,
        visibility=Visibility.PUBLIC if match.public else Visibility.UNLISTED,
        rated=match.rated,
        seats=[_seat(row) for row in rows],
        result=Result.of([row.place for row in rows], match.reason),
        moves=match.moves,
        started_at=to_time(match.started_at),
        ended_at=to_time(match.ended_at),
    )


def _seat(row: AnyRow) -> FinishedSeat:
    return FinishedSeat(
        seat=row.seat,
        name=row.name,
        player_id=row.player_id,
        bot=row.bot,
        automated=row.automated,
        picks=row.picks.split(),
        resigned=row.resigned,
        place=row.place,
        outcome=Outcome(row.outcome),
        rating=row.rating,
        rating_change=row.rating_change,
    )
