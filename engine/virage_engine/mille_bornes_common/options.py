"""The options that both games have."""

from typing import Annotated, TypeAlias

from virage_engine.codec import Limits
from virage_engine.game import SetupError

ANSWER_SECONDS = 5
_WEEK_SECONDS = 7 * 24 * 60 * 60

AnswerSeconds: TypeAlias = Annotated[int, Limits(1, _WEEK_SECONDS)]


def check_first_seat(first_seat: int | None, seats: int) -> None:
    if first_seat is not None and not 0 <= first_seat < seats:
        raise SetupError(f"first_seat: with {seats} seats, expected 0 to {seats - 1}.")
