"""The events that every game has, such as joining and resigning."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, TypeAlias


class Reaction(StrEnum):
    HELLO = "hello"
    WELL_PLAYED = "well_played"
    OOPS = "oops"
    GRR = "grr"
    HURRY = "hurry"
    THANKS = "thanks"


@dataclass(frozen=True, slots=True)
class SeatEvent:
    """Something that happened to a seat. Between `went_away` and `came_back`, a bot plays for it."""

    seat: int
    type: Literal["joined", "left", "renamed", "resigned", "timed_out", "went_away", "came_back"]
    player_id: str | None = None
    """Who joined, left, or was renamed before the start. None for a bot, and if an earlier release stored it."""
    freed: bool = False
    """With `left`: the host freed the seat."""
    bot: str | None = None
    """The level of a bot that joined or left."""


@dataclass(frozen=True, slots=True)
class Reacted:
    seat: int
    reaction: Reaction
    type: Literal["reacted"] = "reacted"
    player_id: str | None = None
    """Given only before the start, while the seat may still change hands."""


@dataclass(frozen=True, slots=True)
class Nudged:
    """The seat `by` put `seat` on a clock."""

    seat: int
    by: int
    type: Literal["nudged"] = "nudged"


@dataclass(frozen=True, slots=True)
class Declined:
    player_id: str
    type: Literal["declined"] = "declined"


@dataclass(frozen=True, slots=True)
class MatchStarted:
    type: Literal["match_started"] = "match_started"


@dataclass(frozen=True, slots=True)
class MatchEnded:
    status: str
    type: Literal["match_ended"] = "match_ended"


TableEvent: TypeAlias = SeatEvent | Reacted | Nudged | Declined | MatchStarted | MatchEnded


@dataclass(frozen=True, slots=True)
class Event:
    version: int
    body: Any
    """A `TableEvent`, or one of the game's own event dataclasses. Each has a `type`."""

    @property
    def of_game(self) -> bool:
        return not isinstance(self.body, TableEvent)
