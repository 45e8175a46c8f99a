"""Passkeys: saving a player with one, and signing in with it."""

import asyncio
import secrets
from typing import TYPE_CHECKING, Any

from sqlalchemy import delete, select, update

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.tables import passkeys
from virage_api.domain.accounts.user_agents import device_of
from virage_api.lib.caller import Caller
from virage_api.lib.clock import MINUTE, now_ms, to_time
from virage_api.lib.codes import fingerprint, new_id
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.live.store import LiveStore
from virage_api.storage.sql.database import AnyRow, Database

if TYPE_CHECKING:
    from virage_api.domain.accounts.relying_party import RelyingParty

MAX_PASSKEYS = 20
CHALLENGE_MS = 10 * MINUTE
_CHALLENGE_BYTES = 32
_SIGNING_IN = "sign-in"


class Passkeys:
    """A challenge is stored with its purpose: to sign in, or the id of the player that it saves. It works once."""

    def __init__(self, database: Database, store: LiveStore) -> None:
        self._database = database
        self._store = store

    async def of(self, player_id: str) -> list[schemas.Passkey]:
        return [_present(row) for row in await self._rows(player_id)]

    async def creation_options(self, caller: Caller, host: str) -> schemas.PasskeyOptions:
        site, held = await _site(host), await self._with_room(caller.id)
        challenge = await self._new_challenge(caller.id)
        return schemas.PasskeyOptions(site.creation_options(challenge, CHALLENGE_MS, caller, held))

    async def add(
        self, player_id: str, host: str, credential: dict[str, Any], user_agent: str | None
    ) -> schemas.Passkey:
        site = await _site(host)
        challenge = site.read(credential).challenge
        await self._spend_challenge(challenge, player_id)
        key = site.check_creation(credential, challenge)
        await self._with_room(player_id)
        insert = self._database.insert(passkeys).values(
            id=new_id(), player_id=player_id, user_agent=user_agent, created_at=now_ms(), **key._asdict()
        )
        async with self._database.engine.begin() as sql:
            row = (await sql.execute(insert.on_conflict_do_nothing().returning(passkeys))).first()
        if row is None:
            raise ProblemError(Code.BAD_PASSKEY, "That passkey is in use already.")
        return _present(row)

    async def remove(self, player_id: str, passkey_id: str) -> None:
        own = delete(passkeys).where(passkeys.c.id == passkey_id, passkeys.c.player_id == player_id)
        async with self._database.engine.begin() as sql:
            if not await sql.scalar(own.returning(passkeys.c.id)):
                raise ProblemError(Code.NOT_FOUND, "You have no passkey with that id.")

    async def request_options(self, host: str) -> schemas.PasskeyOptions:
        site = await _site(host)
        return schemas.PasskeyOptions(
            site.request_options(await self._new_challenge(_SIGNING_IN), CHALLENGE_MS)
        )

    async def owner(self, host: str, credential: dict[str, Any]) -> str:
        """The id of the player whose passkey gave this answer."""
        site = await _site(host)
        answer = site.read(credential)
        await self._spend_challenge(answer.challenge, _SIGNING_IN)
        this = passkeys.c.credential_id == answer.credential_id
        async with self._database.engine.begin() as sql:
            row = (await sql.execute(select(passkeys).where(this))).first()
            if row is None:
                raise ProblemError(Code.NOT_FOUND, "That passkey was removed, or its player was deleted.")
            count = site.check_use(credential, answer.challenge, row.public_key, row.sign_count)
            await sql.execute(update(passkeys).where(this).values(sign_count=count, used_at=now_ms()))
        return str(row.player_id)

    async def _rows(self, player_id: str) -> list[AnyRow]:
        query = select(passkeys).where(passkeys.c.player_id == player_id)
        async with self._database.engine.connect() as sql:
            return list(await sql.execute(query.order_by(passkeys.c.created_at, passkeys.c.id)))

    async def _with_room(self, player_id: str) -> list[bytes]:
        """The credential ids of the player's passkeys, unless there can't be another."""
        held = [row.credential_id for row in await self._rows(player_id)]
        if len(held) >= MAX_PASSKEYS:
            detail = f"A player has at most {MAX_PASSKEYS} passkeys. Remove one first."
            raise ProblemError(Code.LIMIT_REACHED, detail)
        return held

    async def _new_challenge(self, purpose: str) -> bytes:
        challenge = secrets.token_bytes(_CHALLENGE_BYTES)
        await self._store.put(_key_of(challenge), purpose.encode(), CHALLENGE_MS)
        return challenge

    async def _spend_challenge(self, challenge: bytes, purpose: str) -> None:
        if await self._store.take(_key_of(challenge)) != purpose.encode():
            detail = "`credential` answers options that have expired or were used. Ask for new ones."
            raise ProblemError(Code.BAD_PASSKEY, detail)


def _key_of(challenge: bytes) -> str:
    return f"challenge:{fingerprint(challenge.hex())}"


async def _site(host: str) -> "RelyingParty":
    """In a thread, since the first import takes long enough to hold up every match."""

    def load() -> "RelyingParty":
        from virage_api.domain.accounts.relying_party import RelyingParty

        return RelyingParty(host)

    return await asyncio.to_thread(load)


def _present(row: AnyRow) -> schemas.Passkey:
    used_at = to_time(row.used_at) if row.used_at else None
    return schemas.Passkey(row.id, *device_of(row.user_agent), to_time(row.created_at), used_at)
