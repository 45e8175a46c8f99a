"""Where the rounds of a replay begin and end, in a game that has them: the hands of a card game, for instance."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from virage_client.api.history_models import Frame


class Round(NamedTuple):
    number: int
    first: int
    last: int
    """The frame of its last move. That move also deals the next round, but the board shows this one's score."""


def rounds_of(frames: Sequence[Frame]) -> list[Round]:
    """A frame belongs to the round in which its move was made. So one that was dealt but never begun is left out."""
    played_in = [frames[0].round, *(frame.round for frame in frames[:-1])]
    rounds, first = [], 0
    for number, run in groupby(played_in):
        count = len(list(run))
        if number is not None:
            rounds.append(Round(number, first, first + count - 1))
        first += count
    return rounds


def round_at(rounds: Sequence[Round], index: int) -> Round | None:
    return next((each for each in rounds if each.first <= index <= each.last), None)


def round_before(rounds: Sequence[Round], index: int) -> Round | None:
    """The latest to begin before a frame. As on a music player, that is the frame's own unless it is the first."""
    return next((each for each in reversed(rounds) if each.first < index), None)


def round_after(rounds: Sequence[Round], index: int) -> Round | None:
    return next((each for each in rounds if each.first > index), None)
