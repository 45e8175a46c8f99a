"""Opening the live store and the database, and refusing two that don't go together.

The live store and the database hold a shared id, their mark, which the first server to use them writes. A server
refuses to start if the marks differ: it would otherwise run, and find players or matches missing.
"""

import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import structlog
from sqlalchemy import select

from virage_api.lib.codes import new_id
from virage_api.lib.logs import cause_of
from virage_api.lib.problems import StoreUnavailableError
from virage_api.settings import Settings
from virage_api.storage.live.embedded_store import EmbeddedStore, EmbeddedStoreBesideServer, FolderInUseError
from virage_api.storage.live.store import FOREVER_MS, HEARTBEAT_KEY, LiveStore
from virage_api.storage.sql.database import Database
from virage_api.storage.sql.tables import pairing
from virage_api.storage.urls import without_password

_MARK = "pairing"
_HOW_TO_MOVE = "To change stores, use `virage move-data`, or `virage backup` and `virage restore`."

log = structlog.get_logger()


class StartError(RuntimeError):
    """A fault of the set-up, in plain words. It never repeats a URL, which may hold a password."""


@dataclass(frozen=True, slots=True)
class Stores:
    live: LiveStore
    database: Database
    on_redis: bool

    async def ping(self) -> None:
        await self.live.ping()
        await self.database.ping()

    async def check_pairing(self) -> bool:
        """Whether the live store has lost its mark, or is a new one. Raises `StartError` for a mismatch."""
        mark = await self.live.get(_MARK)  # First, as `pair` writes it last.
        async with self.database.engine.connect() as connection:
            row = (await connection.execute(select(pairing))).first()
        if mark is not None and (row is None or row.mark != mark.decode()):
            live = "This Redis" if self.on_redis else "The data folder"
            raise StartError(
                f"{live} goes with another database. Give every server the same --database-url. {_HOW_TO_MOVE}"
            )
        if row is not None and row.on_redis != self.on_redis:
            kept, remedy = ("Redis", "Give its") if row.on_redis else ("a data folder", "Leave out")
            raise StartError(
                f"This database's live matches are in {kept}. {remedy} --redis-url. {_HOW_TO_MOVE}"
            )
        return row is not None and mark is None

    async def pair(self) -> None:
        """Write the mark to both stores. If servers start together, the first one's mark is kept."""
        for risk in await self.live.risks():
            log.warning(risk)
        if await self.check_pairing():
            log.warning("The live store is new to this database: any match that was in progress is not in it")
        row = {"only_row": True, "mark": new_id(), "on_redis": self.on_redis}
        async with self.database.engine.begin() as connection:
            await connection.execute(self.database.insert(pairing).on_conflict_do_nothing(), row)
            mark = (await connection.execute(select(pairing.c.mark))).scalar_one()
        if await self.live.get(_MARK) is None:
            await self.live.put(_MARK, mark.encode(), FOREVER_MS, replace=False)
        await self.check_pairing()

    async def unpair(self) -> None:
        await self.live.take(_MARK)
        await self.live.take(HEARTBEAT_KEY)  # or the time for which a server ran empty would count on clocks
        async with self.database.engine.begin() as connection:
            await connection.execute(pairing.delete())


@asynccontextmanager
async def opened(
    settings: Settings,
    *,
    long_statements: bool = False,
    create: bool = True,
    embedded: type[EmbeddedStore] = EmbeddedStore,
) -> AsyncIterator[Stores]:
    live = await _open_live(settings, embedded)
    try:
        database = await open_database(settings, long_statements=long_statements, create=create)
        try:
            yield Stores(live, database, bool(settings.redis_url))
        finally:
            await database.close()
    finally:
        await live.close()


@asynccontextmanager
async def opened_beside_servers(settings: Settings) -> AsyncIterator[Stores]:
    """For a command. It creates nothing, and refuses any live store but the one that the database's servers use."""
    if not (settings.redis_url or os.path.isfile(settings.sqlite_file)):  # noqa: PTH113, ASYNC240 - Path's can raise
        raise StartError(
            f"There is no data that this user can read in {settings.data_dir}."
            " Give the server's --data-dir, or its --redis-url and --database-url."
        )
    async with opened(
        settings, long_statements=True, create=False, embedded=EmbeddedStoreBesideServer
    ) as stores:
        if await stores.check_pairing():
            raise StartError(
                "No server has started on this live store with this database."
                " Give the server's own --redis-url or --data-dir. If its Redis was emptied, restart the server first."
            )
        yield stores


async def _open_live(settings: Settings, embedded: type[EmbeddedStore]) -> LiveStore:
    if settings.redis_url:
        from virage_api.storage.live.redis_store import RedisStore

        try:
            return await RedisStore.open(settings.redis_url)
        except (StoreUnavailableError, ValueError, TypeError) as error:  # the last is an unknown parameter
            cause = without_password(cause_of(error), settings.redis_url)
            raise StartError(f"Can't use the Redis at --redis-url: {cause}") from None
    refuse_if_moved(settings)
    try:
        # Private, as it holds the seeds of matches in play.
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        return embedded(settings.sqlite_file)
    except (FolderInUseError, OSError, sqlite3.Error) as error:
        raise StartError(f"Can't use the data folder {settings.data_dir}: {error}") from None


async def open_database(
    settings: Settings, *, long_statements: bool = False, create: bool = True
) -> Database:
    if not settings.database_url:
        refuse_if_moved(settings)
    try:
        return await Database.open(settings.sql_url, long_statements=long_statements, create=create)
    except Exception as error:  # each driver has errors of its own
        cause = without_password(cause_of(error), settings.sql_url)
        raise StartError(f"Can't use the database: {cause}") from None


def refuse_if_moved(settings: Settings) -> None:
    if settings.moved_file.exists():
        raise StartError(
            f"The data in {settings.data_dir} was moved to Redis and PostgreSQL: give --redis-url and --database-url."
            f" To use the folder's old copy all the same, delete {settings.moved_file}."
        )
