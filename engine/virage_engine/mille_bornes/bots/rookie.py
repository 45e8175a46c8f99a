from collections.abc import Sequence
from random import Random

from virage_engine.mille_bornes.events import Event
from virage_engine.mille_bornes.moves import COUP_FOURRE, Discard, Move
from virage_engine.mille_bornes.view import View


class Rookie:
    """Plays any card that it can, on anyone, and otherwise throws any card away."""

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if COUP_FOURRE in moves:
            return COUP_FOURRE
        return random.choice([move for move in moves if not isinstance(move, Discard)] or moves)
