"""`virage rebuild-ratings`."""

import asyncio

import typer

from virage_api.cli.flags import DatabaseUrl, DataDir, fail
from virage_api.cli.progress import progress_bar
from virage_api.settings import DEFAULT_DATA_DIR, Settings


def rebuild_ratings(data_dir: DataDir = DEFAULT_DATA_DIR, database_url: DatabaseUrl = None) -> None:
    """Work out every rating again from history. Servers may keep running."""
    from sqlalchemy.exc import DBAPIError

    from virage_api.lib.logs import cause_of
    from virage_api.storage.stores import StartError

    try:
        matches, ratings = asyncio.run(_rebuild(Settings(data_dir=data_dir, database_url=database_url)))
    except (StartError, DBAPIError, OSError) as error:
        fail(f"No rating has changed: {cause_of(error)}")
    typer.echo(f"Rebuilt {ratings} ratings from {matches} rated matches.")


async def _rebuild(settings: Settings) -> tuple[int, int]:
    from virage_api.domain.ratings import rebuild
    from virage_api.storage.stores import open_database

    database = await open_database(settings, long_statements=True, create=False)
    try:
        with progress_bar("Rating") as progress:
            return await rebuild.rebuild_ratings(database, progress)
    finally:
        await database.close()
