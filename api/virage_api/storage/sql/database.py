"""Connections to SQLite or PostgreSQL."""

import sqlite3
import time
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias
from urllib.parse import urlencode

from sqlalchemy import URL, Row, Table, event, exc, literal, make_url, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from virage_api.storage.sql.migrate import NoSchemaError, migrate

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

CONNECT_SECONDS = 2
STATEMENT_SECONDS = 5
LONG_STATEMENT_SECONDS = 3600

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
# PostgreSQL's classes of error for a lost connection, a lack of resources and a shutdown.
_OUTAGE_CLASSES = ("08", "53", "57")
_SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


class DatabaseUrlError(ValueError):
    """A URL that names no database that we can use."""


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine

    @classmethod
    async def open(cls, url: str, *, long_statements: bool = False, create: bool = True) -> Self:
        """Connect, and bring the schema up to date.

        `long_statements` lifts the time limit, for a command. Without `create`, an unused database is refused.
        """
        address = _address(url)
        if address.get_backend_name() == "sqlite":
            _prepare_folder(Path(address.database or ""), create)
        engine = _engine(address, LONG_STATEMENT_SECONDS)
        try:
            await migrate(engine, create=create)
        finally:
            await engine.dispose()
        return cls(_engine(address, LONG_STATEMENT_SECONDS if long_statements else STATEMENT_SECONDS))

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    def insert(self, table: Table) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update`."""
        dialect = import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}")  # each takes megabytes
        statement: sqlite.Insert | postgresql.Insert = dialect.insert(table)
        return statement

    async def ping(self) -> None:
        async with self.engine.connect() as connection:
            await connection.execute(select(literal(1)))

    async def close(self) -> None:
        await self.engine.dispose()


def is_outage(error: BaseException) -> bool:
    """Whether the database is away or too busy, so that the same request may work later."""
    if isinstance(error, OSError | exc.TimeoutError):
        return True
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorname", "").startswith(_SQLITE_OUTAGES)
    if isinstance(error, exc.DBAPIError):
        return error.connection_invalidated or (error.orig is not None and is_outage(error.orig))
    return str(getattr(error, "sqlstate", "")).startswith(_OUTAGE_CLASSES)


def _address(url: str) -> URL:
    expected = "The database URL must look like postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
    try:
        address = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise DatabaseUrlError(expected) from None
    driver = _DRIVERS.get(address.get_backend_name())
    if driver is None or (driver.startswith("sqlite") and address.database in (None, "", ":memory:")):
        raise DatabaseUrlError(expected)
    return address.set(drivername=driver)


def _prepare_folder(file: Path, create: bool) -> None:
    if not (create or file.is_file()):
        raise NoSchemaError(f"there is no file at {file}.")
    file.parent.mkdir(parents=True, exist_ok=True)


def _connect_arguments(address: URL) -> dict[str, Any]:
    """Hosting providers hand out URLs with libpq's parameters, most of which asyncpg reads from a DSN alone."""
    parameters = {name: values[-1] for name, values in address.normalized_query.items()}
    if parameters.pop("channel_binding", None) == "require":
        raise DatabaseUrlError(
            "`channel_binding=require` is not supported. Use `sslmode=verify-full` instead."
        )
    seconds = parameters.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise DatabaseUrlError("`connect_timeout` must be a whole number of seconds.")
    return {"dsn": f"postgresql://?{urlencode(parameters)}", "timeout": int(seconds) or CONNECT_SECONDS}


def _engine(address: URL, statement_seconds: int) -> AsyncEngine:
    if address.get_backend_name() == "sqlite":
        engine = create_async_engine(
            address, connect_args={"timeout": statement_seconds}, hide_parameters=True
        )
        event.listen(engine.sync_engine, "connect", _prepare_sqlite)
        return engine
    engine = create_async_engine(
        address.set(query={}),
        connect_args=_connect_arguments(address) | {"command_timeout": statement_seconds},
        pool_size=10,
        pool_timeout=statement_seconds,
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "checkout", _refuse_if_closed)
    return engine


def _prepare_sqlite(connection: Any, _: ConnectionPoolEntry) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.execute("PRAGMA cache_size = -512")  # KiB for each connection. The system caches the file anyway.
    # SQLite's own busy time-out doesn't cover two processes that switch a new file to WAL at once.
    give_up = time.monotonic() + STATEMENT_SECONDS
    while True:
        try:
            cursor.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
    cursor.close()


def _refuse_if_closed(_: object, entry: ConnectionPoolEntry, __: object) -> None:
    """Have the pool replace what a restart closed, without the round trips of a ping."""
    if entry.driver_connection is None or entry.driver_connection.is_closed():
        raise exc.DisconnectionError
