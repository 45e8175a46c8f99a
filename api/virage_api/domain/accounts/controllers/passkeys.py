from litestar import Controller, delete, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from virage_api.domain.accounts import schemas
from virage_api.domain.accounts.guards import full_scope, token_required
from virage_api.domain.accounts.passkeys import Passkeys
from virage_api.domain.accounts.tokens import Tokens
from virage_api.domain.accounts.user_agents import user_agent_of
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import Link
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.problems import Code

_AS_THE_OWNER = (full_scope, RateLimit(limits.PASSKEYS))


class OwnPasskeyController(Controller):
    path = "/players/me/passkeys"
    tags = ("players",)
    guards = (token_required,)

    @get()
    async def list_passkeys(
        self, passkeys: NamedDependency[Passkeys], caller: NamedDependency[Caller]
    ) -> schemas.PasskeyList:
        """List your passkeys"""
        return schemas.PasskeyList(await passkeys.of(caller.id))

    @post("/options", guards=_AS_THE_OWNER, errors=[Code.NO_PASSKEYS_HERE, Code.LIMIT_REACHED])
    async def create_passkey_options(
        self, passkeys: NamedDependency[Passkeys], caller: NamedDependency[Caller], request: StrictRequest
    ) -> schemas.PasskeyOptions:
        """Start to make a passkey

        Give the options to `navigator.credentials.create`, on a page of this server.
        """
        return await passkeys.creation_options(caller, request.host)

    @post(
        guards=_AS_THE_OWNER,
        errors=[Code.BAD_PASSKEY, Code.NO_PASSKEYS_HERE, Code.LIMIT_REACHED],
        links=[Link("remove_passkey", {"passkey_id": "$response.body#/id"})],
    )
    async def add_passkey(
        self,
        passkeys: NamedDependency[Passkeys],
        caller: NamedDependency[Caller],
        request: StrictRequest,
        data: JSONBody[schemas.PasskeyAnswer],
    ) -> schemas.Passkey:
        """Save your player with a passkey"""
        return await passkeys.add(caller.id, request.host, data.credential, user_agent_of(request))

    @delete("/{passkey_id:str}", guards=_AS_THE_OWNER)
    async def remove_passkey(
        self, passkeys: NamedDependency[Passkeys], caller: NamedDependency[Caller], passkey_id: PathId
    ) -> None:
        """Remove a passkey

        The devices that it has signed in stay so.
        """
        await passkeys.remove(caller.id, passkey_id)


class PasskeySignInController(Controller):
    path = "/passkeys"
    tags = ("players",)
    guards = (RateLimit(limits.PASSKEYS),)

    @post("/options", errors=[Code.NO_PASSKEYS_HERE])
    async def create_sign_in_options(
        self, passkeys: NamedDependency[Passkeys], request: StrictRequest
    ) -> schemas.PasskeyOptions:
        """Start to sign in with a passkey

        Give the options to `navigator.credentials.get`, on a page of this server.
        """
        return await passkeys.request_options(request.host)

    @post("/sign-in", errors=[Code.BAD_PASSKEY, Code.NOT_FOUND, Code.NO_PASSKEYS_HERE])
    async def sign_in_with_passkey(
        self,
        passkeys: NamedDependency[Passkeys],
        tokens: NamedDependency[Tokens],
        request: StrictRequest,
        data: JSONBody[schemas.PasskeyAnswer],
    ) -> schemas.SignedInPlayer:
        """Sign in with a passkey"""
        return await tokens.sign_in(
            await passkeys.owner(request.host, data.credential), user_agent_of(request)
        )
