"""`virage backup`, `virage restore` and `virage move-data`."""

import asyncio
from collections.abc import Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from virage_api.cli.flags import DatabaseUrl, DataDir, RedisUrl, fail
from virage_api.cli.typed_values import read_path
from virage_api.settings import DEFAULT_DATA_DIR, Settings

if TYPE_CHECKING:
    from virage_api.backup.copies import Contents


def backup(
    file: Annotated[Path, typer.Argument(parser=read_path, metavar="FILE", help="A new file.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Copy players, history and matches in progress to one file. Servers may keep running."""
    from virage_api.backup import copies

    _report("Backed up", copies.back_up(Settings(data_dir, redis_url, database_url), file))


def restore(
    file: Annotated[
        Path,
        typer.Argument(parser=read_path, metavar="FILE", help="Made by `virage backup`, from any set-up."),
    ],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
    allow_damaged_matches: Annotated[
        bool,
        typer.Option(
            "--allow-damaged-matches",
            help="Take a backup of release 1 though some of its matches can't be read.",
        ),
    ] = False,
) -> None:
    """Load a backup into empty stores. Stop their servers first."""
    from virage_api.backup import copies

    target = Settings(data_dir, redis_url, database_url)
    _report("Restored", copies.restore(file, target, allow_damaged_matches=allow_damaged_matches))


def move_data(
    data_dir: DataDir = DEFAULT_DATA_DIR, redis_url: RedisUrl = None, database_url: DatabaseUrl = None
) -> None:
    """Copy a stopped server's data folder to an empty Redis and PostgreSQL. The folder keeps a copy."""
    from virage_api.backup import copies

    if not (redis_url and database_url):
        raise typer.BadParameter("Give both --redis-url and --database-url.")
    _report("Copied", copies.move(data_dir, Settings(data_dir, redis_url, database_url)))


def _report(done: str, work: Coroutine[Any, Any, "Contents"]) -> None:
    import sqlite3

    from sqlalchemy.exc import DBAPIError

    from virage_api.backup.errors import MaintenanceError
    from virage_api.lib.logs import cause_of
    from virage_api.lib.problems import StoreUnavailableError
    from virage_api.storage.stores import StartError

    try:
        contents = asyncio.run(work)
    except (MaintenanceError, StartError) as error:
        fail(str(error))
    except (StoreUnavailableError, DBAPIError, sqlite3.Error, OSError) as error:
        fail(f"The copy failed, and can be run again: {cause_of(error)}")
    if contents.left_out:
        typer.echo(
            f"These live matches are damaged, and were left out: {' '.join(contents.left_out)}", err=True
        )
    if contents.unproven:
        typer.echo("Backups of release 1 have no checksum. This one passed the other checks.", err=True)
    typer.echo(
        f"{done} {contents.players} players, {contents.live_matches} live matches"
        f" and {contents.archived_matches} archived matches."
    )
