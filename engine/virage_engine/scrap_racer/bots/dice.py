"""Expectimax over one turn's dice and boosts, given what stopping and crashing are worth."""

from collections.abc import Callable
from typing import TypeAlias

from virage_engine.scrap_racer.components import Boost
from virage_engine.scrap_racer.moves import UseBoost
from virage_engine.scrap_racer.piles import without
from virage_engine.scrap_racer.questions import boost_moves
from virage_engine.scrap_racer.rules import OPPOSITE_FACES

FACES = range(1, 7)

Boosts: TypeAlias = tuple[Boost, ...]
Faces: TypeAlias = int
"""Dice without a double, as a set: bit `n` is set if one of them shows `n`."""

ALL_FACES = sum(1 << face for face in FACES)
_TOTALS = [sum(face for face in FACES if faces >> face & 1) for faces in range(ALL_FACES + 1)]


def faces_of(dice: tuple[int, ...]) -> Faces:
    return sum(1 << die for die in dice)


class DiceTree:
    """`stop` takes the total, the number of dice and the boosts left; `crash` the double and the boosts left.

    Every method takes `more`, the number of further dice to look at. A `thrifty` tree supposes that boosts
    are kept for doubles, which makes it much smaller.
    """

    def __init__(
        self,
        stop: Callable[[int, int, int], float],
        crash: Callable[[int, int], float],
        *,
        turbo: bool = False,
        caged: bool = False,
        thrifty: bool = False,
    ) -> None:
        self._stop, self._crash = stop, crash
        self._turbo, self._caged, self._thrifty = turbo, caged, thrifty
        self._kept: dict[tuple[Faces, Boosts, int], float] = {}
        self._shown: dict[tuple[Faces, int, Boosts, int], float] = {}

    def roll(self, faces: Faces, boosts: Boosts, more: int) -> float:
        """The worth of rolling one die, with `more` after it."""
        return sum([self._show(faces, die, boosts, more) for die in FACES]) / len(FACES)

    def use(self, move: UseBoost, faces: Faces, die: int, boosts: Boosts, more: int) -> float:
        """The worth of a boost on `die`, which is not among `faces`."""
        left = without(boosts, move.boost)
        if move.boost is Boost.REROLL:
            return self.roll(faces, left, more)
        return self._show(faces, die + move.delta if move.delta else OPPOSITE_FACES - die, left, more)

    def _show(self, faces: Faces, die: int, boosts: Boosts, more: int) -> float:
        """The worth of the best answer to a die."""
        double = faces >> die & 1
        if not double and (self._thrifty or not boosts):
            return self._keep(faces | 1 << die, boosts, more)
        key = (faces, die, boosts, more)
        best = self._shown.get(key)
        if best is None:
            if not double:
                best = self._keep(faces | 1 << die, boosts, more)
            else:
                best = self._keep(faces, boosts, 0) if self._caged else self._crash(die, len(boosts))
            for move in boost_moves(boosts, die):
                best = max(best, self.use(move, faces, die, boosts, more))
            self._shown[key] = best
        return best

    def _keep(self, faces: Faces, boosts: Boosts, more: int) -> float:
        key = (faces, boosts, more)
        best = self._kept.get(key)
        if best is None:
            total = _TOTALS[faces] + (faces.bit_length() - 1 if self._turbo else 0)
            best = self._stop(total, faces.bit_count(), len(boosts))
            if more and faces != ALL_FACES:
                best = max(best, self.roll(faces, boosts, more - 1))
            self._kept[key] = best
        return best
