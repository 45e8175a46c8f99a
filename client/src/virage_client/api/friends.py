"""The calls about friends and blocked players, reached as `Client.friends`."""

from dataclasses import dataclass
from typing import Any, Literal

from virage_client.api import wire
from virage_client.api.http import Http

_LARGEST_PAGE = 100


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    tag: str
    lookalike: str


@dataclass(frozen=True, slots=True)
class Friend(Person):
    status: Literal["friend", "sent", "received"]
    online: bool
    """Whether they are here now. It is False until both have said yes."""


class Friends:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def all(self) -> list[Friend]:
        """Friends, and the requests that wait either way."""
        return await self._every_page(Friend, "friends")

    async def add(self, player_id: str) -> Friend:
        """Ask, or accept."""
        return wire.read(Friend, await self._http.call("PUT", "players", "me", "friends", player_id))

    async def remove(self, player_id: str) -> None:
        """Withdraw a request, refuse one, or end a friendship."""
        await self._http.call("DELETE", "players", "me", "friends", player_id)

    async def recent_opponents(self) -> list[Person]:
        """Those who could be asked, the latest first."""
        return await self._every_page(Person, "opponents")

    async def blocked(self) -> list[Person]:
        return await self._every_page(Person, "blocks")

    async def block(self, player_id: str) -> None:
        await self._http.call("PUT", "players", "me", "blocks", player_id)

    async def unblock(self, player_id: str) -> None:
        await self._http.call("DELETE", "players", "me", "blocks", player_id)

    async def _every_page(self, kind: type[Person], name: str) -> list[Any]:
        items, cursor = [], None
        while True:
            query = {"cursor": cursor, "limit": _LARGEST_PAGE}
            page = wire.read_page(kind, await self._http.call("GET", "players", "me", name, query=query))
            items += page.items
            if (cursor := page.next_cursor) is None:
                return items
