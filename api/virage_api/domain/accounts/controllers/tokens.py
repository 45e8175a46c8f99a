from litestar import Controller, delete, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.credentials import TICKET_MS, Credentials
from virage_api.domain.accounts.guards import full_scope, token_required
from virage_api.domain.accounts.tokens import Tokens
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.clock import now_ms, to_time
from virage_api.lib.http.contract import Link
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.problems import Code


class TokenController(Controller):
    path = "/players/me"
    tags = ("players",)
    guards = (token_required,)

    @get("/tokens")
    async def list_tokens(
        self, tokens: NamedDependency[Tokens], caller: NamedDependency[Caller]
    ) -> schemas.TokenList:
        """List your tokens"""
        return schemas.TokenList(await tokens.of(caller))

    @post(
        "/tokens",
        guards=[full_scope, RateLimit(limits.CHANGES)],
        errors=[Code.LIMIT_REACHED],
        links=[Link("revoke_token", {"token_id": "$response.body#/id"})],
    )
    async def create_token(
        self,
        tokens: NamedDependency[Tokens],
        caller: NamedDependency[Caller],
        data: JSONBody[schemas.NewToken],
    ) -> schemas.IssuedToken:
        """Create another token

        Give each program its own, with the scope `play`, so that you can revoke it and it can't revoke yours.
        """
        return await tokens.issue(caller.id, data)

    @delete("/tokens/{token_id:str}", guards=[full_scope])
    async def revoke_token(
        self, tokens: NamedDependency[Tokens], caller: NamedDependency[Caller], token_id: PathId
    ) -> None:
        """Revoke a token

        Its subscriptions end with it. With no passkey or recovery code, revoking your last one signs you out for good.
        """
        await tokens.revoke(caller.id, token_id)

    @post("/tickets", guards=[RateLimit(limits.CHANGES)])
    async def create_ticket(
        self, credentials: NamedDependency[Credentials], caller: NamedDependency[Caller]
    ) -> schemas.Ticket:
        """Get a ticket for sockets and streams

        A browser's `WebSocket` and `EventSource` can't send a header. Open them with `?ticket=` within a minute.
        """
        return schemas.Ticket(await credentials.issue_ticket(caller), to_time(now_ms() + TICKET_MS))
