from dataclasses import dataclass
from typing import Annotated

from virage_engine.codec import Limits
from virage_engine.mille_bornes.cards import MAX_SEATS


@dataclass(frozen=True, slots=True)
class Options:
    """Changes to the rules of Mille Bornes.

    `open_start` allows attacks and safeties before your own start, and `right_of_way` starts you.
    `strict_discard` allows a discard only when you have no other move, safeties aside.
    `play_out` goes on until every hand is empty. `first_seat` starts; with null the seed decides.
    """

    open_start: bool = False
    strict_discard: bool = False
    play_out: bool = False
    first_seat: Annotated[int, Limits(0, MAX_SEATS - 1)] | None = None
