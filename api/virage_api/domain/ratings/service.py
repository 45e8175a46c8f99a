from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.lookalikes import lookalike_of, tag_of
from virage_api.domain.accounts.tables import players
from virage_api.domain.history.service import require_players
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.ratings import leaderboards
from virage_api.domain.ratings.schemas import Leaderboard, PlayerStats, RatingChart
from virage_api.domain.ratings.statistics import statistics
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.sql.database import Database


class Ratings:
    def __init__(self, database: Database) -> None:
        self._engine = database.engine

    async def statistics(self, player_id: str, opponent: str | None) -> PlayerStats:
        async with self._engine.connect() as connection:
            await require_players(connection, None, opponent)
            name, automated = await _player(connection, player_id)
            games = await statistics(connection, player_id, opponent)
        return PlayerStats(player_id, name, games, automated, tag_of(player_id), lookalike_of(name))

    async def chart(
        self,
        player_id: str,
        game: str,
        viewer: str | None,
        cursor: str | None,
        limit: int,
        ladder: Ladder = Ladder.PEOPLE,
    ) -> RatingChart:
        async with self._engine.connect() as connection:
            await _player(connection, player_id)
            return await leaderboards.rating_chart(connection, player_id, game, ladder, viewer, cursor, limit)

    async def leaderboard(
        self, game: str, cursor: str | None, limit: int, ladder: Ladder = Ladder.PEOPLE
    ) -> Leaderboard:
        async with self._engine.connect() as connection:
            return await leaderboards.leaderboard(connection, game, ladder, cursor, limit)


async def _player(connection: AsyncConnection, player_id: str) -> tuple[str, bool]:
    """Their name, and whether they are a program."""
    found = select(players.c.name, players.c.automated).where(players.c.id == player_id)
    row = (await connection.execute(found)).first()
    if row is None or row.name is None:
        raise ProblemError(Code.NOT_FOUND, "No player has that id.")
    return row.name, row.automated
