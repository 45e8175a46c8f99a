"""What history's routes answer. Moves, events, views and options stay in the bytes that were stored."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from virage_api.clock import Time
from virage_api.matches.table import By, Resignation, Status, Visibility
from virage_api.wire import GameEvent, GameMove, GameOptions, GameView, GameViewFields
from virage_engine.game import Highlight, Result

Name = Annotated[str | None, Meta(description="Today's name. Null for a bot and for a deleted player.")]
NextCursor = Annotated[
    str | None, Meta(description="Send it as `cursor` for the next page. Null on the last.")
]
FrameIndex = Annotated[int, Meta(description="Into `items`, here and in the frames: 1 is the first move.")]


class Outcome(StrEnum):
    """A draw is a match in which every seat came first."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class RecordSeat(Struct):
    seat: int
    name: Name
    player_id: str | None
    bot: str | None
    automated: bool
    picks: list[str]
    resigned: bool


class FinishedSeat(RecordSeat):
    place: int
    outcome: Outcome
    rating: Annotated[int | None, Meta(description="After this match, if it was rated.")]
    rating_change: int | None


class FinishedMatch(Struct):
    """A row of the history list."""

    id: str
    game: str
    visibility: Visibility
    rated: bool
    seats: list[FinishedSeat]
    result: Result
    moves: Annotated[int, Meta(description="How many were made.")]
    started_at: Time
    ended_at: Time


class HistoryPage(Struct):
    items: list[FinishedMatch]
    next_cursor: NextCursor


class RecordStart(Struct):
    """What the game was set up with, beside the seed and the options, and what that led to."""

    picks: Annotated[list[list[str]], Meta(description="The pieces that each seat asked for.")]
    box: Annotated[Any, Meta(description="The components, for a game whose owner may edit them, else null.")]
    events: list[GameEvent]


class RecordMove(Struct):
    seat: int
    move: GameMove
    by: By
    at: Time
    events: list[GameEvent]


class Record(Struct):
    """A whole match, as `virage verify` reads it."""

    format: int
    id: str
    game: str
    rules_version: int
    status: Status
    visibility: Visibility
    turn_seconds: int | None
    started_at: Time
    ended_at: Time
    seats: list[RecordSeat]
    options: GameOptions
    seed: str
    seed_commitment: str
    start: RecordStart
    moves: list[RecordMove]
    resignations: list[Resignation]
    result: Annotated[Result | None, Meta(description="Null if the match was abandoned.")]


class Frame(Struct):
    """The table at the start, where `seat`, `move` and `by` are null, or just after a move."""

    seat: int | None
    move: GameMove | None
    by: By | None
    at: Time
    events: list[GameEvent]
    to_act: int | None
    resigned: Annotated[list[int], Meta(description="The seats that gave up before the next move.")]
    view: Annotated[GameView, Meta(description="A spectator's.")]
    seat_views: Annotated[
        list[GameViewFields], Meta(description="For each seat, the fields that replace those of `view`.")
    ]
    progress: Annotated[list[float], Meta(description="How much of the race each seat has run, from 0 to 1.")]
    highlights: list[Highlight]


class Replay(Struct):
    id: str
    game: str
    items: list[Frame]


class Position(Struct):
    chances: Annotated[list[float], Meta(description="Each seat's chance of winning, adding up to 1.")]


class TurningPoint(Struct):
    """A move after which a seat's chance changed sharply, by choice or by luck."""

    index: FrameIndex
    seat: int
    swing: Annotated[float, Meta(description="The change in that seat's chance.")]


class Mistake(Struct):
    """A decision that cost more than the estimate's noise, judged on what its seat could see."""

    index: FrameIndex
    seat: int
    move: GameMove
    better: GameMove
    cost: Annotated[float, Meta(description="The chance of winning that it gave up.")]
    margin: Annotated[float, Meta(description="How far `cost` may be off.")]


class Analysis(Struct):
    id: str
    game: str
    items: Annotated[list[Position], Meta(description="One for the start and one a move.")]
    turning_points: Annotated[list[TurningPoint], Meta(description="In the order of play.")]
    mistakes: Annotated[list[Mistake], Meta(description="The costliest first.")]


class AnalysisProgress(Struct):
    """An analysis under way, counted in positions."""

    done: int
    total: int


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


class Leaderboard(Struct):
    items: list[Leader]
    next_cursor: NextCursor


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
    rating: Rating | None
    figures: Annotated[dict[str, int], Meta(description="The game's own counts, added up.")]
    rates: Annotated[dict[str, float], Meta(description="The game's own ratios of those counts.")]
    picks: Annotated[list[PickStats], Meta(description="By piece, the most played first.")]
    head_to_head: Annotated[list[HeadToHead], Meta(description="The players met most often, then the bots.")]


class PlayerStats(Struct):
    player_id: str
    name: str
    games: Annotated[list[GameStats], Meta(description="One for every game, played or not.")]
