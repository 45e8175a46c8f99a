"""`virage-bot arena`."""

import sys
from typing import Any

import click

from virage_bot.arena import limits
from virage_bot.arena.contest import Request
from virage_bot.arena.run import run_arena
from virage_bot.typed_values import read_path, read_seconds
from virage_engine.registry import GAME_IDS

_MATCHES = click.IntRange(1, limits.MOST_MATCHES)


@click.command(epilog=f"GAME is one of {', '.join(GAME_IDS)}.")
@click.argument("game")
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@click.option("--round-robin", is_flag=True, help="Rank any number of bots. Without it, give one bot a seat.")
@click.option(
    "--seats",
    type=click.IntRange(min=1),
    metavar="N",
    help="The size of a round robin's tables. By default 2.",
)
@click.option(
    "--matches",
    type=_MATCHES,
    metavar="N",
    help=f"How many to play: by default {limits.USUAL_MATCHES}, "
    f"or {limits.USUAL_MATCHES_A_TABLE} at each table of a round robin.",
)
@click.option(
    "--move-seconds",
    type=read_seconds,
    default=limits.USUAL_MOVE_SECONDS,
    metavar="N",
    help="A bot that takes longer over a move forfeits the match.",
)
@click.option("--records", type=read_path, metavar="DIR", help="Save each match in this folder.")
@click.option("--hide-prints", is_flag=True, help="Hide what bots print. Their faults are still shown.")
@click.option("--seed", default="0", help="The same seed gives the same matches.")
@click.option("--only", type=_MATCHES, metavar="N", help="Play only the match with this number.")
@click.option("--options", default="{}", metavar="JSON", help="The game's options.")
@click.option(
    "--workers",
    type=click.IntRange(1, limits.MOST_WORKERS),
    metavar="N",
    help="Processes. By default one a core.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def arena(workers: int | None, as_json: bool, **request: Any) -> None:
    """Play bots against each other, and print their win rates.

    A BOT is random, rookie, standard, expert, module:Class, or a .py file. One that crashes, chooses an illegal move
    or runs out of time forfeits that match. The arena is no sandbox: a bot can do all that you can.

    Exits with 2 if the contest can't be set up, and, except in a round robin, with 1 if a bot forfeits.
    """
    sys.exit(run_arena(Request(**request), workers=workers, as_json=as_json))
