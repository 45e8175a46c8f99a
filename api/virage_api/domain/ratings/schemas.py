from typing import Annotated

from msgspec import Meta, Struct

from virage_api.domain.accounts.lookalikes import Lookalike, SeatLookalike, SeatTag, Tag
from virage_api.domain.history.schemas import Name
from virage_api.lib.clock import Time
from virage_api.lib.paging import NextCursor


class Rating(Struct):
    rating: Annotated[int, Meta(description="A cautious estimate of skill. Everyone starts at 1000.")]
    provisional: Annotated[bool, Meta(description="There are too few rated matches to trust it.")]
    matches: Annotated[int, Meta(description="How many were rated.")]
    mu: Annotated[float, Meta(description="OpenSkill's mean.")]
    sigma: Annotated[float, Meta(description="OpenSkill's standard deviation.")]


class Leader(Rating):
    rank: Annotated[int, Meta(description="Equal ratings share one.")]
    player_id: str
    name: str
    tag: Tag
    lookalike: Lookalike


class Mark(Struct):
    """One of the game's own bots. Its rating comes from its measured strength, and never moves."""

    bot: str
    rating: int
    mu: float


class Leaderboard(Struct):
    items: list[Leader]
    next_cursor: NextCursor
    marks: Annotated[
        list[Mark],
        Meta(description="On each page of the `programs` ladder, the strongest first. Else empty."),
    ]


class RatingPoint(Struct):
    at: Time
    rating: int
    change: int
    match_id: Annotated[str | None, Meta(description="Null for an unlisted match that the caller wasn't in.")]


class RatingChart(Struct):
    items: Annotated[list[RatingPoint], Meta(description="Newest first.")]
    next_cursor: NextCursor


class HeadToHead(Struct):
    """How often a player placed ahead of, level with and behind another player, or a level of bot."""

    player_id: str | None
    name: Name
    bot: str | None
    ahead: int
    level: int
    behind: int
    tag: SeatTag
    lookalike: SeatLookalike


class PickStats(Struct):
    pick: str
    matches: int
    wins: int


class GameStats(Struct):
    game: str
    matches: int
    wins: int
    draws: int
    losses: int
    streak: Annotated[int, Meta(description="Wins in a row, up to the latest match.")]
    best_streak: int
    rating: Annotated[Rating | None, Meta(description="On the `people` ladder.")]
    program_rating: Annotated[Rating | None, Meta(description="On the `programs` ladder.")]
    figures: Annotated[dict[str, int], Meta(description="The game's own counts, added up.")]
    rates: Annotated[dict[str, float], Meta(description="The game's own ratios of those counts.")]
    picks: Annotated[list[PickStats], Meta(description="By piece, the most played first.")]
    head_to_head: Annotated[list[HeadToHead], Meta(description="The players met most often, then the bots.")]


class PlayerStats(Struct):
    player_id: str
    name: str
    games: Annotated[list[GameStats], Meta(description="One for every game, played or not.")]
    automated: Annotated[bool, Meta(description="The player says that it is a program.")]
    tag: Tag
    lookalike: Lookalike
