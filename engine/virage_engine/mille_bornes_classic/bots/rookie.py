"""The beginner."""

from collections.abc import Sequence
from random import Random

from virage_engine.mille_bornes_classic.events import Event
from virage_engine.mille_bornes_classic.moves import FINISH, Move
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common import rookie


class Rookie:
    """Plays any card that it can, and takes a finished trip rather than risk the extension."""

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        return FINISH if FINISH in moves else rookie.Rookie().choose(view, moves, events, random)
