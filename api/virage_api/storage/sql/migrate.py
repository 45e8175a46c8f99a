"""Brings a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncEngine

HEAD = "0007"
MIGRATIONS = Path(__file__).with_name("migrations")
_ADVISORY_LOCK = int.from_bytes(b"virage")


class NewerSchemaError(RuntimeError):
    """A database that a later release has migrated."""


class NoSchemaError(RuntimeError):
    """A database that Virage has never used, given to a command that only works on a used one."""


async def migrate(engine: AsyncEngine, *, create: bool) -> None:
    """All or nothing, and one process at a time: the second to come finds the work done."""
    async with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        await connection.run_sync(_upgrade, create)


def _upgrade(connection: Connection, create: bool) -> None:
    revision = None
    if inspect(connection).has_table("alembic_version"):
        revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision == HEAD:
        return
    if revision is None and not create:
        raise NoSchemaError("it has none of Virage's tables.")
    if revision is not None and revision > HEAD:
        raise NewerSchemaError(
            f"The database has schema {revision}, and this release knows {HEAD}: upgrade Virage."
        )

    # Alembic holds on to several megabytes, so it is imported only when there is work for it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, HEAD)
