"""The interface that the table screen uses to follow and play a match, online or offline."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol

from virage_client.api import Event, Match, Reaction


class Link(StrEnum):
    """Whether the server can be reached."""

    UP = "up"
    LOST = "lost"
    """The server doesn't answer. The connection keeps trying, and catches up by itself."""


@dataclass(frozen=True, slots=True)
class Update:
    match: Match | None
    """The match, or None if the server has not been reached yet.

    Its `events` are those since the previous update: none is skipped or repeated.
    """
    link: Link = Link.UP
    hand_over: int | None = None
    """The seat to pass the device to. Until `take_over` is called, `match` is a spectator's view."""


class Connection(Protocol):
    """An action's effect arrives through `watch`. A refused action raises `ApiError`."""

    @property
    def offline(self) -> bool: ...

    def watch(self) -> AsyncIterator[Update]:
        """Yield the match now and after each change, until the caller's task is cancelled.

        It continues after the match ends, to report a `rematch_id`. An unknown match raises `ApiError`.
        """

    async def move(self, move: Any) -> None:
        """Play one of the last update's legal moves. If the link is lost, wait for it to return.

        It does nothing while another move is being sent, or when it is not the viewer's turn. If the caller is
        cancelled, or the app closed, the device's outbox sends the move later.
        """

    async def log(self) -> list[Event]:
        """Every event so far. Those later than the last update will also arrive through `watch`."""

    async def hint(self) -> Any:
        """A good move, in a match with no other person in it."""

    async def react(self, reaction: Reaction) -> None: ...

    async def start(self) -> None:
        """As the host of a waiting match, fill the empty seats with bots."""

    async def leave(self) -> None:
        """Give up a seat in a waiting match."""

    async def take_over(self) -> None:
        """Take control of a seat: after a `hand_over`, or back from the bot that was playing it."""

    async def resign(self, seat: int) -> None:
        """Resign the seat that the player was asked about. A shared device may be waiting for another by now."""

    async def rematch(self) -> str:
        """Create or join the rematch, and return its id."""
