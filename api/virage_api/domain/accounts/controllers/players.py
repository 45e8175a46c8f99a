from typing import Any

from litestar import Controller, Request, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from virage_api.domain.accounts import present, schemas
from virage_api.domain.accounts.guards import full_scope, token_required
from virage_api.domain.accounts.membership import Membership
from virage_api.domain.accounts.names import clean_name
from virage_api.domain.accounts.service import Players
from virage_api.domain.accounts.tokens import Tokens
from virage_api.domain.accounts.user_agents import user_agent_of
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import Link
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.limits import Limiter, address_of
from virage_api.lib.problems import Code


async def _note_seen(request: Request[Any, Any, Any]) -> None:
    """After the answer, which so needs no database."""
    tokens: Tokens = request.app.state.tokens
    if caller := request.scope.get("user"):
        await tokens.note_seen(caller, user_agent_of(request))


class PlayerController(Controller):
    path = "/players"
    tags = ("players",)

    @post(
        errors=[Code.BAD_INVITE, Code.RATE_LIMITED],
        links=[
            Link(operation, {"player_id": "$response.body#/id"})
            for operation in ("get_player", "add_friend", "block_player")
        ],
    )
    async def create_player(
        self,
        players: NamedDependency[Players],
        membership: NamedDependency[Membership],
        limiter: NamedDependency[Limiter],
        request: StrictRequest,
        data: JSONBody[schemas.NewPlayer],
    ) -> schemas.SignedInPlayer:
        """Create a player

        There is no password: keep the token. A passkey or a recovery code gives a way back in if it is lost.
        A private server asks for its members' `code`.
        """
        await membership.admit(data.code, address_of(request.scope))
        name = clean_name(data.name)  # before the limit, so that a refused name uses up nobody's sign-up
        await limiter.spend(limiter.new_players, address_of(request.scope))
        return await players.create(name, data.automated, user_agent_of(request))

    @get("/{player_id:str}")
    async def get_player(self, players: NamedDependency[Players], player_id: PathId) -> schemas.Player:
        """Get a player"""
        return present.player(await players.get(player_id))

    @get("/me", guards=[token_required], after_response=_note_seen)
    async def get_me(self, caller: NamedDependency[Caller]) -> schemas.Player:
        """Get your player"""
        return present.player(caller)

    @patch("/me", guards=[token_required, full_scope, RateLimit(limits.RENAMES)])
    async def update_me(
        self,
        players: NamedDependency[Players],
        caller: NamedDependency[Caller],
        data: JSONBody[schemas.PlayerChanges],
    ) -> schemas.Player:
        """Change your player

        A new name shows in your matches, past and present.
        """
        return present.player(await players.change(caller.id, data))

    @delete("/me", guards=[token_required, full_scope])
    async def delete_me(self, players: NamedDependency[Players], caller: NamedDependency[Caller]) -> None:
        """Delete your player

        It leaves or resigns its matches. Its name, tokens, ways in, friends, blocks and subscriptions are erased. Its
        matches stay whole for the others.
        """
        await players.delete(caller.id, caller.token_hash)
