import asyncio

from virage_api.domain.accounts.repository import PlayerRepository
from virage_api.domain.friends.repository import FriendRepository, status_of
from virage_api.domain.friends.schemas import Friend, FriendPage, FriendStatus, Person, PersonPage
from virage_api.domain.matches.archiver import Archiver
from virage_api.domain.matches.invitations import Invitations
from virage_api.lib.codes import Id
from virage_api.lib.paging import read_cursor, write_cursor
from virage_api.lib.presence import Presence
from virage_api.lib.problems import Code, ProblemError, invalid
from virage_api.storage.live.store import LiveStore
from virage_api.storage.sql.database import AnyRow

FRIENDS_NOTICE = "friends"
"""It names the players whose lists of friends have changed."""


class Friends:
    """It is one of the accounts domain's `PlayerHook`s."""

    def __init__(
        self,
        repository: FriendRepository,
        players: PlayerRepository,
        invitations: Invitations,
        archiver: Archiver,
        presence: Presence,
        store: LiveStore,
    ) -> None:
        self._repository = repository
        self._players = players
        self._invitations = invitations
        self._archiver = archiver
        self._presence = presence
        self._store = store

    async def page(self, player_id: str, cursor: str | None, limit: int) -> FriendPage:
        rows = await self._repository.linked(player_id, _after(cursor), limit + 1)
        return FriendPage(await asyncio.gather(*map(self._friend, rows[:limit])), _next(rows, limit))

    async def add(self, player_id: str, other_id: str) -> Friend:
        """If the other blocks the player, the request looks sent, and is never shown."""
        await self._require_another(player_id, other_id)
        row = await self._repository.link(player_id, other_id)
        if row is None:
            raise ProblemError(Code.BLOCKED, "You have blocked this player. Unblock them first.")
        unwanted = await self._repository.blocking(player_id, [other_id])
        await self._announce(player_id, *({other_id} - unwanted))
        return await self._friend(row)

    async def remove(self, player_id: str, other_id: str) -> None:
        await self._require_another(player_id, other_id)
        await self._repository.unlink(player_id, other_id)
        await self._announce(player_id, other_id)

    async def recent_opponents(self, player_id: str, limit: int) -> PersonPage:
        await self._archiver.archive_ended_of(player_id)
        rows = await self._repository.recent_opponents(player_id, limit)
        return PersonPage([Person.of(*row) for row in rows], None)

    async def blocked(self, player_id: str, cursor: str | None, limit: int) -> PersonPage:
        rows = await self._repository.blocked(player_id, _after(cursor), limit + 1)
        return PersonPage([Person.of(*row) for row in rows[:limit]], _next(rows, limit))

    async def block(self, player_id: str, other_id: str) -> None:
        await self._require_another(player_id, other_id)
        was_linked = await self._repository.block(player_id, other_id)
        await self._invitations.decline_from(player_id, other_id)
        await self._announce(player_id, *([other_id] if was_linked else []))

    async def unblock(self, player_id: str, other_id: str) -> None:
        await self._require_another(player_id, other_id)
        await self._repository.unblock(player_id, other_id)
        await self._announce(player_id)

    async def player_changed(self, player_id: str, name: str, automated: bool) -> None:
        """No name is stored here."""

    async def player_deleted(self, player_id: str) -> None:
        await self._announce(*await self._repository.erase(player_id))

    async def _require_another(self, player_id: str, other_id: str) -> None:
        if other_id == player_id:
            raise invalid("`player_id` is your own.")
        await self._players.require(other_id)

    async def _friend(self, row: AnyRow) -> Friend:
        status = status_of(row)
        online = status is FriendStatus.FRIEND and await self._presence.is_here(row.id)
        return Friend.of(row.id, row.name, status, online)

    async def _announce(self, *player_ids: str) -> None:
        await self._store.announce(" ".join([FRIENDS_NOTICE, *player_ids]))


def _after(cursor: str | None) -> str:
    return "" if cursor is None else str(read_cursor(cursor, Id))


def _next(rows: list[AnyRow], limit: int) -> str | None:
    return write_cursor(rows[limit - 1].id) if rows[limit:] else None
