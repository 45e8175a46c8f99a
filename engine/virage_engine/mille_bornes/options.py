from dataclasses import dataclass
from typing import Annotated

from virage_engine.codec import Limits
from virage_engine.mille_bornes.cards import MAX_SEATS
from virage_engine.mille_bornes_common.options import ANSWER_SECONDS, AnswerSeconds


@dataclass(frozen=True, slots=True)
class Options:
    """Changes to the rules of Mille Bornes.

    `open_start` allows attacks and safeties before your own start, and `right_of_way` starts you.
    `strict_discard` allows a discard only when you have no other move, safeties aside.
    `play_out` goes on until every hand is empty. `first_seat` starts; with null the seed decides.
    `reshuffle` makes a new shoe when it is empty, three times at most, from the discards and the distance
    cards laid, 200s aside. Cars keep their distance. `answer_seconds` is the time to answer an attack.
    """

    open_start: bool = False
    strict_discard: bool = False
    play_out: bool = False
    first_seat: Annotated[int, Limits(0, MAX_SEATS - 1)] | None = None
    reshuffle: bool = False
    answer_seconds: AnswerSeconds = ANSWER_SECONDS
