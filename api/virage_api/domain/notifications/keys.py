"""The server's own key (RFC 8292), by which push services know it. It is made when first needed."""

import base64
from functools import lru_cache

from async_lru import alru_cache
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02
from sqlalchemy import select

from virage_api.domain.notifications.tables import push_key
from virage_api.lib.clock import HOUR, SECOND, now_ms
from virage_api.storage.sql.database import Database

_SIGNATURE_HOURS = 12


class PushKeys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._key = alru_cache(maxsize=1)(self._load)

    async def public_key(self) -> str:
        point = (await self._key()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return base64.urlsafe_b64encode(point).decode().rstrip("=")

    async def authorization(self, service: str, contact: str) -> str:
        """The header for a push service's origin. `contact` is where its operator can find ours."""
        return _signed(await self._key(), service, contact, now_ms() // HOUR)

    async def _load(self) -> Vapid02:
        """Of replicas that each make a key, the first to store it wins."""
        made = Vapid02()
        made.generate_keys()
        insert = self._database.insert(push_key).values(only_row=True, private_key=made.private_pem())
        async with self._database.engine.begin() as sql:
            await sql.execute(insert.on_conflict_do_nothing())
            key = Vapid02.from_pem((await sql.execute(select(push_key.c.private_key))).scalar_one())
        key.conf["no-strict"] = True  # or it refuses a contact that has a port
        return key


@lru_cache(maxsize=1000)
def _signed(key: Vapid02, service: str, contact: str, hour: int) -> str:
    """One signature serves for an hour, as Apple asks."""
    expires = (hour + _SIGNATURE_HOURS) * HOUR // SECOND
    return str(key.sign({"aud": service, "sub": contact, "exp": expires})["Authorization"])
