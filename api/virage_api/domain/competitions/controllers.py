from typing import Annotated, Literal

from litestar import Controller, Response, delete, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter, QueryParameter
from litestar.status_codes import HTTP_200_OK

from virage_api.domain.accounts.guards import full_scope, token_if_good, token_optional, token_required
from virage_api.domain.competitions import present
from virage_api.domain.competitions.export import CompetitionExports
from virage_api.domain.competitions.reader import CompetitionReader
from virage_api.domain.competitions.requests import JoinCompetition, NewCompetition
from virage_api.domain.competitions.schemas import Competition, CompetitionPage
from virage_api.domain.competitions.service import Competitions
from virage_api.domain.matches.schemas import MAX_VERSION
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.codes import CODE_RULES, ID_RULES
from virage_api.lib.http.contract import Link
from virage_api.lib.http.parameters import DEFAULT_PAGE_SIZE, Cursor, PageSize, PathId, Wait
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.http.waits import Waits
from virage_api.lib.limits import Limiter, address_of
from virage_api.lib.problems import Code
from virage_api.lib.spreadsheet import Separator

After = Annotated[
    int | None, QueryParameter(ge=0, le=MAX_VERSION, description="The `version` that you have.")
]
OnlyRound = Annotated[
    str | None,
    QueryParameter(
        name="round",
        pattern="^(latest|[1-9][0-9]{0,2})$",
        description="Keep only this one of `rounds`: its number, or `latest`.",
    ),
]
OnlyPlayer = Annotated[
    str | None, QueryParameter(**ID_RULES, description="Keep only this entrant's table or bye in each round.")
]

_THIS = {"competition_id": "$response.body#/id"}
_CSV = "text/csv"


class ReadCompetitionController(Controller):
    tags = ("competitions",)

    @get("/competitions", guards=[token_required])
    async def list_competitions(
        self,
        competition_reader: NamedDependency[CompetitionReader],
        caller: NamedDependency[Caller],
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> CompetitionPage:
        """List your competitions

        Those that you organise or have entered, newest first.
        """
        return await competition_reader.page(caller.id, cursor, limit)

    @get("/competitions/{competition_id:str}", guards=[token_optional], errors=[Code.RATE_LIMITED])
    async def get_competition(
        self,
        competition_reader: NamedDependency[CompetitionReader],
        waits: NamedDependency[Waits],
        viewer: NamedDependency[str | None],
        request: StrictRequest,
        competition_id: PathId,
        after: After = None,
        wait: Wait = 0,
        only_round: OnlyRound = None,
        player: OnlyPlayer = None,
    ) -> Competition:
        """Get a competition, or wait for it to change

        Anyone with the id may follow it. With `after` and `wait`, the answer is held until there is another version.
        """
        if after is not None and wait:
            async with waits.long_poll(request, competition_id, wait) as waiter:
                await competition_reader.wait_for_change(competition_id, after, waiter)
        shown = await competition_reader.read(competition_id, viewer)
        number = None if only_round is None else shown.round if only_round == "latest" else int(only_round)
        return present.narrowed(shown, number, player)

    @get(
        "/competition-invites/{code:str}",
        guards=[token_if_good],
        errors=[Code.RATE_LIMITED],
        links=[Link("join_competition", _THIS, {"code": "$request.path.code"})],
    )
    async def get_competition_invite(
        self,
        competition_reader: NamedDependency[CompetitionReader],
        limiter: NamedDependency[Limiter],
        viewer: NamedDependency[str | None],
        request: StrictRequest,
        code: Annotated[str, PathParameter(**CODE_RULES)],
    ) -> Competition:
        """Find a competition by its invite code"""
        async with limiter.guessing("invite", viewer, address_of(request.scope)):
            return await competition_reader.by_invite(code, viewer)

    @get(
        "/competitions/{competition_id:str}/export",
        guards=[token_optional, RateLimit(limits.DOWNLOADS)],
        response_description="A row for each seat and each bye.",
        media_types=[_CSV],
    )
    async def export_competition(
        self,
        competition_exports: NamedDependency[CompetitionExports],
        competition_id: PathId,
        form: Annotated[Literal["csv"], QueryParameter(name="format")] = "csv",
        separator: Annotated[Separator, QueryParameter(description=Separator.__doc__)] = Separator.COMMA,
    ) -> Response[bytes]:
        """Export a competition's results

        History's columns, with the round, each seat's points, and its player's total and standing.
        """
        headers = {"Content-Disposition": f'attachment; filename="virage-competition.{form}"'}
        return Response(
            await competition_exports.csv(competition_id, separator), media_type=_CSV, headers=headers
        )


class CompetitionController(Controller):
    path = "/competitions"
    tags = ("competitions",)
    guards = (token_required, RateLimit(limits.CHANGES))

    @post(
        guards=[full_scope, RateLimit(limits.NEW_COMPETITIONS)],
        errors=[Code.LIMIT_REACHED],
        links=[
            Link("join_competition", _THIS, {"code": "$response.body#/invite_code"}),
            Link("get_competition_invite", {"code": "$response.body#/invite_code"}),
            *(Link(f"{action}_competition", _THIS) for action in ("get", "export", "start", "end")),
        ],
    )
    async def create_competition(
        self,
        competitions: NamedDependency[Competitions],
        competition_reader: NamedDependency[CompetitionReader],
        caller: NamedDependency[Caller],
        data: JSONBody[NewCompetition],
    ) -> Competition:
        """Create a competition

        You are its organiser, and play only if you join it too.
        """
        return await competition_reader.read(await competitions.create(caller.id, data), caller.id)

    @post(
        "/{competition_id:str}/join",
        status_code=HTTP_200_OK,
        errors=[Code.BAD_INVITE, Code.FORBIDDEN, Code.WRONG_STATUS, Code.LIMIT_REACHED],
        links=[
            Link("withdraw_from_competition", _THIS),
            Link("remove_entrant", _THIS | {"player_id": "$response.body#/standings/0/player_id"}),
        ],
    )
    async def join_competition(
        self,
        competitions: NamedDependency[Competitions],
        competition_reader: NamedDependency[CompetitionReader],
        limiter: NamedDependency[Limiter],
        caller: NamedDependency[Caller],
        request: StrictRequest,
        competition_id: PathId,
        data: JSONBody[JoinCompetition],
    ) -> Competition:
        """Enter a competition

        A round robin takes entries until it starts, and a Swiss until its last round opens. Entering again changes
        nothing.
        """
        async with limiter.guessing("invite", caller.id, address_of(request.scope)):
            await competitions.join(caller.id, competition_id, data.code)
        return await competition_reader.read(competition_id, caller.id)

    @post("/{competition_id:str}/withdraw", status_code=HTTP_200_OK, errors=[Code.WRONG_STATUS])
    async def withdraw_from_competition(
        self,
        competitions: NamedDependency[Competitions],
        competition_reader: NamedDependency[CompetitionReader],
        caller: NamedDependency[Caller],
        competition_id: PathId,
    ) -> Competition:
        """Withdraw from a competition

        You resign any match of it that you are in, and are listed last with the points that you have.
        """
        await competitions.withdraw(caller.id, competition_id)
        return await competition_reader.read(competition_id, caller.id)

    @post(
        "/{competition_id:str}/start",
        status_code=HTTP_200_OK,
        guards=[full_scope],
        errors=[Code.NOT_HOST, Code.WRONG_STATUS],
        links=[Link("void_competition_match", _THIS | {"match_id": "$response.body#/rounds/0/matches/0"})],
    )
    async def start_competition(
        self,
        competitions: NamedDependency[Competitions],
        competition_reader: NamedDependency[CompetitionReader],
        caller: NamedDependency[Caller],
        competition_id: PathId,
    ) -> Competition:
        """Start a competition

        For its organiser. The first round opens at once, and each of the others when the last has ended.
        """
        await competitions.start(caller.id, competition_id)
        return await competition_reader.read(competition_id, caller.id)

    @post("/{competition_id:str}/end", status_code=HTTP_200_OK, guards=[full_scope], errors=[Code.NOT_HOST])
    async def end_competition(
        self,
        competitions: NamedDependency[Competitions],
        competition_reader: NamedDependency[CompetitionReader],
        caller: NamedDependency[Caller],
        competition_id: PathId,
    ) -> Competition:
        """End a competition early

        For its organiser. Matches still in play are abandoned and void, and the standings are final.
        """
        await competitions.end(caller.id, competition_id)
        return await competition_reader.read(competition_id, caller.id)

    @delete(
        "/{competition_id:str}/entrants/{player_id:str}",
        status_code=HTTP_200_OK,
        guards=[full_scope],
        errors=[Code.NOT_HOST, Code.WRONG_STATUS],
    )
    async def remove_entrant(
        self,
        competitions: NamedDependency[Competitions],
        competition_reader: NamedDependency[CompetitionReader],
        caller: NamedDependency[Caller],
        competition_id: PathId,
        player_id: PathId,
    ) -> Competition:
        """Remove an entrant

        For the organiser. It is as if they had withdrawn, and they can't enter again.
        """
        await competitions.remove(caller.id, competition_id, player_id)
        return await competition_reader.read(competition_id, caller.id)

    @post(
        "/{competition_id:str}/matches/{match_id:str}/void",
        status_code=HTTP_200_OK,
        guards=[full_scope],
        errors=[Code.NOT_HOST],
    )
    async def void_competition_match(
        self,
        competitions: NamedDependency[Competitions],
        competition_reader: NamedDependency[CompetitionReader],
        caller: NamedDependency[Caller],
        competition_id: PathId,
        match_id: PathId,
    ) -> Competition:
        """Void one of a competition's matches

        For the organiser. It earns nobody any points. One still in play is abandoned, and one that has finished keeps
        its replay and its ratings.
        """
        await competitions.void(caller.id, competition_id, match_id)
        return await competition_reader.read(competition_id, caller.id)
