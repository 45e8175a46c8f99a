"""A player's recovery code, which they write down. Only its hash is stored."""

import textwrap

from sqlalchemy import delete, select

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.tables import recovery_codes
from virage_api.lib.clock import now_ms, to_time
from virage_api.lib.codes import fingerprint, new_code
from virage_api.storage.sql.database import Database

_LENGTH = 20
"""This is 99 bits, so that even the holder of a backup can't guess a code from its hash."""
_GROUP = 4


class RecoveryCodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def replace(self, player_id: str) -> schemas.RecoveryCode:
        code, now = new_code(_LENGTH), now_ms()
        row = {"hash": fingerprint(code), "created_at": now}
        insert = self._database.insert(recovery_codes).values(player_id=player_id, **row)
        async with self._database.engine.begin() as sql:
            await sql.execute(insert.on_conflict_do_update(index_elements=["player_id"], set_=row))
        return schemas.RecoveryCode("-".join(textwrap.wrap(code, _GROUP)), to_time(now))

    async def status(self, player_id: str) -> schemas.Recovery:
        async with self._database.engine.connect() as sql:
            made_at = await sql.scalar(
                select(recovery_codes.c.created_at).where(recovery_codes.c.player_id == player_id)
            )
        return schemas.Recovery(to_time(made_at) if made_at else None)

    async def cancel(self, player_id: str) -> None:
        async with self._database.engine.begin() as sql:
            await sql.execute(delete(recovery_codes).where(recovery_codes.c.player_id == player_id))

    async def owner(self, code: str) -> str | None:
        """The id of the player whose code it is."""
        if len(code) != _LENGTH:
            return None
        async with self._database.engine.connect() as sql:
            player_id: str | None = await sql.scalar(
                select(recovery_codes.c.player_id).where(recovery_codes.c.hash == fingerprint(code))
            )
        return player_id
