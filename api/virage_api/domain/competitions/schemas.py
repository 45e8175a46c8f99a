from typing import Annotated, Any

from msgspec import Meta, Struct

from virage_api.domain.accounts.lookalikes import SeatLookalike, SeatTag
from virage_api.domain.competitions.stored import (
    CompetitionFormat,
    CompetitionStatus,
    EntrantStatus,
    TableStatus,
)
from virage_api.lib.clock import Time
from virage_api.lib.paging import NextCursor


class Participant(Struct):
    player_id: str
    name: Annotated[str | None, Meta(description="Null once the player is deleted.")]
    tag: SeatTag
    lookalike: SeatLookalike


class Standing(Participant):
    automated: bool
    status: EntrantStatus
    place: Annotated[int, Meta(description="From 1. Entrants whom no tie-break separates share one.")]
    points: float
    played: Annotated[
        int, Meta(description="Their matches that have ended and are not void. A bye is not one.")
    ]
    wins: int
    byes: int
    opponents_points: Annotated[float, Meta(description="The mean of the points that their opponents have.")]


class CompetitionSeat(Struct):
    player_id: str
    team: int
    place: Annotated[int | None, Meta(description="Null, as are `points`, unless the table is `finished`.")]
    points: float | None
    forfeited: Annotated[bool, Meta(description="They resigned or stayed away, which earns nothing.")]


class CompetitionTable(Struct):
    match_id: str
    status: TableStatus
    seats: list[CompetitionSeat]
    replay: Annotated[bool, Meta(description="Whether history has its match.")]


class CompetitionRound(Struct):
    number: int
    matches: Annotated[list[str], Meta(description="The id of each table's match.")]
    tables: list[CompetitionTable]
    byes: Annotated[list[str], Meta(description="The ids of those who sit this round out.")]


class CompetitionSummary(Struct):
    id: str
    name: str
    game: str
    format: CompetitionFormat
    table_size: int
    turn_seconds: int
    round_seconds: int | None
    status: CompetitionStatus
    organiser: Participant
    entrants: Annotated[int, Meta(description="How many are still in it.")]
    round: Annotated[int, Meta(description="The latest round to open, or 0.")]
    total_rounds: Annotated[
        int | None, Meta(description="Null until the start, unless the organiser chose it.")
    ]
    round_ends_at: Annotated[
        Time | None, Meta(description="When bots take over the round in play, if it has a limit.")
    ]
    starts_at: Annotated[Time | None, Meta(description="When it starts by itself.")]
    created_at: Time
    your_status: Annotated[EntrantStatus | None, Meta(description="Null unless you have entered.")]
    your_match: Annotated[str | None, Meta(description="The id of the match that you have to play now.")]


class Competition(CompetitionSummary):
    version: Annotated[int, Meta(description="Rises with each change. Send it as `after`.")]
    options: Annotated[dict[str, Any], Meta(description="The game's options, as a match has them.")]
    rated: bool
    invite_code: Annotated[
        str | None, Meta(description="Null but for the organiser and the active entrants.")
    ]
    open: Annotated[bool, Meta(description="Whether it takes entries now.")]
    ended_early: bool
    rounds: list[CompetitionRound]
    standings: Annotated[list[Standing], Meta(description="The first place first.")]


class CompetitionPage(Struct):
    items: list[CompetitionSummary]
    next_cursor: NextCursor
