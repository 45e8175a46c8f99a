"""What history's routes answer. Moves, events, views and options are given as they were stored."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from virage_api.domain.accounts.lookalikes import SeatLookalike, SeatTag
from virage_api.domain.games.parts import GameMove, GameOptions, GameView, GameViewFields
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.matches.schemas import GameEvent, Team
from virage_api.domain.matches.stored import By, Resignation, Status, Visibility
from virage_api.lib.clock import Time
from virage_api.lib.paging import NextCursor
from virage_engine.game import Highlight, Result

Name = Annotated[str | None, Meta(description="Today's name. Null for a bot and for a deleted player.")]
RatedOn = Annotated[
    Ladder | None,
    Meta(description="The ladder that it counts for, if any. `rated` is true for `people` alone."),
]
Void = Annotated[bool, Meta(description="The operator took it out of ratings, statistics and standings.")]


class Outcome(StrEnum):
    """A draw is a match in which every seat came first."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class RecordSeat(Struct):
    seat: int
    team: Team
    name: Name
    tag: SeatTag
    lookalike: SeatLookalike
    player_id: str | None
    bot: str | None
    automated: bool
    picks: list[str]
    resigned: bool


class FinishedSeat(RecordSeat):
    place: int
    outcome: Outcome
    away: Annotated[
        bool, Meta(description="A bot was standing in at the end, so any rating is for last place.")
    ]
    rating: Annotated[int | None, Meta(description="After this match, if it was rated.")]
    rating_change: int | None
    program_rating: Annotated[
        int | None, Meta(description="After this match, if it counts for the `programs` ladder.")
    ]
    program_rating_change: int | None


class FinishedMatch(Struct):
    """A row of the history list."""

    id: str
    game: str
    rules_version: int
    visibility: Visibility
    rated: bool
    seats: list[FinishedSeat]
    result: Result
    moves: Annotated[int, Meta(description="How many were made.")]
    started_at: Time
    ended_at: Time
    ladder: RatedOn
    void: Void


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
    rated: bool
    ladder: RatedOn
    void: Void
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
    """The position at the start, where `seat`, `move` and `by` are null, or just after a move."""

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
    round: Annotated[
        int | None,
        Meta(
            description="The round that `view` shows, from 1, or null in a game without rounds. "
            "The move that ends a round also deals the next, so its frame has the next number."
        ),
    ]
    scores: Annotated[
        list[int] | None,
        Meta(
            description="Each seat's points, with what the round in play has earned so far. "
            "Null in a game that keeps no score."
        ),
    ]


class Replay(Struct):
    id: str
    game: str
    rules_version: int
    items: list[Frame]
