"""Copying players and history from one database to another."""

from collections.abc import Collection

from sqlalchemy import Table, exists, func, select

from virage_api.domain.history.tables import archives
from virage_api.domain.notifications.tables import push_key
from virage_api.domain.tables import TABLES
from virage_api.storage.sql.database import Database

_ROWS_AT_ONCE = 500


async def copy_rows(source: Database, target: Database) -> None:
    """From one moment of the source, in one transaction of the target."""
    async with source.engine.connect() as reader, target.engine.begin() as writer:
        await reader.exec_driver_sql(
            "BEGIN" if source.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
        )
        await writer.execute(push_key.delete())
        for table in TABLES:
            async with reader.stream(select(table)) as result:
                async for rows in result.mappings().partitions(_ROWS_AT_ONCE):
                    await writer.execute(table.insert(), [dict(row) for row in rows])


async def is_empty(database: Database) -> bool:
    """A server that nobody has used may have made itself a push key, which a copy replaces."""
    async with database.engine.connect() as connection:
        filled = (exists().select_from(table) for table in TABLES if table is not push_key)
        return not any((await connection.execute(select(*filled))).one())


async def count_rows(database: Database, table: Table) -> int:
    async with database.engine.connect() as connection:
        return (await connection.execute(select(func.count()).select_from(table))).scalar_one()


async def archived_among(database: Database, match_ids: Collection[str]) -> set[str]:
    wanted = set(match_ids)
    async with database.engine.connect() as connection:
        archived = await connection.stream_scalars(select(archives.c.match_id))
        return {match_id async for match_id in archived if match_id in wanted}
