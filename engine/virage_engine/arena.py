"""Bots against each other. Each seed is played once from every seat, so that no bot gets the better deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from math import sqrt
from random import Random
from typing import Any

from virage_engine.game import AnyBot, AnyGame, RandomBot as RandomBot, Setup, needs_events
from virage_engine.rng import seed_from, side_random
from virage_engine.seating import sides_of

RANDOM = "random"
MOST_MOVES = 100_000
_Z95 = 1.959964


class ArenaError(Exception):
    """A bot that can't be loaded, or that can't finish a match."""


class Winners(list[int]):
    """The entrants that won a match, and how many sides they made up: two partners are one side, not a tie."""

    def __init__(self, entrants: Iterable[int], sides: int) -> None:
        super().__init__(entrants)
        self.sides = sides


@dataclass(frozen=True, slots=True)
class Entrant:
    """A bot, with the name that it has in results and errors."""

    name: str
    bot: AnyBot
    reads_events: bool = True
    """Without it the bot is given no events, which saves copying them for each move."""


@dataclass(frozen=True, slots=True)
class Score:
    """How one entrant did over all the matches."""

    name: str
    wins: int
    """Matches that its side won alone."""
    ties: int
    """Matches in which its side shared first place."""
    win_rate: float
    """A shared win counts for its share."""
    interval: tuple[float, float]
    """Wilson's 95% interval for `win_rate`."""


def enter(game: AnyGame, name: str) -> Entrant:
    """One of the game's levels, `random`, or `module:Class`."""
    if name in game.levels:
        level = game.levels[name]
        return Entrant(name, level.bot, needs_events(level))
    if name == RANDOM:
        return Entrant(name, RandomBot(), reads_events=False)
    module, _, attribute = name.partition(":")
    if not (module and attribute):
        known = ", ".join([RANDOM, *game.levels])
        raise ArenaError(f"There is no bot {name!r}: choose from {known}, or give module:Class.")
    try:
        bot = getattr(import_module(module), attribute)()
    except Exception as error:
        raise ArenaError(f"Can't load {name}: {type(error).__name__}: {error}") from error
    if not callable(getattr(bot, "choose", None)):
        raise ArenaError(f"{name} has no method choose(view, moves, events, random).")
    return Entrant(name, bot)


def seat_randoms(setup: Setup[Any]) -> list[Random]:
    """What each seat's bot draws from, all through a match."""
    return [side_random(setup.seed, f"arena seat {seat}") for seat in range(setup.seats)]


def deal(
    game: AnyGame, names: Sequence[str], options: Any, seed: str, match: int
) -> tuple[Setup[Any], list[int]]:
    """The set-up of match number `match`, and for each seat the index in `names` of the bot that sits there."""
    seats = len(names)
    number, shift = divmod(match, _rotations(game, names))
    order = [(seat + shift) % seats for seat in range(seats)]
    return Setup(seats, options, seed_from(f"arena {seed} {number}")), order


def play(game: AnyGame, setup: Setup[Any], seated: Sequence[Entrant]) -> Iterator[tuple[Any, Any]]:
    """Play a match, giving each move with the state that it led to. The state changes in place."""
    state, events = game.start(setup)
    randoms = seat_randoms(setup)
    for _ in range(MOST_MOVES):
        if (seat := game.to_act(state)) is None:
            return
        name, moves = seated[seat].name, tuple(game.legal_moves(state))
        past = tuple(events) if seated[seat].reads_events else ()
        try:
            move = seated[seat].bot.choose(game.view(state, seat), moves, past, randoms[seat])
        except Exception as error:
            raise ArenaError(f"{name} raised {type(error).__name__}: {error}") from error
        if move not in moves:
            raise ArenaError(f"{name} chose {move!r:.200}, which is not one of the moves that it was given.")
        events += game.apply(state, move)
        yield move, state
    raise ArenaError(f"The match is still going after {MOST_MOVES} moves.")


def winners_of(game: AnyGame, entrants: Sequence[Entrant], options: Any, seed: str, match: int) -> Winners:
    """Which of the entrants win match number `match`."""
    setup, order = deal(game, [entrant.name for entrant in entrants], options, seed, match)
    *_, (_, state) = play(game, setup, [entrants[index] for index in order])
    result = game.result(state)
    assert result is not None
    sides = sum(side[0] in result.winners for side in sides_of(game, setup.seats))
    return Winners([order[seat] for seat in result.winners], sides)


def _rotations(game: AnyGame, names: Sequence[str]) -> int:
    """How many times each seed is played. When partners are the same bot, swapping them would repeat a match."""
    sides = sides_of(game, len(names))
    alternate = all(seat % len(sides) == index for index, side in enumerate(sides) for seat in side)
    alike = all(names[seat] == names[side[0]] for side in sides for seat in side)
    return len(sides) if alternate and alike else len(names)


def scores(names: Sequence[str], results: Iterable[Sequence[int]]) -> list[Score]:
    """From the winners of each match. In a plain list, rather than `Winners`, each entrant is a side."""
    matches = sorted(results, key=_winning_sides)
    table = []
    for index, name in enumerate(names):
        shares = [1 / _winning_sides(winners) for winners in matches if index in winners]
        wins, rate = shares.count(1), sum(shares) / len(matches)
        table.append(Score(name, wins, len(shares) - wins, round(rate, 4), wilson(rate, len(matches))))
    return table


def _winning_sides(winners: Sequence[int]) -> int:
    return winners.sides if isinstance(winners, Winners) else len(winners)


def wilson(rate: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a rate seen over that many trials."""
    correction = _Z95**2 / trials
    centre = (rate + correction / 2) / (1 + correction)
    half_width = sqrt(correction * rate * (1 - rate) + correction**2 / 4) / (1 + correction)
    return round(max(0, centre - half_width), 4), round(min(1, centre + half_width), 4)
