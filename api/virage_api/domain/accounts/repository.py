"""Players and tokens in SQL, which is the authority on both."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from virage_api.domain.accounts.tables import passkeys, players, recovery_codes, tokens
from virage_api.lib.caller import Caller, TokenScope
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.sql.database import Database


class PlayerRow(NamedTuple):
    id: str
    name: str
    automated: bool
    created_at: int


class TokenRow(NamedTuple):
    id: str
    player_id: str
    hash: str
    label: str | None
    created_at: int
    scope: str
    user_agent: str | None
    seen_at: int | None


_PLAYERS = select(*players.c[PlayerRow._fields]).where(players.c.deleted_at.is_(None))


class PlayerRepository:
    def __init__(self, database: Database) -> None:
        self._engine = database.engine

    async def add(self, player: PlayerRow, token: TokenRow) -> None:
        async with self._engine.begin() as sql:
            await sql.execute(insert(players), player._asdict())
            await sql.execute(insert(tokens), token._asdict())

    async def get(self, player_id: str) -> PlayerRow | None:
        async with self._engine.connect() as sql:
            row = (await sql.execute(_PLAYERS.where(players.c.id == player_id))).first()
        return PlayerRow(*row) if row else None

    async def several(self, player_ids: Collection[str]) -> dict[str, PlayerRow]:
        async with self._engine.connect() as sql:
            rows = await sql.execute(_PLAYERS.where(players.c.id.in_(player_ids)))
        return {row.id: PlayerRow(*row) for row in rows}

    async def everyone(self) -> list[tuple[PlayerRow, int, int | None]]:
        """Each player, with the number of their tokens, and when one was last seen or made."""
        last_seen = func.max(func.coalesce(tokens.c.seen_at, tokens.c.created_at))
        query = _PLAYERS.add_columns(func.count(tokens.c.id), last_seen).outerjoin_from(players, tokens)
        async with self._engine.connect() as sql:
            rows = await sql.execute(query.group_by(players.c.id))
        return [(PlayerRow(*player), devices, seen_at) for *player, devices, seen_at in rows]

    async def require(self, player_id: str) -> PlayerRow:
        player = await self.get(player_id)
        if player is None:
            raise ProblemError(Code.NOT_FOUND, "There is no such player.")
        return player

    async def by_token(self, token_hash: str) -> Caller | None:
        query = (
            _PLAYERS.add_columns(tokens.c.scope).join_from(players, tokens).where(tokens.c.hash == token_hash)
        )
        async with self._engine.connect() as sql:
            row = (await sql.execute(query)).first()
        if row is None:
            return None
        return Caller(row.id, row.name, row.automated, row.created_at, token_hash, TokenScope(row.scope))

    async def change(self, player_id: str, changes: dict[str, str | bool]) -> None:
        async with self._engine.begin() as sql:
            present = (players.c.id == player_id) & players.c.deleted_at.is_(None)
            await sql.execute(update(players).where(present).values(changes))

    async def erase(self, player_id: str, now: int) -> list[str]:
        """The row stays, without a name, so that the player's matches stay whole for the others.

        Returns the hashes of the tokens that went with it.
        """
        async with self._engine.begin() as sql:
            await sql.execute(
                update(players).where(players.c.id == player_id).values(name=None, deleted_at=now)
            )
            for table in (passkeys, recovery_codes):
                await sql.execute(delete(table).where(table.c.player_id == player_id))
            erased = delete(tokens).where(tokens.c.player_id == player_id).returning(tokens.c.hash)
            return list(await sql.scalars(erased))

    async def tokens(self, player_id: str) -> list[TokenRow]:
        query = select(*tokens.c[TokenRow._fields]).where(tokens.c.player_id == player_id)
        async with self._engine.connect() as sql:
            return [
                TokenRow(*row) for row in await sql.execute(query.order_by(tokens.c.created_at, tokens.c.id))
            ]

    async def add_token(self, token: TokenRow) -> None:
        async with self._engine.begin() as sql:
            await sql.execute(insert(tokens), token._asdict())

    async def note_seen(self, token_hash: str, user_agent: str | None, now: int, unless_since: int) -> None:
        stale = tokens.c.seen_at.is_(None) | (tokens.c.seen_at < unless_since)
        async with self._engine.begin() as sql:
            if token_id := await sql.scalar(select(tokens.c.id).where(tokens.c.hash == token_hash, stale)):
                seen = {"seen_at": now, "user_agent": user_agent}
                await sql.execute(update(tokens).where(tokens.c.id == token_id).values(seen))

    async def drop_token(self, token_id: str) -> None:
        async with self._engine.begin() as sql:
            await sql.execute(delete(tokens).where(tokens.c.id == token_id))
