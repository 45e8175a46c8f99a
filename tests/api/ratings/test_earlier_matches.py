"""Matches among programs that were stored before they had a ladder."""

import asyncio

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, select

from tests.api.played import NOON, finished, new_archive
from tests.api.ratings.test_leaving import changed
from tests.api.ratings.test_programs import program_rating
from tests.api.ratings.test_voiding import counts
from virage_api.domain.history.tables import matches
from virage_api.domain.ratings.earlier_matches import EarlierMatches
from virage_api.domain.ratings.service import Ratings
from virage_api.domain.ratings.voiding import void_match
from virage_api.domain.tables import TABLES
from virage_api.storage.sql.database import Database
from virage_api.storage.sql.migrate import MIGRATIONS


def store_as_schema_5(connection, rows):
    """In place of all that the database holds, and with no rating for a program."""
    schema = MetaData()
    schema.reflect(connection)
    schema.drop_all(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS))
    command.upgrade(config, "0005")
    schema = MetaData()
    schema.reflect(connection)
    for name, of_table in rows.items():
        table = schema.tables[name]
        connection.execute(table.insert(), [{c.name: row[c.name] for c in table.c} for row in of_table])
    seats = schema.tables["seats"]
    among_programs = seats.update().where(seats.c.automated | seats.c.bot.is_not(None))
    connection.execute(among_programs.values(rated_at=None, rating=None, rating_change=None, weight=None))


async def test_an_upgrade_puts_them_on_it_once_as_if_they_had_always_been(database, sql_url):
    for match in (
        finished("won", {"robot": 1, "expert": 2}),
        finished("lost", {"robot": 2, "robot2": 1}, at=NOON + 1),
        changed(finished("friendly", {"robot": 1, "rookie": 2}, at=NOON + 2), friendly=True),
        finished("people", {"ana": 1, "ben": 2}),
        finished("void", {"robot": 1, "standard": 2}, at=NOON + 3),
    ):
        await new_archive(database).store(*match)
    async with database.engine.connect() as connection:
        rows = {table.name: (await connection.execute(select(table))).mappings().all() for table in TABLES}
    await void_match(database, "void")
    expected = await counts(database)
    async with database.engine.begin() as connection:
        await connection.run_sync(store_as_schema_5, {name: found for name, found in rows.items() if found})

    upgraded = await Database.open(sql_url)
    try:
        async with upgraded.engine.connect() as connection:
            undecided = await connection.scalars(
                select(matches.c.id).where(matches.c.among_programs.is_(None))
            )
            assert set(undecided) == {"won", "lost", "friendly", "void"}
        assert await program_rating(Ratings(upgraded)) is None
        await void_match(upgraded, "void")
        await asyncio.gather(*(EarlierMatches(upgraded).sweep() for _ in range(2)))
        assert (await program_rating(Ratings(upgraded))).matches == 2
        assert await counts(upgraded) == expected
    finally:
        await upgraded.close()
