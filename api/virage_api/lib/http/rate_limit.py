from dataclasses import dataclass

from litestar.handlers import BaseRouteHandler

from virage_api.lib.http.contract import DocumentedGuard
from virage_api.lib.http.request import Connection
from virage_api.lib.limits import Limiter, Rate, address_of
from virage_api.lib.problems import Code


@dataclass
class RateLimit(DocumentedGuard):
    """Counts a request against its player, or with no token against its address. List it after the token's guard."""

    rate: Rate
    errors = (Code.RATE_LIMITED,)

    async def __call__(self, connection: Connection, _: BaseRouteHandler) -> None:
        limiter: Limiter = connection.app.state.limiter
        caller = connection.scope.get("user")
        await limiter.spend(self.rate, caller.id if caller else address_of(connection.scope))
