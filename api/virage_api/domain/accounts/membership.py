"""A private server: signing up takes its members' code, and every other route takes a token."""

import hmac
import unicodedata

from litestar.handlers import BaseRouteHandler

from virage_api.domain.accounts.guards import token_or_ticket_required, token_required
from virage_api.lib.codes import fingerprint, read_code
from virage_api.lib.http.parameters import parameters_of
from virage_api.lib.http.request import Connection
from virage_api.lib.limits import Limiter
from virage_api.lib.problems import Code, ProblemError

MEMBERS_ONLY = "members_only"
"""The `reason` of each refusal, by which a client tells that the server is private."""

OPEN_TO_STRANGERS = frozenset(
    {
        "get_health",
        "head_health",
        "get_readiness",
        "head_readiness",
        "get_server",
        "list_games",
        "get_game_texts",
        "get_push_key",
        "create_player",
        "redeem_transfer",
        "create_sign_in_options",
        "sign_in_with_passkey",
    }
)
"""The ways in, and the operations that tell nothing of players or matches. A new route is closed until it is here."""


def read_members_code(typed: str) -> str:
    """People choose these codes, so accents and the kind of apostrophe count no more than case and spaces do."""
    letters = unicodedata.normalize("NFKD", typed.casefold())
    return read_code("".join(c for c in letters if unicodedata.category(c)[0] in "LNS"))


class Membership:
    def __init__(self, code: str | None, limiter: Limiter) -> None:
        self.code = code
        """None on a server that anyone may join."""
        self._limiter = limiter

    async def admit(self, typed: str | None, address: str) -> None:
        """Raises unless this server is open to all, or `typed` is its code."""
        if self.code is None:
            return
        if not typed:
            detail = "This server is private. Send its members' `code`, which its organiser has."
            raise ProblemError(Code.BAD_INVITE, detail, reason=MEMBERS_ONLY)
        async with self._limiter.guessing("invite", None, address):
            # Hashed first, so that the time taken doesn't give the code's length away either.
            given, wanted = (fingerprint(read_members_code(code)) for code in (typed, self.code))
            if not hmac.compare_digest(given, wanted):
                detail = "That `code` is not this server's members' code."
                raise ProblemError(Code.BAD_INVITE, detail, reason=MEMBERS_ONLY)


async def members_only(connection: Connection, handler: BaseRouteHandler) -> None:
    """The guard of every API route. It does nothing on a server that is open to all."""
    membership: Membership = connection.app.state.membership
    if membership.code is None or handler.handler_name in OPEN_TO_STRANGERS:
        return
    if "ticket" in connection.query_params and "ticket" in parameters_of(handler):
        await token_or_ticket_required(connection, handler)
    elif "authorization" in connection.headers:
        await token_required(connection, handler)
    else:
        detail = "This server is private. Sign up with its members' code, then send your token."
        raise ProblemError(Code.UNAUTHENTICATED, detail, reason=MEMBERS_ONLY)
