"""Finding people for a table: by invitation, by quick pairing, and by making room."""

from typing import Annotated

from litestar import Controller, delete, post
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter
from litestar.status_codes import HTTP_200_OK

from virage_api.domain.accounts.guards import token_required
from virage_api.domain.matches import present
from virage_api.domain.matches.invitations import Invitations
from virage_api.domain.matches.lobby import Lobby
from virage_api.domain.matches.pairing import Pairings
from virage_api.domain.matches.requests import MAX_SEAT, NewInvitations, NewPairing
from virage_api.domain.matches.schemas import Match
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import links_to_match
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.problems import Code

SeatNumber = Annotated[int, PathParameter(ge=0, le=MAX_SEAT)]


class SeatingController(Controller):
    tags = ("matches",)
    guards = (token_required,)

    @post(
        "/pairings",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.NEW_MATCHES)],
        errors=[Code.LIMIT_REACHED],
        links=links_to_match("get_match", "start_match", "leave_match"),
    )
    async def pair(
        self, pairings: NamedDependency[Pairings], caller: NamedDependency[Caller], data: JSONBody[NewPairing]
    ) -> Match:
        """Sit down with strangers

        You take a seat at a waiting public table with these settings and the usual options, or open one. Asking
        again while it waits gives the same table.
        """
        return present.match(await pairings.seat(caller, data), caller.id)

    @post(
        "/matches/{match_id:str}/invitations",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.INVITATIONS)],
        errors=[Code.NOT_SEATED, Code.FORBIDDEN, Code.WRONG_STATUS, Code.LIMIT_REACHED],
    )
    async def invite_players(
        self,
        invitations: NamedDependency[Invitations],
        caller: NamedDependency[Caller],
        match_id: PathId,
        data: JSONBody[NewInvitations],
    ) -> Match:
        """Invite players to a waiting match

        Anyone seated may. They find it under `scope=offered`, and join with no code.
        """
        return present.match(await invitations.send(caller.id, match_id, data.players), caller.id)

    @delete(
        "/matches/{match_id:str}/seats/{seat:int}",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.CHANGES)],
        errors=[Code.INVALID_REQUEST, Code.NOT_SEATED, Code.NOT_HOST, Code.WRONG_STATUS],
    )
    async def free_seat(
        self,
        lobby: NamedDependency[Lobby],
        caller: NamedDependency[Caller],
        match_id: PathId,
        seat: SeatNumber,
    ) -> Match:
        """Free a seat

        For the host of a waiting match. The player who had it can't join again.
        """
        return present.match(await lobby.free_seat(caller, match_id, seat), caller.id)
