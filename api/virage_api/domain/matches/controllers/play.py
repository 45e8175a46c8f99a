from litestar import Controller, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from litestar.status_codes import HTTP_200_OK

from virage_api.domain.accounts.guards import token_required
from virage_api.domain.matches import present
from virage_api.domain.matches.controllers.links import MOVE_OR_READ
from virage_api.domain.matches.play import Play
from virage_api.domain.matches.reader import MatchReader
from virage_api.domain.matches.requests import NewMove
from virage_api.domain.matches.schemas import Hint, Match, NewReaction
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import Link, links_to_match
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.problems import Code

_SEATED = [Code.NOT_SEATED, Code.WRONG_STATUS]


class PlayController(Controller):
    path = "/matches/{match_id:str}"
    tags = ("matches",)
    guards = (token_required,)

    @post(
        "/moves",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.MOVES)],
        errors=[*_SEATED, Code.STALE_VERSION, Code.NOT_YOUR_TURN, Code.ILLEGAL_MOVE],
        links=[*MOVE_OR_READ, *links_to_match("resign_match")],
    )
    async def make_move(
        self,
        play: NamedDependency[Play],
        reader: NamedDependency[MatchReader],
        caller: NamedDependency[Caller],
        match_id: PathId,
        data: JSONBody[NewMove],
    ) -> Match:
        """Make a move

        The answer holds the events after your `version`. Sending an accepted move again gives 200 and applies
        nothing, so retry freely.
        """
        accepted = await play.move(caller.id, match_id, data.version, data.move)
        return await reader.show(accepted.latest, caller.id, data.version)

    @post(
        "/resign",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.CHANGES)],
        errors=_SEATED,
        links=links_to_match("rematch", "get_record", "get_frames"),
    )
    async def resign_match(
        self, play: NamedDependency[Play], caller: NamedDependency[Caller], match_id: PathId
    ) -> Match:
        """Resign

        A bot plays your seat out, and it places last. The match ends when only one side is left, or no person.
        """
        return present.match(await play.resign(caller.id, match_id), caller.id)

    @post(
        "/nudge",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.CHANGES)],
        errors=[*_SEATED, Code.CANNOT_NUDGE],
        links=links_to_match("get_match"),
    )
    async def nudge_match(
        self, play: NamedDependency[Play], caller: NamedDependency[Caller], match_id: PathId
    ) -> Match:
        """Nudge the player to act

        In a match with no clock, they get two minutes for each decision until they move, and the usual time-outs
        apply. If they end the match `away`, it is unrated.
        """
        return present.match(await play.nudge(caller.id, match_id), caller.id)

    @post(
        "/reactions",
        status_code=HTTP_200_OK,
        guards=[RateLimit(limits.REACTIONS)],
        errors=[*_SEATED, Code.LIMIT_REACHED],
    )
    async def send_reaction(
        self,
        play: NamedDependency[Play],
        caller: NamedDependency[Caller],
        match_id: PathId,
        data: JSONBody[NewReaction],
    ) -> Match:
        """Send a reaction

        It raises the version, but makes nobody's move stale.
        """
        return present.match(await play.react(caller.id, match_id, data.reaction), caller.id)

    @get(
        "/hint",
        guards=[RateLimit(limits.HINTS)],
        errors=[*_SEATED, Code.NOT_YOUR_TURN, Code.NOT_ALONE],
        links=[
            Link(
                "make_move",
                {"match_id": "$request.path.match_id"},
                {"version": "$response.body#/version", "move": "$response.body#/move"},
            )
        ],
    )
    async def get_hint(
        self, play: NamedDependency[Play], caller: NamedDependency[Caller], match_id: PathId
    ) -> Hint:
        """Get a hint

        Only in a match with no other person in it.
        """
        return await play.hint(caller.id, match_id)
