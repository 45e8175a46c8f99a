from collections.abc import Sequence
from typing import Protocol

import msgspec

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.credentials import Credentials
from virage_api.domain.accounts.names import clean_name
from virage_api.domain.accounts.repository import PlayerRepository, PlayerRow, TokenRow
from virage_api.lib.caller import Caller
from virage_api.lib.clock import MINUTE, now_ms, to_time
from virage_api.lib.codes import fingerprint, new_code, new_id, new_secret, read_code
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.live.store import LiveStore

MAX_TOKENS = 50
TRANSFER_MS = 10 * MINUTE


class PlayerHook(Protocol):
    """Another domain's part in a change to a player. After a failure it is called again, so it must bear repeating."""

    async def player_changed(self, player_id: str, name: str, automated: bool) -> None: ...

    async def player_deleted(self, player_id: str) -> None: ...


def present(player: PlayerRow | Caller) -> schemas.Player:
    return schemas.Player(player.id, player.name, player.automated, to_time(player.created_at))


def _signed_in(player: PlayerRow, secret: str) -> schemas.SignedInPlayer:
    return schemas.SignedInPlayer(
        player.id, player.name, player.automated, to_time(player.created_at), secret
    )


def _new_token(player_id: str, label: str | None) -> tuple[TokenRow, str]:
    secret = new_secret("vrg")
    return TokenRow(new_id(), player_id, fingerprint(secret), label, now_ms()), secret


class Players:
    def __init__(
        self,
        repository: PlayerRepository,
        credentials: Credentials,
        store: LiveStore,
        hooks: Sequence[PlayerHook],
    ) -> None:
        self._repository = repository
        self._credentials = credentials
        self._store = store
        self._hooks = hooks

    async def create(self, name: str, automated: bool) -> schemas.SignedInPlayer:
        """`name` is as `clean_name` gives it."""
        player = PlayerRow(new_id(), name, automated, now_ms())
        token, secret = _new_token(player.id, None)
        await self._repository.add(player, token)
        await self._credentials.share(Caller(*player, token.hash))
        return _signed_in(player, secret)

    async def get(self, player_id: str) -> PlayerRow:
        player = await self._repository.get(player_id)
        if player is None:
            raise ProblemError(Code.NOT_FOUND, "There is no such player.")
        return player

    async def change(self, player_id: str, asked: schemas.PlayerChanges) -> PlayerRow:
        changes = msgspec.to_builtins(asked)
        if "name" in changes:
            changes["name"] = clean_name(changes["name"])
        if changes:
            await self._repository.change(player_id, changes)
        player = await self.get(player_id)
        for token in await self._repository.tokens(player_id):
            await self._credentials.share(Caller(*player, token.hash))
        for hook in self._hooks:
            await hook.player_changed(player_id, player.name, player.automated)
        return player

    async def delete(self, caller: Caller) -> None:
        """The caller's own token goes last, so that it can send this again if a store fails halfway."""
        for token in await self._repository.tokens(caller.id):
            if token.hash != caller.token_hash:
                await self._credentials.revoke(token.hash)
        for hook in self._hooks:
            await hook.player_deleted(caller.id)
        await self._repository.erase(caller.id, now_ms())
        await self._credentials.revoke(caller.token_hash)

    async def tokens(self, caller: Caller) -> list[schemas.Token]:
        return [
            schemas.Token(token.id, token.label, to_time(token.created_at), token.hash == caller.token_hash)
            for token in await self._repository.tokens(caller.id)
        ]

    async def issue_token(self, player_id: str, label: str | None) -> schemas.IssuedToken:
        token, secret = _new_token(player_id, None if label is None else clean_name(label, "label"))
        await self._add_token(await self._with_room_for_a_token(player_id), token)
        return schemas.IssuedToken(token.id, token.label, to_time(token.created_at), secret)

    async def _with_room_for_a_token(self, player_id: str) -> PlayerRow:
        if len(await self._repository.tokens(player_id)) >= MAX_TOKENS:
            raise ProblemError(
                Code.LIMIT_REACHED, f"A player has at most {MAX_TOKENS} tokens. Revoke one first."
            )
        return await self.get(player_id)

    async def _add_token(self, player: PlayerRow, token: TokenRow) -> None:
        await self._repository.add_token(token)
        await self._credentials.share(Caller(*player, token.hash))

    async def revoke_token(self, player_id: str, token_id: str) -> None:
        token = next(
            (token for token in await self._repository.tokens(player_id) if token.id == token_id), None
        )
        if token is None:
            raise ProblemError(Code.NOT_FOUND, "You have no token with that id.")
        await self._credentials.revoke(token.hash)
        await self._repository.drop_token(token.id)

    async def offer_transfer(self, caller: Caller) -> schemas.Transfer:
        """The code stands for the token that asked for it, so revoking that token voids the code.

        Only a player's latest code works. One write names it, so of codes made at once exactly one is left.
        """
        code = new_code()
        code_hash = fingerprint(code)
        await self._store.put(f"transfer:{code_hash}", caller.token_hash.encode(), TRANSFER_MS)
        await self._store.put(f"latest-transfer:{caller.id}", code_hash.encode(), TRANSFER_MS)
        return schemas.Transfer(code, to_time(now_ms() + TRANSFER_MS))

    async def redeem_transfer(self, typed: str) -> schemas.SignedInPlayer:
        code_hash = fingerprint(read_code(typed))
        owner = await self._owner_of_transfer(code_hash)
        player = await self._with_room_for_a_token(owner.id) if owner else None
        # The code is spent last, so that it stays good after a refusal.
        if player is None or await self._store.take(f"transfer:{code_hash}") is None:
            raise ProblemError(
                Code.NOT_FOUND, "That `code` is wrong, has expired, was used already, or was replaced."
            )
        token, secret = _new_token(player.id, None)
        await self._add_token(player, token)
        return _signed_in(player, secret)

    async def _owner_of_transfer(self, code_hash: str) -> Caller | None:
        token_hash = await self._store.get(f"transfer:{code_hash}")
        owner = await self._repository.by_token(token_hash.decode()) if token_hash else None
        if owner is None:
            return None
        # A code made by an earlier release has no record of being the latest.
        latest = await self._store.get(f"latest-transfer:{owner.id}")
        return owner if latest in (None, code_hash.encode()) else None
