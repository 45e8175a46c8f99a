from litestar import Controller, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.credentials import TICKET_MS, Credentials
from virage_api.domain.accounts.guards import token_required
from virage_api.domain.accounts.names import clean_name
from virage_api.domain.accounts.service import Players, present
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.clock import now_ms, to_time
from virage_api.lib.http.contract import Link
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.limits import Limiter, address_of
from virage_api.lib.problems import Code


class PlayerController(Controller):
    """What needs no token."""

    tags = ("players",)

    @post(
        "/players",
        errors=[Code.RATE_LIMITED],
        links=[Link("get_player", {"player_id": "$response.body#/id"})],
    )
    async def create_player(
        self,
        players: NamedDependency[Players],
        limiter: NamedDependency[Limiter],
        request: StrictRequest,
        data: JSONBody[schemas.NewPlayer],
    ) -> schemas.SignedInPlayer:
        """Create a player

        There is no password: the token is the player's only credential, so keep it.
        """
        name = clean_name(data.name)  # first, so that a refused name uses up nobody's sign-up
        await limiter.spend(limiter.new_players, address_of(request.scope))
        return await players.create(name, data.automated)

    @get("/players/{player_id:str}")
    async def get_player(self, players: NamedDependency[Players], player_id: PathId) -> schemas.Player:
        """Get a player"""
        return present(await players.get(player_id))

    @post("/transfers/redeem", errors=[Code.NOT_FOUND, Code.LIMIT_REACHED, Code.RATE_LIMITED])
    async def redeem_transfer(
        self,
        players: NamedDependency[Players],
        limiter: NamedDependency[Limiter],
        request: StrictRequest,
        data: JSONBody[schemas.Redemption],
    ) -> schemas.SignedInPlayer:
        """Sign in with a code from another device"""
        async with limiter.guessing("transfer", None, address_of(request.scope)):
            return await players.redeem_transfer(data.code)


class OwnPlayerController(Controller):
    path = "/players/me"
    tags = ("players",)
    guards = (token_required,)

    @get()
    async def get_me(self, caller: NamedDependency[Caller]) -> schemas.Player:
        """Get your player"""
        return present(caller)

    @patch(guards=[RateLimit(limits.RENAMES)])
    async def update_me(
        self,
        players: NamedDependency[Players],
        caller: NamedDependency[Caller],
        data: JSONBody[schemas.PlayerChanges],
    ) -> schemas.Player:
        """Change your player

        A new name shows in your matches, past and present.
        """
        return present(await players.change(caller.id, data))

    @delete()
    async def delete_me(self, players: NamedDependency[Players], caller: NamedDependency[Caller]) -> None:
        """Delete your player

        It leaves or resigns its matches, and its name and tokens are erased. Its matches stay whole for the others.
        """
        await players.delete(caller)

    @get("/tokens")
    async def list_tokens(
        self, players: NamedDependency[Players], caller: NamedDependency[Caller]
    ) -> schemas.TokenList:
        """List your tokens"""
        return schemas.TokenList(await players.tokens(caller))

    @post(
        "/tokens",
        guards=[RateLimit(limits.CHANGES)],
        errors=[Code.LIMIT_REACHED],
        links=[Link("revoke_token", {"token_id": "$response.body#/id"})],
    )
    async def create_token(
        self,
        players: NamedDependency[Players],
        caller: NamedDependency[Caller],
        data: JSONBody[schemas.NewToken],
    ) -> schemas.IssuedToken:
        """Create another token

        Give each program its own, so that you can revoke one alone.
        """
        return await players.issue_token(caller.id, data.label)

    @delete("/tokens/{token_id:str}")
    async def revoke_token(
        self, players: NamedDependency[Players], caller: NamedDependency[Caller], token_id: PathId
    ) -> None:
        """Revoke a token

        Revoking your last one signs you out for good.
        """
        await players.revoke_token(caller.id, token_id)

    @post(
        "/transfers",
        guards=[RateLimit(limits.CHANGES)],
        links=[Link("redeem_transfer", body={"code": "$response.body#/code"})],
    )
    async def create_transfer(
        self, players: NamedDependency[Players], caller: NamedDependency[Caller]
    ) -> schemas.Transfer:
        """Get a code for another device

        It works once, within ten minutes. It cancels your earlier codes.
        """
        return await players.offer_transfer(caller)

    @post("/tickets", guards=[RateLimit(limits.CHANGES)])
    async def create_ticket(
        self, credentials: NamedDependency[Credentials], caller: NamedDependency[Caller]
    ) -> schemas.Ticket:
        """Get a ticket for sockets and streams

        A browser's `WebSocket` and `EventSource` can't send a header. Open them with `?ticket=` within a minute.
        """
        return schemas.Ticket(await credentials.issue_ticket(caller), to_time(now_ms() + TICKET_MS))
