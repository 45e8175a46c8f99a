"""Flags that several commands take."""

from pathlib import Path
from typing import Annotated, NoReturn, TypeAlias

import typer

from virage_api.cli.typed_values import read_path, read_public_url

DataDir: TypeAlias = Annotated[
    Path,
    typer.Option(
        envvar="VIRAGE_DATA_DIR",
        parser=read_path,
        metavar="PATH",
        help="Holds whatever Redis and PostgreSQL don't.",
    ),
]
RedisUrl: TypeAlias = Annotated[
    str | None,
    typer.Option(envvar="VIRAGE_REDIS_URL", help="Keep live state in this Redis, or in its cluster."),
]
DatabaseUrl: TypeAlias = Annotated[
    str | None,
    typer.Option(envvar="VIRAGE_DATABASE_URL", help="Keep players and history in this PostgreSQL."),
]
PublicUrl: TypeAlias = Annotated[
    str | None,
    typer.Option(
        envvar="VIRAGE_PUBLIC_URL",
        parser=read_public_url,
        metavar="URL",
        help="Where players reach the server, for links: https://club.example.com.",
    ),
]


def fail(why: str) -> NoReturn:
    typer.echo(why, err=True)
    raise typer.Exit(1)
