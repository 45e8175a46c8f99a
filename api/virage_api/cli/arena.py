"""`virage arena`."""

import json
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from virage_api.cli.typed_values import unquoted
from virage_engine import arena as engine
from virage_engine.codec import CodecError, dump, load
from virage_engine.game import AnyGame, SetupError
from virage_engine.registry import GAME_IDS, UnknownGameError, get_game
from virage_engine.seating import describe_counts

MOST_MATCHES = 1_000_000
MOST_WORKERS = 60
_BATCHES_A_WORKER = 200


@dataclass(frozen=True, slots=True)
class _Contest:
    """All that a worker process needs to play any match."""

    game: str
    bots: tuple[str, ...]
    options: Any
    seed: str

    def winners_of(self, match: int) -> list[int]:
        try:
            return engine.winners_of(
                get_game(self.game), _entrants(self.game, self.bots), self.options, self.seed, match
            )
        except engine.ArenaError as error:
            # A cause doesn't survive the trip between processes, and a bot's author needs its traceback.
            trace = "".join(traceback.format_exception(error.__cause__)) if error.__cause__ else ""
            raise engine.ArenaError(f"{trace}Match {match + 1}: {error}") from None
        except SystemExit:  # which would reach the command, and end it with the bot's own status
            raise engine.ArenaError(f"Match {match + 1}: a bot called sys.exit().") from None


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(GAME_IDS)}.")],
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...", help="One a seat: random, rookie, standard, expert or module:Class."
        ),
    ],
    matches: Annotated[int, typer.Option(min=1, max=MOST_MATCHES, help="How many to play.")] = 200,
    seed: Annotated[str, typer.Option(help="The same seed gives the same matches.")] = "0",
    options: Annotated[str, typer.Option(metavar="JSON", help="The game's options.")] = "{}",
    workers: Annotated[
        int | None, typer.Option(min=1, max=MOST_WORKERS, help="Processes. The default is one a core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play bots against each other, with seats rotated over the same seeds, and print their win rates.

    Exits with 1 if a bot fails in a match, and with 2 if the contest can't be set up.
    """
    game = _game_id(game)
    try:
        bots = [_bot_name(get_game(game), bot) for bot in bots]
        contest = _Contest(game, tuple(bots), _read_options(get_game(game), options, len(bots)), seed)
        _entrants(game, contest.bots)
    except (UnknownGameError, SetupError, engine.ArenaError) as error:
        _fail(error, 2)
    try:
        scores = engine.scores(bots, _play(contest, matches, min(workers or _cores(), matches)))
    except engine.ArenaError as error:
        _fail(error, 1)
    if as_json:
        summary = {"game": game, "matches": matches, "seed": seed, "options": contest.options, "bots": scores}
        print(json.dumps(dump(summary)))
    else:
        _print_table(f"{get_game(game).name}, {matches} {'match' if matches == 1 else 'matches'}", scores)


def _game_id(typed: str) -> str:
    """A game's name, as the table's title has it, stands for its id."""
    words = unquoted(typed).casefold().replace("_", "-")
    return next((id_ for id_ in GAME_IDS if words in (id_, get_game(id_).name.casefold())), typed)


def _bot_name(game: AnyGame, typed: str) -> str:
    name = unquoted(typed)
    return name.lower() if name.lower() in (engine.RANDOM, *game.levels) else name


def _fail(error: Exception, status: int) -> NoReturn:
    typer.echo(error, err=True)
    raise typer.Exit(status) from None


def _read_options(game: AnyGame, text: str, seats: int) -> Any:
    if seats not in game.seat_counts:
        takes = f"{game.name} takes {describe_counts(game.seat_counts)} bots, not {seats}."
        raise SetupError(f"{takes} {game.seat_counts_reason}".strip())
    try:
        options = load(game.types.options, json.loads(text), strict=True)
        game.check_options(options, seats)
    except (CodecError, SetupError) as error:
        raise SetupError(f"--options: {error}") from None
    except (ValueError, RecursionError) as error:
        raise SetupError(f"--options is not JSON: {error}") from None
    return options


@cache
def _entrants(game: str, bots: tuple[str, ...]) -> list[engine.Entrant]:
    # As with `python -m`, a bot's module may be a file in the current folder.
    sys.path.append(str(Path.cwd()))
    with redirect_stdout(sys.stderr):
        return [_enter(game, name) for name in bots]


def _enter(game: str, name: str) -> engine.Entrant:
    try:
        return engine.enter(get_game(game), name)
    except SystemExit:
        raise engine.ArenaError(f"Can't load {name}: it called sys.exit().") from None


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def _start_worker() -> None:
    # Ctrl-C ends a worker at once and quietly, and what a bot prints stays out of the JSON.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout = sys.stderr


def _play(contest: _Contest, matches: int, workers: int) -> Iterator[list[int]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    from rich.console import Console
    from rich.progress import track

    batch = max(1, min(matches // (workers * _BATCHES_A_WORKER), 50))
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    try:
        results = pool.map(contest.winners_of, range(matches), chunksize=batch)
        console = Console(stderr=True)
        yield from track(results, "Playing", total=matches, console=console, transient=console.is_terminal)
    except BrokenProcessPool:
        raise engine.ArenaError("A process died in the middle of a match.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _print_table(title: str, scores: list[engine.Score]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    figures = (Column(heading, justify="right") for heading in ("Wins", "Ties", "Win rate", "95% interval"))
    table = Table("Bot", *figures, title=title)
    for score in scores:
        low, high = score.interval
        table.add_row(
            Text(score.name),
            str(score.wins),
            str(score.ties),
            f"{score.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
        )
    Console().print(table)
