from contextlib import nullcontext
from typing import Annotated, Any

from litestar import Controller, get, post
from litestar.di import NamedDependency
from litestar.params import HeaderParameter, JSONBody, PathParameter, QueryParameter
from litestar.status_codes import HTTP_200_OK, HTTP_204_NO_CONTENT

from virage_api.domain.accounts.guards import token_if_good, token_required
from virage_api.domain.matches import present
from virage_api.domain.matches.controllers.links import MOVE_OR_READ
from virage_api.domain.matches.lobby import Lobby
from virage_api.domain.matches.rematches import Rematches
from virage_api.domain.matches.requests import Join, NewMatch
from virage_api.domain.matches.schemas import Invite, Match
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.codes import CODE_RULES
from virage_api.lib.http.contract import Link, links_to_match
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.limits import Limiter, address_of
from virage_api.lib.problems import Code

_KEY_RULES: dict[str, Any] = {"name": "Idempotency-Key", "min_length": 1, "max_length": 255}
IdempotencyKey = Annotated[
    str | None, HeaderParameter(**_KEY_RULES, description="For a day, the same key gives the same match.")
]
KeyToWithdraw = Annotated[str, HeaderParameter(**_KEY_RULES, description="The key of the creation.")]
Ended = Annotated[bool, QueryParameter(description="Also find a match that ended in the last 30 days.")]
Anew = Annotated[
    bool,
    QueryParameter(description="Open another if the last rematch has finished, or started without you."),
]


class InviteController(Controller):
    tags = ("matches",)

    @get(
        "/invites/{code:str}",
        guards=[token_if_good],
        errors=[Code.RATE_LIMITED],
        links=[Link("join_match", {"match_id": "$response.body#/match_id"}, {"code": "$request.path.code"})],
    )
    async def get_invite(
        self,
        lobby: NamedDependency[Lobby],
        limiter: NamedDependency[Limiter],
        viewer: NamedDependency[str | None],
        request: StrictRequest,
        code: Annotated[str, PathParameter(**CODE_RULES)],
        ended: Ended = False,
    ) -> Invite:
        """Find a match by its invite code

        Send your token if you have one: wrong codes then count against you alone, and not your whole address.
        """
        async with limiter.guessing("invite", viewer, address_of(request.scope)):
            return present.invite(await lobby.by_invite(code, ended=ended))


class LobbyController(Controller):
    path = "/matches"
    tags = ("matches",)
    guards = (token_required,)

    @post(
        guards=[RateLimit(limits.NEW_MATCHES)],
        errors=[Code.KEY_REUSED, Code.LIMIT_REACHED],
        links=[
            *MOVE_OR_READ,
            Link("get_invite", {"code": "$response.body#/invite_code"}),
            *links_to_match("join_match", "start_match", "leave_match", "resign_match", "send_reaction"),
            *links_to_match("invite_players", "free_seat"),
        ],
    )
    async def create_match(
        self,
        lobby: NamedDependency[Lobby],
        caller: NamedDependency[Caller],
        data: JSONBody[NewMatch],
        idempotency_key: IdempotencyKey = None,
    ) -> Match:
        """Create a match

        You take seat 0. The match starts by itself when its seats are full.
        """
        return present.match(await lobby.create(caller, data, idempotency_key), caller.id)

    @post("/creations/withdraw", status_code=HTTP_204_NO_CONTENT, guards=[RateLimit(limits.CHANGES)])
    async def withdraw_creation(
        self, lobby: NamedDependency[Lobby], caller: NamedDependency[Caller], idempotency_key: KeyToWithdraw
    ) -> None:
        """Take back a creation that got no answer

        Its key makes no match from now on. If it made one, that is abandoned, unless you have moved in it or another
        player has a seat.
        """
        await lobby.withdraw(caller, idempotency_key)

    @post(
        "/{match_id:str}/join",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.CHANGES)],
        errors=[
            Code.BAD_INVITE,
            Code.FORBIDDEN,
            Code.MATCH_FULL,
            Code.TAKEN,
            Code.WRONG_STATUS,
            Code.LIMIT_REACHED,
        ],
        links=MOVE_OR_READ,
    )
    async def join_match(
        self,
        lobby: NamedDependency[Lobby],
        limiter: NamedDependency[Limiter],
        caller: NamedDependency[Caller],
        request: StrictRequest,
        match_id: PathId,
        data: JSONBody[Join],
    ) -> Match:
        """Take a seat

        An unlisted match needs its invite code, unless you are invited. Joining again gives the same seat, and takes it
        back from a stand-in. With `seat` you ask for that one, and so for a partner. Until the match starts, a
        player who has a seat moves to it.
        """
        guessing = limiter.guessing("invite", caller.id, address_of(request.scope))
        async with nullcontext() if data.code is None else guessing:
            return present.match(await lobby.join(caller, match_id, data), caller.id)

    @post(
        "/{match_id:str}/start",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.CHANGES)],
        errors=[Code.NOT_SEATED, Code.NOT_HOST, Code.WRONG_STATUS],
        links=MOVE_OR_READ,
    )
    async def start_match(
        self, lobby: NamedDependency[Lobby], caller: NamedDependency[Caller], match_id: PathId
    ) -> Match:
        """Start now

        For the host, or any player of a `paired` match. Standard bots fill the empty seats.
        """
        return present.match(await lobby.start(caller, match_id), caller.id)

    @post(
        "/{match_id:str}/leave",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.CHANGES)],
        errors=[Code.NOT_SEATED, Code.WRONG_STATUS],
    )
    async def leave_match(
        self, lobby: NamedDependency[Lobby], caller: NamedDependency[Caller], match_id: PathId
    ) -> Match:
        """Leave a match that hasn't started

        If you are its host it is abandoned, unless it is `paired` and another player is left.
        """
        return present.match(await lobby.leave(caller, match_id), caller.id)

    @post(
        "/{match_id:str}/rematch",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.NEW_MATCHES)],
        errors=[Code.NOT_SEATED, Code.FORBIDDEN, Code.WRONG_STATUS, Code.MATCH_FULL, Code.LIMIT_REACHED],
        links=MOVE_OR_READ,
    )
    async def rematch(
        self,
        rematches: NamedDependency[Rematches],
        caller: NamedDependency[Caller],
        match_id: PathId,
        anew: Anew = False,
    ) -> Match:
        """Play again

        Everyone who asks gets the same new match, with the same settings and a new seed. It starts when all have asked.
        """
        return present.match(await rematches.ask(caller, match_id, anew=anew), caller.id)

    @post(
        "/{match_id:str}/decline",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.CHANGES)],
        errors=[Code.NOT_SEATED, Code.WRONG_STATUS],
    )
    async def decline_match(
        self, rematches: NamedDependency[Rematches], caller: NamedDependency[Caller], match_id: PathId
    ) -> Match:
        """Turn down an invitation or a rematch

        For a rematch, give its id or that of the match before it. The answer is the rematch, which is called off if
        its host has nobody left to play or to wait for.
        """
        return present.match(await rematches.decline(caller.id, match_id), caller.id)
