from dataclasses import dataclass
from typing import Annotated

from virage_engine.codec import Limits
from virage_engine.mille_bornes_classic.tables import SEAT_COUNTS
from virage_engine.mille_bornes_common.options import ANSWER_SECONDS, AnswerSeconds


@dataclass(frozen=True, slots=True)
class Options:
    """The settings of a classic match.

    It ends after the hand in which a side reaches `target_points`, so with 1 it is a single hand.
    `first_seat` starts the first hand; with null the seed decides.
    `answer_seconds` is the time that each player has to answer an attack.
    """

    target_points: Annotated[int, Limits(1, 10_000)] = 5000
    first_seat: Annotated[int, Limits(0, max(SEAT_COUNTS) - 1)] | None = None
    answer_seconds: AnswerSeconds = ANSWER_SECONDS
