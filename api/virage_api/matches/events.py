"""What happens around a game rather than in it. Like a game's events, these are the same for everyone."""

from enum import StrEnum

from msgspec import Struct

from virage_api.matches.table import Status


class Reaction(StrEnum):
    HELLO = "hello"
    WELL_PLAYED = "well_played"
    OOPS = "oops"
    GRR = "grr"
    HURRY = "hurry"
    THANKS = "thanks"


class TableEvent(Struct, tag_field="type"):
    pass


class Joined(TableEvent, tag="joined"):
    """A player or a bot took a seat."""

    seat: int


class Left(TableEvent, tag="left"):
    """A player gave up a seat before the start."""

    seat: int


class Renamed(TableEvent, tag="renamed"):
    """A player's name changed, or was erased."""

    seat: int


class MatchStarted(TableEvent, tag="match_started"):
    """The seats are full and the game is set up."""


class Resigned(TableEvent, tag="resigned"):
    """A player gave up. A bot plays the seat out, and it places last."""

    seat: int


class TimedOut(TableEvent, tag="timed_out"):
    """A player's clock ran out, so a bot made that one move."""

    seat: int


class WentAway(TableEvent, tag="went_away"):
    """After three time-outs in a row, a bot stands in."""

    seat: int


class CameBack(TableEvent, tag="came_back"):
    """A player took the seat back from its stand-in."""

    seat: int


class Reacted(TableEvent, tag="reacted"):
    """A player sent one of the fixed reactions."""

    seat: int
    reaction: Reaction


class MatchEnded(TableEvent, tag="match_ended"):
    """Nothing follows this event."""

    status: Status


TABLE_EVENTS = (
    Joined,
    Left,
    Renamed,
    MatchStarted,
    Resigned,
    TimedOut,
    WentAway,
    CameBack,
    Reacted,
    MatchEnded,
)
