from typing import Annotated

import typer

from virage_api.commands.arena import arena
from virage_api.commands.backups import backup, move_data, restore
from virage_api.commands.openapi import openapi
from virage_api.commands.ratings import rebuild_ratings
from virage_api.commands.serve import serve
from virage_api.commands.verify import verify

app = typer.Typer(
    help="Racing board games for phones, with an API for clients and bots.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"Virage {version('virage')}")
        raise typer.Exit


@app.callback()
def _flags(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the release.")
    ] = False,
) -> None:
    pass


for command in (serve, openapi, verify, arena, rebuild_ratings, backup, restore, move_data):
    app.command()(command)
