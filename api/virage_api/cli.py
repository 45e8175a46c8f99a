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
for command in (serve, openapi, verify, arena, rebuild_ratings, backup, restore, move_data):
    app.command()(command)
