"""Each route has the archiver catch up first, so that a match counts as soon as it ends."""

from typing import Annotated, TypeAlias

from litestar import Controller, get
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter

from virage_api.domain.accounts.guards import token_optional, token_required
from virage_api.domain.games.schemas import GameId
from virage_api.domain.history.filters import Opponent, resolve_me
from virage_api.domain.matches.archiver import Archiver
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.ratings.schemas import Leaderboard, PlayerStats, RatingChart
from virage_api.domain.ratings.service import Ratings
from virage_api.lib.caller import Caller
from virage_api.lib.http.parameters import DEFAULT_PAGE_SIZE, Cursor, PageSize, PathId
from virage_api.lib.problems import Code

_Ladder: TypeAlias = Annotated[Ladder, QueryParameter(description="Whose ratings: people's, or programs'.")]


class RatingController(Controller):
    tags = ("history",)

    @get("/players/{player_id:str}/stats", guards=[token_optional])
    async def get_statistics(
        self,
        ratings: NamedDependency[Ratings],
        archiver: NamedDependency[Archiver],
        viewer: NamedDependency[str | None],
        player_id: PathId,
        opponent: Opponent = None,
    ) -> PlayerStats:
        """Get a player's statistics

        They count every finished match, unlisted ones and those against bots included.
        With `opponent`, the head to head is against that one alone.
        """
        await archiver.archive_ended_of(player_id)
        return await ratings.statistics(player_id, resolve_me(opponent, viewer))

    @get("/players/me/stats", guards=[token_required], errors=[Code.NOT_FOUND])
    async def get_my_statistics(
        self,
        ratings: NamedDependency[Ratings],
        archiver: NamedDependency[Archiver],
        caller: NamedDependency[Caller],
        opponent: Opponent = None,
    ) -> PlayerStats:
        """Get your statistics"""
        await archiver.archive_ended_of(caller.id)
        return await ratings.statistics(caller.id, resolve_me(opponent, caller.id))

    @get("/players/{player_id:str}/ratings/{game:str}", guards=[token_optional])
    async def get_rating_chart(
        self,
        ratings: NamedDependency[Ratings],
        archiver: NamedDependency[Archiver],
        viewer: NamedDependency[str | None],
        player_id: PathId,
        game: FromPath[GameId],
        ladder: _Ladder = Ladder.PEOPLE,
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> RatingChart:
        """Get a player's rating over time"""
        await archiver.archive_ended_of(player_id)
        return await ratings.chart(player_id, game, viewer, cursor, limit, ladder)

    @get("/players/me/ratings/{game:str}", guards=[token_required])
    async def get_my_rating_chart(
        self,
        ratings: NamedDependency[Ratings],
        archiver: NamedDependency[Archiver],
        caller: NamedDependency[Caller],
        game: FromPath[GameId],
        ladder: _Ladder = Ladder.PEOPLE,
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> RatingChart:
        """Get your rating over time"""
        await archiver.archive_ended_of(caller.id)
        return await ratings.chart(caller.id, game, caller.id, cursor, limit, ladder)

    @get("/leaderboards/{game:str}", guards=[token_optional])
    async def get_leaderboard(
        self,
        ratings: NamedDependency[Ratings],
        archiver: NamedDependency[Archiver],
        viewer: NamedDependency[str | None],
        game: FromPath[GameId],
        ladder: _Ladder = Ladder.PEOPLE,
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> Leaderboard:
        """Get a game's leaderboard

        A match counts for `people` when every seat is a person's: no bot, and no player marked `automated`.
        It counts for `programs` when no seat is, and there the game's own bots are fixed `marks`.
        """
        await archiver.archive_ended_of(viewer)
        return await ratings.leaderboard(game, cursor, limit, ladder)
