"""The events that every game's matches share, such as a player joining. All viewers get the same ones."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from virage_api.domain.matches.stored import Status

Who: TypeAlias = Annotated[
    str | None, Meta(description="Null for a bot. Missing from an event that an earlier release stored.")
]
"""Seats change hands until the start, so a seat's number doesn't say who it was."""
WhoWhileWaiting: TypeAlias = Annotated[
    str | None, Meta(description="Given only before the start, while the seat may still change hands.")
]
WhichBot: TypeAlias = Annotated[
    str | None, Meta(description="A bot's level. Missing from an event that an earlier release stored.")
]


class Reaction(StrEnum):
    HELLO = "hello"
    WELL_PLAYED = "well_played"
    OOPS = "oops"
    GRR = "grr"
    HURRY = "hurry"
    THANKS = "thanks"


class MatchEvent(Struct, tag_field="type"):
    pass


class Joined(MatchEvent, tag="joined"):
    """A player or a bot took a seat."""

    seat: int
    player_id: Who = None
    bot: WhichBot = None


class Left(MatchEvent, tag="left"):
    """A player gave up a seat before the start, or the host freed it. One who changes seats then joins another."""

    seat: int
    player_id: Who = None
    freed: bool = False
    bot: WhichBot = None


class Renamed(MatchEvent, tag="renamed", omit_defaults=True):
    """A player's name changed, or was erased."""

    seat: int
    player_id: WhoWhileWaiting = None


class MatchStarted(MatchEvent, tag="match_started"):
    """The seats are full and the game is set up."""


class Resigned(MatchEvent, tag="resigned"):
    """A player gave up. A bot plays the seat out, and it places last."""

    seat: int


class Nudged(MatchEvent, tag="nudged"):
    """The seat `by` put `seat` on a clock, in a match that has none."""

    seat: int
    by: int


class Declined(MatchEvent, tag="declined"):
    """A player turned down the seat that was offered to them."""

    player_id: str


class TimedOut(MatchEvent, tag="timed_out"):
    """A player's clock ran out, so a bot made that one move."""

    seat: int


class WentAway(MatchEvent, tag="went_away"):
    """After three time-outs in a row, a bot stands in."""

    seat: int


class CameBack(MatchEvent, tag="came_back"):
    """A player took the seat back from its stand-in."""

    seat: int


class Reacted(MatchEvent, tag="reacted", omit_defaults=True):
    """A player sent one of the fixed reactions."""

    seat: int
    reaction: Reaction
    player_id: WhoWhileWaiting = None


class MatchEnded(MatchEvent, tag="match_ended"):
    """Nothing follows this event."""

    status: Status


MATCH_EVENTS = (
    Joined,
    Left,
    Renamed,
    MatchStarted,
    Resigned,
    Nudged,
    Declined,
    TimedOut,
    WentAway,
    CameBack,
    Reacted,
    MatchEnded,
)
