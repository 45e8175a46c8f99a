from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from virage_api.clock import Time
from virage_api.http.paging import DEFAULT_PAGE_SIZE, Cursor, PageSize
from virage_api.matches.events import Reaction
from virage_api.matches.table import Status, Visibility
from virage_api.wire import GameEvent, GameId, GameMove, GameOptions, GameView
from virage_engine.game import Result

MAX_WAIT_SECONDS = 30

Version: TypeAlias = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Wait: TypeAlias = Annotated[
    float,
    Meta(ge=0, le=MAX_WAIT_SECONDS, description="With `after`: hold the answer this many seconds for news."),
]


class Seat(Struct):
    """An empty seat has neither `player_id` nor `bot`. A bot has no name, and neither has a deleted player."""

    seat: int
    name: str | None
    player_id: str | None
    bot: Annotated[str | None, Meta(description="The level of one of the game's own bots.")]
    automated: Annotated[bool, Meta(description="The player says that it is a program.")]
    picks: Annotated[list[str], Meta(description="Its pawn or racers.")]
    away: Annotated[bool, Meta(description="A bot stands in, until the player moves or joins again.")]
    resigned: bool


class MatchSummary(Struct):
    id: str
    game: str
    status: Status
    version: Annotated[int, Meta(description="Rises by one with each change.")]
    visibility: Visibility
    seats: list[Seat]
    you: Annotated[int | None, Meta(description="Your seat. Null for a spectator.")]
    to_act: int | None
    deadline: Annotated[Time | None, Meta(description="When the present decision is made for its seat.")]
    turn_seconds: int | None
    created_at: Time
    updated_at: Time
    rematch_of: Annotated[
        str | None, Meta(description="The match before this rematch, if you are seated or offered a seat.")
    ]


class Match(MatchSummary):
    """A match as one seat, or a spectator, may see it."""

    rules_version: int
    options: GameOptions
    bot_delay_ms: int
    host: int
    invite_code: Annotated[str | None, Meta(description="Null for a spectator.")]
    server_time: Time
    legal_moves: Annotated[list[GameMove], Meta(description="Empty unless `you` is `to_act`.")]
    view: GameView | None
    events: list[GameEvent]
    result: Result | None
    seed_commitment: Annotated[str, Meta(description="The SHA-256 of the seed's bytes, in hex.")]
    seed: Annotated[str | None, Meta(description="In hex. Null until the match is over.")]
    rematch_id: Annotated[
        str | None,
        Meta(
            description="On reading an ended match: the rematch that someone asked for, unless it was called off. "
            "Null for a spectator of an unlisted match."
        ),
    ]


class MatchPage(Struct):
    items: list[MatchSummary]
    next_cursor: str | None


class Turns(Struct):
    """The matches that wait for you, those with the nearest deadline first."""

    items: list[MatchSummary]
    tag: Annotated[
        str, Meta(description="Changes whenever the decisions that wait for you do. Send it as `after`.")
    ]


class Invite(Struct):
    match_id: str
    game: str
    status: Status
    seats: list[Seat]
    options: GameOptions
    turn_seconds: int | None


class Hint(Struct):
    """The move that the expert bot would make in your seat."""

    game: str
    version: int
    move: GameMove


class Scope(StrEnum):
    MINE = "mine"
    PUBLIC = "public"
    OFFERED = "offered"


class ListQuery(Struct):
    scope: (
        Annotated[
            Scope, Meta(description="All but `public` need a token. By default, `mine` if you sent one.")
        ]
        | None
    ) = None
    game: GameId | None = None
    cursor: Cursor | None = None
    limit: PageSize = DEFAULT_PAGE_SIZE


class PollQuery(Struct):
    after: Annotated[Version, Meta(description="Give every event later than this version.")] | None = None
    wait: Wait = 0


class TurnsQuery(Struct):
    after: Annotated[str, Meta(max_length=64, description="The `tag` of the last answer.")] | None = None
    wait: Wait = 0


class StreamQuery(Struct):
    ticket: Annotated[str, Meta(max_length=100, description="In place of a token.")] | None = None
    after: (
        Annotated[Version, Meta(description="In place of `Last-Event-ID`, on a first connection.")] | None
    ) = None


class StreamHeaders(Struct, rename={"last_event_id": "Last-Event-ID"}):
    last_event_id: (
        Annotated[Version, Meta(description="Resume with every event after this version.")] | None
    ) = None


class CreateHeaders(Struct, rename={"idempotency_key": "Idempotency-Key"}):
    idempotency_key: (
        Annotated[
            str,
            Meta(min_length=1, max_length=255, description="For a day, the same key gives the same match."),
        ]
        | None
    ) = None


class NewReaction(Struct, forbid_unknown_fields=True):
    reaction: Reaction
