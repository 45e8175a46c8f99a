"""Who is calling. A guard checks the token, and the `caller` or `viewer` dependency hands its player to the handler."""

from dataclasses import dataclass

from litestar.handlers import BaseRouteHandler
from litestar.types import Scope

from virage_api.domain.accounts.credentials import Credentials
from virage_api.lib.caller import Caller, TokenScope, id_of
from virage_api.lib.http.contract import DocumentedGuard
from virage_api.lib.http.request import Connection
from virage_api.lib.problems import Code, ProblemError

TOKEN_SCHEME = "token"


def no_token() -> ProblemError:
    return ProblemError(Code.UNAUTHENTICATED, "Send a player's token as `Authorization: Bearer TOKEN`.")


@dataclass
class _TokenGuard(DocumentedGuard):
    """Even where a token is optional, a bad one is refused: its sender is never taken for a spectator."""

    required: bool = False
    takes_ticket: bool = False
    errors = (Code.UNAUTHENTICATED, Code.UNAVAILABLE)

    def __post_init__(self) -> None:
        self.security = [{TOKEN_SCHEME: []}] if self.required else [{TOKEN_SCHEME: []}, {}]

    async def __call__(self, connection: Connection, _: BaseRouteHandler) -> None:
        credentials: Credentials = connection.app.state.credentials
        caller = None
        if (header := connection.headers.get("authorization")) is not None:
            scheme, _space, token = header.partition(" ")
            if scheme.lower() != "bearer":
                raise no_token()
            caller = await credentials.authenticate(token.strip())
        if self.takes_ticket and (ticket := connection.query_params.get("ticket")) is not None:
            caller = await credentials.by_ticket(ticket)
        if caller is None and self.required:
            raise no_token()
        connection.scope["user"] = caller


class _TokenIfGood(DocumentedGuard):
    """For a route that answers everyone alike, and only counts its limit by player."""

    security = ({TOKEN_SCHEME: []}, {})

    async def __call__(self, connection: Connection, handler: BaseRouteHandler) -> None:
        try:
            await token_optional(connection, handler)
        except ProblemError:
            connection.scope["user"] = None


class _FullScope(DocumentedGuard):
    """List it after `token_required`."""

    errors = (Code.FORBIDDEN,)

    async def __call__(self, connection: Connection, _: BaseRouteHandler) -> None:
        if connection.scope["user"].scope is not TokenScope.FULL:
            raise ProblemError(
                Code.FORBIDDEN, "This token only plays and reads. That needs one with the scope `full`."
            )


full_scope = _FullScope()
token_if_good = _TokenIfGood()
token_required = _TokenGuard(required=True)
token_optional = _TokenGuard()
token_or_ticket_optional = _TokenGuard(takes_ticket=True)
token_or_ticket_required = _TokenGuard(required=True, takes_ticket=True)


async def provide_caller(scope: Scope) -> Caller:
    """Behind `token_required`."""
    caller: Caller = scope["user"]
    return caller


async def provide_viewer(scope: Scope) -> str | None:
    """The id of the caller, or None for a stranger."""
    return id_of(scope["user"])
