"""Creating, changing and deleting a player."""

from collections.abc import Sequence
from typing import Protocol

import msgspec

from virage_api.domain.accounts import present, schemas
from virage_api.domain.accounts.credentials import Credentials
from virage_api.domain.accounts.names import clean_name
from virage_api.domain.accounts.repository import PlayerRepository, PlayerRow
from virage_api.domain.accounts.tokens import caller_of, new_token
from virage_api.lib.clock import now_ms
from virage_api.lib.codes import new_id


class PlayerHook(Protocol):
    """Another domain's part in a change to a player. After a failure it is called again, so it must bear repeating."""

    async def player_changed(self, player_id: str, name: str, automated: bool) -> None: ...

    async def player_deleted(self, player_id: str) -> None: ...


class Players:
    def __init__(
        self, repository: PlayerRepository, credentials: Credentials, hooks: Sequence[PlayerHook]
    ) -> None:
        self._repository = repository
        self._credentials = credentials
        self._hooks = hooks

    async def create(self, name: str, automated: bool, user_agent: str | None) -> schemas.SignedInPlayer:
        """`name` is as `clean_name` gives it."""
        player = PlayerRow(new_id(), name, automated, now_ms())
        token, secret = new_token(player.id, user_agent)
        await self._repository.add(player, token)
        await self._credentials.share(caller_of(player, token))
        return present.signed_in(player, secret)

    async def get(self, player_id: str) -> PlayerRow:
        return await self._repository.require(player_id)

    async def everyone(self) -> list[schemas.ListedPlayer]:
        return [present.listed(*row) for row in await self._repository.everyone()]

    async def change(self, player_id: str, asked: schemas.PlayerChanges) -> PlayerRow:
        changes = msgspec.to_builtins(asked)
        if "name" in changes:
            changes["name"] = clean_name(changes["name"])
        if changes:
            await self._repository.change(player_id, changes)
        player = await self.get(player_id)
        for token in await self._repository.tokens(player_id):
            await self._credentials.share(caller_of(player, token))
        for hook in self._hooks:
            await hook.player_changed(player_id, player.name, player.automated)
        return player

    async def delete(self, player_id: str, asking_token_hash: str | None = None) -> None:
        """The token that asks goes last, so that it can ask again if a store fails halfway."""
        revoked = {token.hash for token in await self._repository.tokens(player_id)} - {asking_token_hash}
        for token_hash in revoked:
            await self._credentials.revoke(token_hash)
        for hook in self._hooks:
            await hook.player_deleted(player_id)
        # Among these is any token with which the player has signed in meanwhile.
        erased = await self._repository.erase(player_id, now_ms())
        for token_hash in filter(None, {*erased, asking_token_hash} - revoked):
            await self._credentials.revoke(token_hash)
