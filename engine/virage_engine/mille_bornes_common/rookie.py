"""The weakest bot of both games."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from virage_engine.mille_bornes_common.moves import CoupFourre, Discard

Move = TypeVar("Move")


class Rookie:
    """Plays any card that it can, on anyone, and otherwise throws any card away. It never misses a coup fourré."""

    def choose(self, view: object, moves: Sequence[Move], events: Sequence[object], random: Random) -> Move:
        for move in moves:
            if isinstance(move, CoupFourre):
                return move
        return random.choice([move for move in moves if not isinstance(move, Discard)] or moves)
