"""Friends and blocks in SQL. This is the matches domain's `Blocks`."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, delete, exists, func, select, tuple_, union
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.tables import players
from virage_api.domain.friends.schemas import FriendStatus
from virage_api.domain.friends.tables import blocks, friend_links
from virage_api.domain.history.browse import team_of
from virage_api.domain.history.tables import seats
from virage_api.lib.clock import now_ms
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.sql.database import AnyRow, Database

MAX_FRIENDS = 500
"""With the requests that a player has sent."""
MAX_BLOCKS = 500
RECENT_MATCHES = 100

_PEOPLE = select(players.c.id, players.c.name).where(players.c.deleted_at.is_(None))


def _has(table: Table, player: Any, other: Any) -> ColumnElement[bool]:
    return exists().where(table.c.player_id == player, table.c.other_id == other).correlate(players)


def _between(table: Table, one: str, other: str) -> ColumnElement[bool]:
    return tuple_(table.c.player_id, table.c.other_id).in_([(one, other), (other, one)])


def _involving(table: Table, player_id: str) -> ColumnElement[bool]:
    return (table.c.player_id == player_id) | (table.c.other_id == player_id)


def _linked_to(player_id: str) -> Select[*tuple[Any, ...]]:
    """Each person who has a link either way, with the two flags from which `status_of` tells which."""
    sent, received = _has(friend_links, player_id, players.c.id), _has(friend_links, players.c.id, player_id)
    others = union(
        select(friend_links.c.other_id).where(friend_links.c.player_id == player_id),
        select(friend_links.c.player_id).where(friend_links.c.other_id == player_id),
    )
    return _PEOPLE.add_columns(sent.label("sent"), received.label("received")).where(
        players.c.id.in_(others), ~_has(blocks, player_id, players.c.id)
    )


def status_of(row: AnyRow) -> FriendStatus:
    if row.sent and row.received:
        return FriendStatus.FRIEND
    return FriendStatus.SENT if row.sent else FriendStatus.RECEIVED


class FriendRepository:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._engine = database.engine

    # Friends

    async def linked(self, player_id: str, after: str, limit: int) -> list[AnyRow]:
        return await self._page(_linked_to(player_id), after, limit)

    async def link(self, player_id: str, other_id: str) -> AnyRow | None:
        """The other's row of `linked`. None if the player blocks them."""
        async with self._engine.begin() as sql:
            if await sql.scalar(select(_has(blocks, player_id, other_id))):
                return None
            await self._add(sql, friend_links, player_id, other_id, MAX_FRIENDS, "friends and sent requests")
            return (await sql.execute(_linked_to(player_id).where(players.c.id == other_id))).first()

    async def unlink(self, player_id: str, other_id: str) -> None:
        async with self._engine.begin() as sql:
            await sql.execute(delete(friend_links).where(_between(friend_links, player_id, other_id)))

    async def recent_opponents(self, player_id: str, limit: int) -> list[AnyRow]:
        recent = (
            select(seats.c.match_id, team_of(seats).label("team"))
            .where(seats.c.player_id == player_id)
            .order_by(seats.c.ended_at.desc())
            .limit(RECENT_MATCHES)
            .subquery()
        )
        met = (
            _PEOPLE.join(seats, seats.c.player_id == players.c.id)
            .join(recent, recent.c.match_id == seats.c.match_id)
            .where(team_of(seats) != recent.c.team)
            .where(~players.c.automated, ~_has(blocks, player_id, players.c.id))
            .where(~_has(friend_links, player_id, players.c.id), ~_has(friend_links, players.c.id, player_id))
            .group_by(players.c.id, players.c.name)
        )
        async with self._engine.connect() as sql:
            return list(
                await sql.execute(met.order_by(func.max(seats.c.ended_at).desc(), players.c.id).limit(limit))
            )

    # Blocks

    async def blocked(self, player_id: str, after: str, limit: int) -> list[AnyRow]:
        ids = select(blocks.c.other_id).where(blocks.c.player_id == player_id)
        return await self._page(_PEOPLE.where(players.c.id.in_(ids)), after, limit)

    async def block(self, player_id: str, other_id: str) -> bool:
        """Whether that ended a friendship or a request, which is all that the other can see of it."""
        async with self._engine.begin() as sql:
            await self._add(sql, blocks, player_id, other_id, MAX_BLOCKS, "blocked players")
            links = delete(friend_links).where(_between(friend_links, player_id, other_id))
            return bool((await sql.execute(links)).rowcount)

    async def unblock(self, player_id: str, other_id: str) -> None:
        """A request that the other made in the meantime goes too."""
        block = delete(blocks).where(blocks.c.player_id == player_id, blocks.c.other_id == other_id)
        async with self._engine.begin() as sql:
            if await sql.scalar(block.returning(blocks.c.other_id)):
                await sql.execute(delete(friend_links).where(_between(friend_links, player_id, other_id)))

    async def blocking(self, player_id: str, among: Collection[str]) -> set[str]:
        return await self._among(among, _has(blocks, players.c.id, player_id))

    async def at_odds_with(self, player_id: str, among: Collection[str]) -> set[str]:
        either_way = _has(blocks, players.c.id, player_id) | _has(blocks, player_id, players.c.id)
        return await self._among(among, either_way)

    async def erase(self, player_id: str) -> set[str]:
        """Returns the players who had a link with them."""
        async with self._engine.begin() as sql:
            await sql.execute(delete(blocks).where(_involving(blocks, player_id)))
            links = delete(friend_links).where(_involving(friend_links, player_id))
            gone = await sql.execute(links.returning(friend_links.c.player_id, friend_links.c.other_id))
            return {each for pair in gone for each in pair} - {player_id}

    async def _add(
        self, sql: AsyncConnection, table: Table, player_id: str, other_id: str, most: int, what: str
    ) -> None:
        others = select(func.count()).where(table.c.player_id == player_id, table.c.other_id != other_id)
        if (await sql.execute(others)).scalar_one() >= most:
            raise ProblemError(Code.LIMIT_REACHED, f"A player has at most {most} {what}. Remove one first.")
        row = {"player_id": player_id, "other_id": other_id, "created_at": now_ms()}
        await sql.execute(self._database.insert(table).on_conflict_do_nothing(), row)

    async def _among(self, player_ids: Collection[str], wanted: ColumnElement[bool]) -> set[str]:
        async with self._engine.connect() as sql:
            return set(await sql.scalars(select(players.c.id).where(players.c.id.in_(player_ids), wanted)))

    async def _page(self, people: Select[*tuple[Any, ...]], after: str, limit: int) -> list[AnyRow]:
        async with self._engine.connect() as sql:
            return list(
                await sql.execute(people.where(players.c.id > after).order_by(players.c.id).limit(limit))
            )
