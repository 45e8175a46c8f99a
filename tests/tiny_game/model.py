"""The types that both versions of the rules share."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from virage_engine.codec import Limits
from virage_engine.rng import Rng


class Pawn(StrEnum):
    """A seat's piece. It changes nothing in play."""

    HARE = "hare"
    TORTOISE = "tortoise"
    FOX = "fox"
    SNAIL = "snail"


@dataclass(frozen=True, slots=True)
class Options:
    """`goal` is the length of the track."""

    goal: Annotated[int, Limits(2, 100)] = 20


@dataclass(slots=True)
class Race:
    """The state. Only the dice to come are hidden."""

    goal: int
    pawns: list[Pawn]
    rng: Rng
    distances: list[int]
    """One for each team."""
    turn: int = 0
    last_roll: int | None = None

    @property
    def team(self) -> int:
        """The team of the seat to act."""
        return self.turn % len(self.distances)

    @property
    def over(self) -> bool:
        return self.goal in self.distances


@dataclass(frozen=True, slots=True)
class View:
    """The race, which looks the same to everyone. `pawns` has one for each seat, `distances` for each team."""

    goal: int
    pawns: tuple[Pawn, ...]
    distances: tuple[int, ...]
    last_roll: int | None


@dataclass(frozen=True, slots=True)
class Rolled:
    """A seat rolled the die."""

    seat: int
    die: int
    type: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class Moved:
    """A seat brought its team to `distance`."""

    seat: int
    distance: int
    type: Literal["moved"] = "moved"


Event: TypeAlias = Rolled | Moved
