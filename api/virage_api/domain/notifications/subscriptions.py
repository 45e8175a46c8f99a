"""The devices that have asked for notifications."""

import base64
import re

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from sqlalchemy import delete, func, select

from virage_api.domain.accounts.tables import tokens
from virage_api.domain.notifications.push_hosts import PushHosts
from virage_api.domain.notifications.schemas import NewSubscription, Subscription
from virage_api.domain.notifications.tables import subscriptions
from virage_api.lib.caller import Caller
from virage_api.lib.clock import now_ms, to_time
from virage_api.lib.codes import new_id
from virage_api.lib.problems import Code, ProblemError, invalid
from virage_api.storage.sql.database import AnyRow, Database
from virage_engine.texts import Language

MAX_SUBSCRIPTIONS = 20
_AUTH_BYTES = 16
_POINT_BYTES = 65


class Subscriptions:
    def __init__(self, database: Database, hosts: PushHosts) -> None:
        self._database = database
        self._hosts = hosts

    async def of(self, caller: Caller) -> list[Subscription]:
        own = select(subscriptions, tokens.c.hash).join(tokens).where(tokens.c.player_id == caller.id)
        async with self._database.engine.connect() as sql:
            rows = await sql.execute(own.order_by(subscriptions.c.created_at, subscriptions.c.id))
        return [_present(row, current=row.hash == caller.token_hash) for row in rows]

    async def add(
        self, caller: Caller, asked: NewSubscription, host: str, accept_language: str
    ) -> Subscription:
        """An endpoint is one browser's. It passes to whoever sends it last, since a device may change players."""
        if not self._hosts.allow(asked.endpoint):
            raise invalid(
                "`endpoint` is not at a browser's push service, nor at one of this server's `--push-hosts`."
            )
        row = {
            "p256dh": _public_key(asked.keys.p256dh),
            "auth": _decoded(asked.keys.auth, "keys.auth", _AUTH_BYTES),
            "language": asked.language or _first_known(accept_language),
            "host": host,
        }
        same_endpoint = subscriptions.c.endpoint == asked.endpoint
        own_tokens = select(tokens.c.id).where(tokens.c.player_id == caller.id)
        others = select(func.count()).where(subscriptions.c.token_id.in_(own_tokens), ~same_endpoint)
        async with self._database.engine.begin() as sql:
            this_token = select(tokens.c.id).where(tokens.c.hash == caller.token_hash)
            if (token_id := await sql.scalar(this_token.with_for_update(read=True))) is None:
                raise ProblemError(Code.UNAUTHENTICATED, "This token is unknown, or was revoked.")
            if (await sql.execute(others)).scalar_one() >= MAX_SUBSCRIPTIONS:
                detail = f"A player has at most {MAX_SUBSCRIPTIONS} subscriptions. End one first."
                raise ProblemError(Code.LIMIT_REACHED, detail)
            # With it go the notifications that wait for its last player.
            await sql.execute(
                delete(subscriptions).where(same_endpoint, subscriptions.c.token_id.not_in(own_tokens))
            )
            row["token_id"] = token_id
            insert = self._database.insert(subscriptions).values(
                id=new_id(), endpoint=asked.endpoint, created_at=now_ms(), paused_until=0, **row
            )
            upsert = insert.on_conflict_do_update(index_elements=["endpoint"], set_=row)
            return _present((await sql.execute(upsert.returning(subscriptions))).one(), current=True)

    async def remove(self, player_id: str, subscription_id: str) -> None:
        own_tokens = select(tokens.c.id).where(tokens.c.player_id == player_id)
        own = delete(subscriptions).where(
            subscriptions.c.id == subscription_id, subscriptions.c.token_id.in_(own_tokens)
        )
        async with self._database.engine.begin() as sql:
            if not await sql.scalar(own.returning(subscriptions.c.id)):
                raise ProblemError(Code.NOT_FOUND, "You have no subscription with that id.")


def _present(row: AnyRow, *, current: bool) -> Subscription:
    return Subscription(row.id, Language(row.language), to_time(row.created_at), current)


def _decoded(text: str, field: str, length: int) -> bytes:
    """In either of Base64's alphabets, padded or not."""
    try:
        decoded = base64.urlsafe_b64decode(text + "==")
    except ValueError:
        decoded = b""
    if len(decoded) != length:
        raise invalid(f"`{field}` is not {length} bytes in Base64.")
    return decoded


def _public_key(text: str) -> bytes:
    point = _decoded(text, "keys.p256dh", _POINT_BYTES)
    try:
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
    except ValueError:
        raise invalid("`keys.p256dh` is not a P-256 public key.") from None
    return point


def _first_known(accept_language: str) -> Language:
    """Browsers list their languages in order of preference."""
    found = re.search(rf"(?:^|,)\s*({'|'.join(Language)})\b", accept_language.lower())
    return Language(found[1]) if found else Language.EN
