from litestar import Controller, delete, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.guards import full_scope, token_required
from virage_api.domain.accounts.operator_codes import OperatorCodes
from virage_api.domain.accounts.recovery import RecoveryCodes
from virage_api.domain.accounts.tokens import Tokens
from virage_api.domain.accounts.transfers import Transfers
from virage_api.domain.accounts.user_agents import user_agent_of
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.codes import read_code
from virage_api.lib.http.contract import Link
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.limits import Limiter, address_of
from virage_api.lib.problems import Code, ProblemError

_REDEEM = Link("redeem_transfer", body={"code": "$response.body#/code"})
_AS_THE_OWNER = (token_required, full_scope, RateLimit(limits.CHANGES))


class CodeController(Controller):
    """The codes that sign a device in."""

    tags = ("players",)

    @post("/players/me/transfers", guards=_AS_THE_OWNER, links=[_REDEEM])
    async def create_transfer(
        self, transfers: NamedDependency[Transfers], caller: NamedDependency[Caller]
    ) -> schemas.Transfer:
        """Get a code for another device

        It works once, within ten minutes. It cancels your earlier codes.
        """
        return await transfers.offer(caller)

    @post("/players/me/recovery", guards=_AS_THE_OWNER, links=[_REDEEM])
    async def create_recovery_code(
        self, recovery_codes: NamedDependency[RecoveryCodes], caller: NamedDependency[Caller]
    ) -> schemas.RecoveryCode:
        """Get a recovery code to write down

        It signs you in any number of times, until a new one replaces it.
        """
        return await recovery_codes.replace(caller.id)

    @get("/players/me/recovery", guards=[token_required])
    async def get_recovery(
        self, recovery_codes: NamedDependency[RecoveryCodes], caller: NamedDependency[Caller]
    ) -> schemas.Recovery:
        """See whether you have a recovery code"""
        return await recovery_codes.status(caller.id)

    @delete("/players/me/recovery", guards=_AS_THE_OWNER)
    async def cancel_recovery_code(
        self, recovery_codes: NamedDependency[RecoveryCodes], caller: NamedDependency[Caller]
    ) -> None:
        """Cancel your recovery code"""
        await recovery_codes.cancel(caller.id)

    @post("/transfers/redeem", errors=[Code.NOT_FOUND, Code.LIMIT_REACHED, Code.RATE_LIMITED])
    async def redeem_transfer(
        self,
        transfers: NamedDependency[Transfers],
        recovery_codes: NamedDependency[RecoveryCodes],
        operator_codes: NamedDependency[OperatorCodes],
        tokens: NamedDependency[Tokens],
        limiter: NamedDependency[Limiter],
        request: StrictRequest,
        data: JSONBody[schemas.Redemption],
    ) -> schemas.SignedInPlayer:
        """Sign in with a code

        It is a code from another device or from the server's operator, or your recovery code.
        """
        code = read_code(data.code)
        async with limiter.guessing("transfer", None, address_of(request.scope)):
            player_id = (
                await recovery_codes.owner(code)
                or await operator_codes.spend(code)
                or await transfers.spend(code)
            )
            if player_id is None:
                raise ProblemError(
                    Code.NOT_FOUND, "That `code` is wrong, has expired, was used already, or was replaced."
                )
            return await tokens.sign_in(player_id, user_agent_of(request))
