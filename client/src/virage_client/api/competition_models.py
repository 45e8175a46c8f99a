"""What the API sends about competitions. Times are RFC 3339 text."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from virage_engine.codec import Json

Format: TypeAlias = Literal["round_robin", "swiss"]


@dataclass(frozen=True, slots=True)
class NewCompetition:
    name: str
    game: str
    format: Format
    table_size: int
    turn_seconds: int
    rounds: int | None = None
    """By default, the number follows from the format and the entrants at the start."""
    options: Any = None
    """The game's options dataclass, or a dict of some of its fields."""
    starts_at: str | None = None
    """When it starts by itself. With None, the organiser starts it."""
    rated: bool = True
    round_seconds: int | None = None
    """The longest that a round may last. Bots then finish its matches."""


@dataclass(frozen=True, slots=True)
class Participant:
    player_id: str
    name: str | None
    """None once the player is deleted."""
    tag: str | None
    lookalike: str | None


@dataclass(frozen=True, slots=True)
class Standing(Participant):
    automated: bool
    status: Literal["active", "withdrawn", "removed"]
    place: int
    """From 1. Entrants whom no tie-break separates share one."""
    points: float
    played: int
    wins: int
    byes: int
    opponents_points: float
    """The mean of the points that their opponents have."""


@dataclass(frozen=True, slots=True)
class TableSeat:
    player_id: str
    team: int
    place: int | None
    """From 1. It is None, as are `points`, until the table has a result."""
    points: float | None
    forfeited: bool
    """They resigned or stayed away, which earns nothing."""


@dataclass(frozen=True, slots=True)
class Table:
    match_id: str
    status: Literal["playing", "finished", "void"]
    seats: list[TableSeat]
    replay: bool
    """Whether history has its match."""


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    matches: list[str]
    tables: list[Table]
    byes: list[str]
    """The ids of those who sit this round out."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CompetitionSummary:
    id: str
    name: str
    game: str
    format: Format
    table_size: int
    turn_seconds: int
    status: Literal["waiting", "playing", "finished"]
    organiser: Participant
    entrants: int
    """How many are still in it."""
    round: int
    """The latest round to open, or 0."""
    total_rounds: int | None
    """None until the start, unless the organiser chose it."""
    starts_at: str | None
    created_at: str
    your_status: Literal["active", "withdrawn", "removed"] | None
    """None if the viewer never entered."""
    your_match: str | None
    """The id of the match that the viewer has to play now."""
    round_seconds: int | None = None
    round_ends_at: str | None = None
    """When bots take over the round in play, if it has a limit."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Competition(CompetitionSummary):
    version: int
    options: Json
    rated: bool
    invite_code: str | None
    """For the organiser and the active entrants."""
    open: bool
    """Whether it takes entries now."""
    ended_early: bool
    rounds: list[Round]
    standings: list[Standing]
    """Every entrant, the first place first."""
