"""Which matches the arena plays, and who sits where in each."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

from virage_bot.arena.limits import MOST_MATCHES, USUAL_MATCHES, USUAL_MATCHES_A_TABLE
from virage_bot.bots import check_name
from virage_bot.typed_values import read_bot_name, read_game
from virage_engine.arena import deal
from virage_engine.codec import CodecError, load
from virage_engine.game import AnyGame, Setup, SetupError
from virage_engine.seating import describe_counts, sides_of

_FEW_TABLES = 100


@dataclass(frozen=True, slots=True)
class Request:
    """The command line, as it was typed."""

    game: str
    bots: Sequence[str]
    matches: int | None
    seed: str
    options: str
    round_robin: bool = False
    seats: int | None = None
    only: int | None = None
    move_seconds: float | None = None
    records: Path | None = None
    hide_prints: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """A line-up. Its matches are those of a contest of these bots alone, with this seed."""

    bots: tuple[int, ...]
    """Each seat's bot in the first match, as an index in the contest's `bots`."""
    seed: str


@dataclass(frozen=True, slots=True)
class PlannedMatch:
    number: int
    """In the whole contest, from 1."""
    table: Table
    number_at_table: int
    setup: Setup[Any]
    bots: tuple[int, ...]
    """Each seat's bot in this match."""


@dataclass(frozen=True, slots=True)
class Contest:
    game: AnyGame
    bots: tuple[str, ...]
    options: Any
    tables: list[Table]
    numbers: range
    """The matches that each table plays, counted from 1."""
    request: Request

    @property
    def size(self) -> int:
        return len(self.tables) * len(self.numbers)

    def names(self, bots: Sequence[int]) -> list[str]:
        return [self.bots[bot] for bot in bots]

    def matches(self) -> Iterator[PlannedMatch]:
        for number in self.numbers:
            for overall, table in enumerate(self.tables, start=(number - 1) * len(self.tables) + 1):
                setup, order = deal(self.game, self.names(table.bots), self.options, table.seed, number - 1)
                yield PlannedMatch(overall, table, number, setup, tuple(table.bots[index] for index in order))


def plan(request: Request) -> Contest:
    """Raises `UnknownGameError`, `SetupError` or `ArenaError`."""
    game = read_game(request.game)
    bots = tuple(read_bot_name(game, bot) for bot in request.bots)
    tables, numbers = (_round_robin if request.round_robin else _one_table)(game, request)
    options = _read_options(game, request.options, len(tables[0].bots))
    for bot in bots:
        check_name(game, bot)
    return Contest(game, bots, options, tables, numbers, request)


def _one_table(game: AnyGame, request: Request) -> tuple[list[Table], range]:
    seats = len(request.bots)
    if request.seats not in (None, seats):
        raise SetupError("--seats goes with --round-robin. Without it, give one bot for each seat.")
    _check_size(game, seats, "bots", "For more, add --round-robin." if seats > max(game.seat_counts) else "")
    last = request.only or request.matches or USUAL_MATCHES
    return [Table(tuple(range(seats)), request.seed)], range(request.only or 1, last + 1)


def _round_robin(game: AnyGame, request: Request) -> tuple[list[Table], range]:
    if request.only:
        raise SetupError(
            "--only goes without --round-robin. Each forfeit is shown with the command that replays it."
        )
    seats, bots = request.seats or min(game.seat_counts), len(request.bots)
    _check_size(game, seats, "seats")
    sides = sides_of(game, seats)
    if bots < len(sides):
        raise SetupError(f"A round robin at {seats} seats needs at least {len(sides)} bots, not {bots}.")
    matches = request.matches or math.ceil(USUAL_MATCHES_A_TABLE / len(sides)) * len(sides)
    side_of = {seat: index for index, side in enumerate(sides) for seat in side}
    tables = []
    for number, group in enumerate(_groups(bots, len(sides), Random(request.seed)), start=1):
        if number * matches > MOST_MATCHES:
            raise SetupError(f"That is more than {MOST_MATCHES:,} matches in all: lower --matches.")
        tables.append(Table(tuple(group[side_of[seat]] for seat in range(seats)), f"{request.seed}-{number}"))
    return tables, range(1, matches + 1)


def _groups(bots: int, size: int, random: Random) -> Iterator[list[int]]:
    """Every group of `size` bots. If those are too many, a draw that has each bot equally often."""
    if math.comb(bots, size) <= max(math.comb(bots, 2), _FEW_TABLES):
        # Rotating keeps each bot's neighbours, so they are drawn.
        yield from (random.sample(group, size) for group in combinations(range(bots), size))
        return
    for _ in range(bots // 2):
        ring = random.sample(range(bots), bots) * 2
        yield from (ring[first : first + size] for first in range(bots))


def _check_size(game: AnyGame, count: int, what: str, advice: str = "") -> None:
    if count not in game.seat_counts:
        takes = f"{game.name} takes {describe_counts(game.seat_counts)} {what}, not {count}."
        raise SetupError(" ".join(filter(None, [takes, game.seat_counts_reason, advice])))


def _read_options(game: AnyGame, text: str, seats: int) -> Any:
    try:
        options = load(game.types.options, json.loads(text), strict=True)
        game.check_options(options, seats)
    except (CodecError, SetupError) as error:
        raise SetupError(f"--options: {error}") from None
    except (ValueError, RecursionError) as error:
        raise SetupError(f"--options is not JSON: {error}") from None
    return options
