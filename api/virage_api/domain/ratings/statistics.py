"""A player's statistics, read from running totals."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.accounts.lookalikes import seat_marks
from virage_api.domain.accounts.tables import players
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.ratings.careers import Career
from virage_api.domain.ratings.schemas import GameStats, HeadToHead, PickStats, Rating
from virage_api.domain.ratings.skill import Skill
from virage_api.domain.ratings.tables import careers, rivalries
from virage_engine.game import AnyGame
from virage_engine.registry import all_games

MOST_RIVALS = 20


async def statistics(connection: AsyncConnection, player_id: str, opponent: str | None) -> list[GameStats]:
    rows = await connection.execute(select(careers).where(careers.c.player_id == player_id))
    by_game = {row.game: Career.of(row) for row in rows}
    found = []
    for game in all_games():
        career = by_game.get(game.id, Career())
        rivals = await _rivals(connection, player_id, game.id, opponent) if game.id in by_game else []
        rivals += [line for line in _bots(game, career) if opponent in (None, line.bot)]
        found.append(_game_stats(game, career, rivals))
    return found


async def _rivals(
    connection: AsyncConnection, player_id: str, game: str, only: str | None
) -> list[HeadToHead]:
    longest = (
        select(rivalries, players.c.name)
        .outerjoin(players, players.c.id == rivalries.c.opponent_id)
        .where(rivalries.c.player_id == player_id, rivalries.c.game == game)
        .order_by(rivalries.c.matches.desc(), rivalries.c.opponent_id.desc())
        .limit(MOST_RIVALS)
    )
    rows = await connection.execute(longest.where(rivalries.c.opponent_id == only) if only else longest)
    return [
        HeadToHead(
            row.opponent_id,
            row.name,
            None,
            row.ahead,
            row.matches - row.ahead - row.behind,
            row.behind,
            **seat_marks(row.opponent_id, row.name),
        )
        for row in rows
    ]


def _bots(game: AnyGame, career: Career) -> list[HeadToHead]:
    return [
        HeadToHead(None, None, level, tally.ahead, tally.level, tally.behind, None, None)
        for level in game.levels
        if (tally := career.totals.bots.get(level))
    ]


def _game_stats(game: AnyGame, career: Career, rivals: list[HeadToHead]) -> GameStats:
    totals, figures = career.totals, career.totals.figures
    picks = [PickStats(pick, share.matches, share.wins) for pick, share in totals.picks.items()]
    ratings = {ladder: rating_of(skill, ladder) for ladder, skill in career.skills.items() if skill.matches}
    return GameStats(
        game=game.id,
        matches=totals.matches,
        wins=totals.wins,
        draws=totals.draws,
        losses=totals.matches - totals.wins - totals.draws,
        streak=totals.streak,
        best_streak=totals.best_streak,
        rating=ratings.get(Ladder.PEOPLE),
        program_rating=ratings.get(Ladder.PROGRAMS),
        figures=figures,
        rates={
            name: figures.get(count, 0) / figures[out_of]
            for name, (count, out_of) in game.rates.items()
            if figures.get(out_of)
        },
        picks=sorted(picks, key=lambda stats: (-stats.matches, stats.pick)),
        head_to_head=rivals,
    )


def rating_of(skill: Skill, ladder: Ladder) -> Rating:
    return Rating(round(skill.rating_on(ladder)), skill.provisional, skill.matches, skill.mu, skill.sigma)
