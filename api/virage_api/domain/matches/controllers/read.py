from typing import Annotated, Literal

from litestar import Controller, get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter

from virage_api.domain.accounts.guards import token_optional, token_required
from virage_api.domain.games.schemas import GameId
from virage_api.domain.matches.controllers.links import NEXT_MOVE
from virage_api.domain.matches.reader import MatchReader
from virage_api.domain.matches.schemas import MAX_VERSION, Match, MatchPage, Scope, Turns
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import links_to_match
from virage_api.lib.http.parameters import DEFAULT_PAGE_SIZE, Cursor, PageSize, PathId, Wait
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.http.waits import Waits
from virage_api.lib.problems import Code

After = Annotated[
    int | None, QueryParameter(ge=0, le=MAX_VERSION, description="Give every event later than this version.")
]
Until = Annotated[
    Literal["rematch"] | None,
    QueryParameter(description="With `wait`: hold the answer until the match has a `rematch_id`."),
]
AfterTag = Annotated[str | None, QueryParameter(max_length=64, description="The `tag` of the last answer.")]
ListScope = Annotated[
    Scope | None,
    QueryParameter(
        name="scope", description="All but `public` need a token. By default, `mine` if you sent one."
    ),
]


class ReadController(Controller):
    tags = ("matches",)

    @get("/matches", guards=[token_optional])
    async def list_matches(
        self,
        reader: NamedDependency[MatchReader],
        viewer: NamedDependency[str | None],
        list_scope: ListScope = None,
        game: FromQuery[GameId | None] = None,
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> MatchPage:
        """List unfinished matches

        Newest first. `scope` is `mine`, `public`, or `offered` for your invitations and rematches.
        """
        return await reader.page(viewer, list_scope, game, cursor, limit)

    @get(
        "/matches/{match_id:str}",
        guards=[token_optional],
        errors=[Code.RATE_LIMITED],
        links=[NEXT_MOVE, *links_to_match("get_hint")],
    )
    async def get_match(
        self,
        reader: NamedDependency[MatchReader],
        waits: NamedDependency[Waits],
        viewer: NamedDependency[str | None],
        request: StrictRequest,
        match_id: PathId,
        after: After = None,
        wait: Wait = 0,
        until: Until = None,
    ) -> Match:
        """Get a match, or wait for it to change

        Anyone with the id may watch. With `after` and `wait`, the answer is held until there is a later version. A
        wait that runs out gives 200 with the same version.
        """
        if until and wait:
            async with waits.long_poll(request, match_id, wait) as waiter:
                return await reader.poll_rematch(match_id, viewer, after, waiter)
        if after is None or not wait:
            return await reader.read(match_id, viewer, after)
        async with waits.long_poll(request, match_id, wait) as waiter:
            return await reader.poll(match_id, viewer, after, waiter)

    @get("/players/me/turns", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def get_turns(
        self,
        reader: NamedDependency[MatchReader],
        waits: NamedDependency[Waits],
        caller: NamedDependency[Caller],
        request: StrictRequest,
        after: AfterTag = None,
        wait: Wait = 0,
    ) -> Turns:
        """Wait for any match that needs you

        One long-poll covers all your matches: with `after` and `wait`, it is held until the list changes.
        """
        if after is None or not wait:
            return await reader.turns(caller.id)
        async with waits.long_poll(request, caller.id, wait) as waiter:
            return await reader.poll_turns(caller.id, after, waiter)
