"""What the table screen knows of a match, whether a server or this device runs it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol

from virage_client.api import Event, Match, Reaction


class Link(StrEnum):
    UP = "up"
    LOST = "lost"
    """The server doesn't answer. The connection keeps trying, and catches up by itself."""


@dataclass(frozen=True, slots=True)
class Update:
    match: Match | None
    """None only while the link has been lost from the start.

    Its `events` are those since the update before: none is ever skipped or repeated.
    """
    link: Link = Link.UP
    hand_over: int | None = None
    """The seat to pass the device to. The match is a spectator's until `take_over`."""


class Connection(Protocol):
    """What an action changes arrives through `watch`. One that is refused raises `ApiError`."""

    @property
    def offline(self) -> bool: ...

    def watch(self) -> AsyncIterator[Update]:
        """The match now and after each change, until the reader's task is cancelled.

        It goes on after the end, to tell of a `rematch_id`. An unknown match raises `ApiError`.
        """

    async def move(self, move: Any) -> None:
        """Play one of the last update's legal moves, however long the link stays lost.

        While a move is on its way, and when it is not the viewer's turn, this does nothing.
        """

    async def log(self) -> list[Event]:
        """Every event so far. Those of a later version than the last update's will also come by `watch`."""

    async def hint(self) -> Any:
        """A good move, in a match with no other person in it."""

    async def react(self, reaction: Reaction) -> None: ...

    async def start(self) -> None:
        """As the host of a waiting match, fill the empty seats with bots."""

    async def leave(self) -> None:
        """Give up a seat in a waiting match."""

    async def take_over(self) -> None:
        """Take the seat in hand: after a `hand_over`, or back from the bot that stood in."""

    async def resign(self) -> None: ...

    async def rematch(self) -> str:
        """The id of the next match."""
