from enum import StrEnum
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from virage_api.domain.accounts.lookalikes import SeatLookalike, SeatTag
from virage_api.domain.games.parts import GameMove, GameOptions, GameView, Part
from virage_api.domain.matches.events import MATCH_EVENTS, Reaction
from virage_api.domain.matches.rated import Unrated
from virage_api.domain.matches.stored import Status, Visibility
from virage_api.lib.clock import Time
from virage_api.lib.paging import NextCursor
from virage_engine.game import Result

MAX_VERSION = 2**31 - 1

SeenVersion: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_VERSION, description="The version that you saw.")]
Team: TypeAlias = Annotated[
    int, Meta(description="Partners share one. In a game without teams, it is `seat`.")
]
Host: TypeAlias = Annotated[
    int, Meta(description="The seat that may start the match, or -1 if it has no host.")
]
Rated: TypeAlias = Annotated[
    bool,
    Meta(description="Whether it counts for ratings. Until it ends: whether nothing so far rules that out."),
]
GameEvent: TypeAlias = Annotated[Any, Part(lambda wire: wire.event(MATCH_EVENTS))]
"""An event of the game, or one that all matches share, with its `version`."""


class Seat(Struct):
    """An empty seat has neither `player_id` nor `bot`. A bot has no name, and neither has a deleted player."""

    seat: int
    team: Team
    name: str | None
    tag: SeatTag
    lookalike: SeatLookalike
    player_id: str | None
    bot: Annotated[str | None, Meta(description="The level of one of the game's own bots.")]
    automated: Annotated[bool, Meta(description="The player says that it is a program.")]
    picks: Annotated[list[str], Meta(description="Its pawn or racers.")]
    away: Annotated[bool, Meta(description="A bot stands in, until the player moves or joins again.")]
    resigned: bool
    nudged: Annotated[bool, Meta(description="It has two minutes for each decision, until its player moves.")]


class Series(Struct):
    """The running score of a match and its rematches, with this one once it has finished."""

    played: int
    wins: Annotated[list[int], Meta(description="For each seat.")]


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
    rated: Rated
    created_at: Time
    updated_at: Time
    rematch_of: Annotated[
        str | None, Meta(description="The match before this rematch, if you are seated or offered a seat.")
    ]
    invited_by: Annotated[str | None, Meta(description="The id of the player who offers you a seat in it.")]
    competition_id: Annotated[str | None, Meta(description="The competition that it is a match of.")]


class Match(MatchSummary):
    """A match as one seat, or a spectator, may see it."""

    rules_version: int
    options: GameOptions
    bot_delay_ms: int
    host: Host
    unrated_reason: Annotated[
        str | None, Meta(description=f"Why `rated` is false: {', '.join(Unrated)}, or one added later.")
    ]
    declined: Annotated[list[str], Meta(description="The ids of the players who turned down a seat in it.")]
    invited: Annotated[
        list[str],
        Meta(description="The ids of those who have yet to answer an offer. Empty for a spectator."),
    ]
    paired: Annotated[
        bool, Meta(description="Quick pairing opened it: any player may start it, and its host may leave it.")
    ]
    series: Annotated[Series | None, Meta(description="Null unless it is a rematch.")]
    invite_code: Annotated[str | None, Meta(description="Null for a spectator.")]
    needs_code: Annotated[bool, Meta(description="Whether `join` needs the invite code to give you a seat.")]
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
            description="On reading an ended match: the rematch that someone asked for, unless it was called off "
            "or you declined it. Null for a spectator of an unlisted match."
        ),
    ]


class MatchPage(Struct):
    items: list[MatchSummary]
    next_cursor: NextCursor
    server_time: Time


class Turns(Struct):
    """The matches that wait for you, those with the nearest deadline first."""

    items: list[MatchSummary]
    tag: Annotated[
        str, Meta(description="Changes whenever the decisions that wait for you do. Send it as `after`.")
    ]


class Invite(Struct):
    match_id: str
    game: str
    rules_version: int
    status: Status
    seats: list[Seat]
    host: Host
    options: GameOptions
    turn_seconds: int | None
    rated: Rated
    rematch: Annotated[bool, Meta(description="Those who played the match before get their seats back.")]


class Hint(Struct):
    """The move that the game's strongest bot would make in your seat."""

    game: str
    rules_version: int
    version: int
    move: GameMove


class Scope(StrEnum):
    MINE = "mine"
    PUBLIC = "public"
    OFFERED = "offered"


class NewReaction(Struct, forbid_unknown_fields=True):
    reaction: Reaction
