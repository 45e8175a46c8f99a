"""A player's tokens: one for each device that has signed in, and those made for programs."""

from virage_api.domain.accounts import present, schemas
from virage_api.domain.accounts.credentials import Credentials
from virage_api.domain.accounts.names import clean_name
from virage_api.domain.accounts.repository import PlayerRepository, PlayerRow, TokenRow
from virage_api.lib.caller import Caller, TokenScope
from virage_api.lib.clock import HOUR, now_ms, to_time
from virage_api.lib.codes import fingerprint, new_id, new_secret
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.sql.database import is_outage

MAX_TOKENS = 50


def new_token(
    player_id: str, user_agent: str | None, label: str | None = None, scope: TokenScope = TokenScope.FULL
) -> tuple[TokenRow, str]:
    """What is stored, and the secret."""
    secret = new_secret("vrg")
    return TokenRow(
        new_id(), player_id, fingerprint(secret), label, now_ms(), scope, user_agent, None
    ), secret


def caller_of(player: PlayerRow, token: TokenRow) -> Caller:
    return Caller(*player, token.hash, TokenScope(token.scope))


class Tokens:
    def __init__(self, repository: PlayerRepository, credentials: Credentials) -> None:
        self._repository = repository
        self._credentials = credentials

    async def of(self, caller: Caller) -> list[schemas.Token]:
        return [present.token(token, caller) for token in await self._repository.tokens(caller.id)]

    async def issue(self, player_id: str, asked: schemas.NewToken) -> schemas.IssuedToken:
        label = None if asked.label is None else clean_name(asked.label, "label")
        await self.require_room(player_id)
        token, secret = new_token(player_id, None, label, asked.scope)
        await self._add(await self._repository.require(player_id), token)
        return schemas.IssuedToken(token.id, token.label, to_time(token.created_at), secret, asked.scope)

    async def require_room(self, player_id: str) -> None:
        if len(await self._repository.tokens(player_id)) >= MAX_TOKENS:
            raise ProblemError(
                Code.LIMIT_REACHED, f"A player has at most {MAX_TOKENS} tokens. Revoke one first."
            )

    async def sign_in(self, player_id: str, user_agent: str | None) -> schemas.SignedInPlayer:
        """At the limit, the device that was seen longest ago is signed out: its player may have no other way in."""
        player = await self._repository.require(player_id)
        if len(held := await self._repository.tokens(player_id)) >= MAX_TOKENS:
            await self._drop(
                min(held, key=lambda old: (old.label is not None, old.seen_at or old.created_at))
            )
        token, secret = new_token(player_id, user_agent)
        await self._add(player, token)
        return present.signed_in(player, secret)

    async def revoke(self, player_id: str, token_id: str) -> None:
        held = {token.id: token for token in await self._repository.tokens(player_id)}
        if token_id not in held:
            raise ProblemError(Code.NOT_FOUND, "You have no token with that id.")
        await self._drop(held[token_id])

    async def note_seen(self, caller: Caller, user_agent: str | None) -> None:
        """It is stored once an hour at most, and skipped while the database is away."""
        try:
            await self._repository.note_seen(caller.token_hash, user_agent, now_ms(), now_ms() - HOUR)
        except Exception as error:
            if not is_outage(error):
                raise

    async def _add(self, player: PlayerRow, token: TokenRow) -> None:
        await self._repository.add_token(token)
        await self._credentials.share(caller_of(player, token))

    async def _drop(self, token: TokenRow) -> None:
        await self._credentials.revoke(token.hash)
        await self._repository.drop_token(token.id)
