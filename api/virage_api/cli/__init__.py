"""The `virage` command. Each subcommand has a module, which imports what it needs only when it runs."""

from typing import Annotated

import typer

from virage_api.cli import arena, backups, bot, export, matches, openapi, players, ratings, serve, verify
from virage_api.cli.typed_values import Commands

app = typer.Typer(
    cls=Commands,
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


for command in (
    serve.serve,
    openapi.openapi,
    verify.verify,
    arena.arena,
    ratings.rebuild_ratings,
    export.export,
    backups.backup,
    backups.restore,
    backups.move_data,
):
    app.command()(command)
app.command(add_help_option=False, context_settings=bot.PASS_EVERYTHING_ON)(bot.bot)
app.add_typer(players.commands, name="players")
app.add_typer(matches.commands, name="matches")
