"""`virage arena`: the kit's arena at one table, with no time limit, which stops at a bot's first fault."""

from typing import Annotated

import typer

from virage_bot.arena.limits import MOST_MATCHES, MOST_WORKERS, USUAL_MATCHES
from virage_engine.registry import GAME_IDS


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(GAME_IDS)}.")],
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...", help="One a seat: random, rookie, standard, expert or module:Class."
        ),
    ],
    matches: Annotated[int, typer.Option(min=1, max=MOST_MATCHES, help="How many to play.")] = USUAL_MATCHES,
    seed: Annotated[str, typer.Option(help="The same seed gives the same matches.")] = "0",
    options: Annotated[str, typer.Option(metavar="JSON", help="The game's options.")] = "{}",
    workers: Annotated[
        int | None, typer.Option(min=1, max=MOST_WORKERS, help="Processes. The default is one a core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play bots against each other, with seats rotated over the same seeds, and print their win rates.

    Exits with 1 if a bot fails in a match, and with 2 if the contest can't be set up.
    For a round robin, a time limit or records, use `virage bot arena`.
    """
    from virage_bot.arena.contest import Request
    from virage_bot.arena.run import run_arena

    request = Request(game, bots, matches, seed, options)
    raise typer.Exit(run_arena(request, workers=workers, as_json=as_json, stop_at_fault=True))
