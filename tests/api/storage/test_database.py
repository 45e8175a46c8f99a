import asyncio
import socket
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import exc, text

from virage_api.domain.tables import TABLES
from virage_api.storage.sql.database import Database, DatabaseUrlError, is_outage
from virage_api.storage.sql.migrate import HEAD, MIGRATIONS, NewerSchemaError
from virage_api.storage.sql.tables import metadata, pairing

OPEN = """
import asyncio, sys
import alembic.command
from virage_api.storage.sql.database import Database
print(flush=True)
input()
asyncio.run(Database.open(sys.argv[1]))
"""


async def differences(database):
    def compare(connection):
        options = {"compare_type": True, "compare_server_default": True}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    async with database.engine.connect() as connection:
        return await connection.run_sync(compare)


async def test_the_migrations_build_exactly_the_tables(database):
    assert await differences(database) == []


def test_backups_list_every_table_after_those_that_it_refers_to():
    assert {*TABLES, pairing} == set(metadata.tables.values())
    for index, table in enumerate(TABLES):
        assert {key.column.table for key in table.foreign_keys} <= set(TABLES[:index])


def test_head_is_the_last_migration():
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == [HEAD]


async def test_processes_that_start_together_migrate_once(sql_url):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    rivals = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", OPEN, sql_url, **pipes) for _ in range(2)
    ]
    for rival in rivals:
        await rival.stdout.readline()
    await asyncio.gather(*(rival.communicate(b"\n") for rival in rivals))
    assert [rival.returncode for rival in rivals] == [0, 0]


async def test_a_later_releases_schema_is_refused(database, sql_url):
    async with database.engine.begin() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9000'"))
    with pytest.raises(NewerSchemaError, match="schema 9000"):
        await Database.open(sql_url)


@pytest.mark.parametrize("url", ["", "virage.db", "mysql://me:secret@127.0.0.1/virage", "sqlite://"])
async def test_an_unusable_url_is_explained_without_being_repeated(url):
    with pytest.raises(DatabaseUrlError, match="must look like") as refusal:
        await Database.open(url)
    assert "secret" not in str(refusal.value)


async def test_a_faulty_statement_is_no_outage(database):
    async with database.engine.connect() as connection:
        with pytest.raises(exc.DBAPIError) as failure:
            await connection.execute(text("SELECT nothing_like_this FROM players"))
    assert not is_outage(failure.value)


async def test_a_locked_file_is_an_outage(tmp_path):
    database = await Database.open(f"sqlite:///{tmp_path / 'locked'}")
    async with database.engine.connect() as holder, database.engine.connect() as waiter:
        await holder.execute(text("BEGIN IMMEDIATE"))
        await waiter.execute(text("PRAGMA busy_timeout = 0"))
        with pytest.raises(exc.DBAPIError) as failure:
            await waiter.execute(text("DELETE FROM players"))
    await database.close()
    assert is_outage(failure.value)


async def test_a_server_that_never_answers_is_an_outage():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(exc.OperationalError) as failure:
        await Database.open(f"postgresql://virage@127.0.0.1:{silent.getsockname()[1]}/virage")
    assert is_outage(failure.value)


async def test_postgresql_is_missed_while_it_is_away_and_found_again(postgres_server, postgres_url):
    database = await Database.open(postgres_url + "?sslmode=disable")
    await database.ping()
    await asyncio.to_thread(postgres_server.stop)
    try:
        with pytest.raises(exc.OperationalError, match="Connection refused") as failure:
            await database.ping()
    finally:
        await asyncio.to_thread(postgres_server.start)
    await database.ping()
    await database.close()
    assert is_outage(failure.value)
