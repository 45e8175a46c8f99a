"""`virage bot`."""

import typer

PASS_EVERYTHING_ON = {
    "allow_extra_args": True,
    "ignore_unknown_options": True,
    "allow_interspersed_args": False,
}


def bot(context: typer.Context) -> None:
    """Try bots in the arena, and play them online. It is the same command as virage-bot."""
    from virage_bot.cli import main

    main(context.args, prog_name=context.command_path)
