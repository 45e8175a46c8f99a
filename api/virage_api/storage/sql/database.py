"""Connections to SQLite or PostgreSQL."""

import sqlite3
import time
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from sqlalchemy import Row, Table, event, exc, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from virage_api.storage.live.batcher import Batcher
from virage_api.storage.recent_failure import RecentFailure
from virage_api.storage.sql.migrate import NoSchemaError, migrate
from virage_api.storage.sql.tables import pairing
from virage_api.storage.urls import read_url

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

STATEMENT_SECONDS = 5
LONG_STATEMENT_SECONDS = 3600

# PostgreSQL's errors for a lost connection, a standby, a lack of resources, a shutdown and a failing disk.
_POSTGRES_OUTAGES = ("08", "25006", "53", "57", "58")
_DISK_FAULTS = ("53100", "SQLITE_FULL", "SQLITE_IOERR")
_OUTAGES = (
    *_POSTGRES_OUTAGES,
    *_DISK_FAULTS,
    "SQLITE_BUSY",
    "SQLITE_LOCKED",
    "SQLITE_CANTOPEN",
    "SQLITE_READONLY",
)


class DatabaseUrlError(ValueError):
    """A URL that names no database that we can use."""


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self._pings = Batcher(self._try_a_write)
        self._disk_fault = RecentFailure()
        event.listen(engine.sync_engine, "handle_error", self._note_disk_fault)

    @classmethod
    async def open(cls, url: str, *, long_statements: bool = False, create: bool = True) -> Self:
        """Connect, and bring the schema up to date.

        `long_statements` lifts the time limit, for a command. Without `create`, an unused database is refused.
        """
        address = _address(url)
        if address.startswith("sqlite"):
            _prepare_folder(Path(make_url(address).database or ""), create)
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
        """Raises unless the database takes writes."""
        self._disk_fault.check()
        await self._pings.submit(None)

    async def _try_a_write(self, pings: Sequence[None]) -> Sequence[None]:
        async with self.engine.begin() as connection:
            for _ in range(2):  # there and back, since SQLite skips a write that changes nothing
                await connection.execute(pairing.update().values(on_redis=~pairing.c.on_redis))
        return pings

    def _note_disk_fault(self, context: ExceptionContext) -> None:
        if _code(context.original_exception).startswith(_DISK_FAULTS):
            self._disk_fault.note(context.original_exception)

    async def close(self) -> None:
        await self.engine.dispose()


def is_outage(error: BaseException) -> bool:
    """Whether the database is away or too busy, so that the same request may work later."""
    if isinstance(error, OSError | exc.TimeoutError):
        return True
    if isinstance(error, exc.DBAPIError) and error.orig is not None:
        # A failure to connect has no code.
        unreachable = isinstance(error, exc.OperationalError) and not _code(error.orig)
        return error.connection_invalidated or unreachable or is_outage(error.orig)
    return _code(error).startswith(_OUTAGES)


def _code(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def _address(pasted: str) -> str:
    url = read_url(pasted) or ""
    names_a_file = url.startswith("sqlite:///") and make_url(url).database not in (None, "", ":memory:")
    if names_a_file or url.startswith(("postgresql://", "postgres://")):
        return url
    raise DatabaseUrlError(
        "The database URL must look like postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
    )


def _prepare_folder(file: Path, create: bool) -> None:
    if not (create or file.is_file()):
        raise NoSchemaError(f"there is no file at {file}.")
    file.parent.mkdir(parents=True, exist_ok=True)


def _engine(address: str, statement_seconds: int) -> AsyncEngine:
    if not address.startswith("sqlite"):
        from virage_api.storage.sql.postgres import postgres_engine  # its driver takes megabytes

        return postgres_engine(address, statement_seconds)
    engine = create_async_engine(
        make_url(address).set(drivername="sqlite+aiosqlite"),
        connect_args={"timeout": statement_seconds},
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "connect", _prepare_sqlite)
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
