"""What the API sends about finished matches, statistics and ratings."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from virage_client.api.models import FIRST_RULES_VERSION, Seat, Status
from virage_engine import codec
from virage_engine.analysis import Mistake as Mistake, TurningPoint as TurningPoint
from virage_engine.codec import Json
from virage_engine.game import Highlight, Result, Types
from virage_engine.registry import get_game

Ladder: TypeAlias = Literal["people", "programs"]
"""Each game has two sets of ratings, which never meet."""


@dataclass(frozen=True, slots=True)
class Selection:
    """A filter on finished matches. `opponent` and `result` are relative to `player`, or else to the caller."""

    game: str | None = None
    player: str | None = None
    opponent: str | None = None
    """A player's id, or a level of bot such as `expert`."""
    result: str | None = None
    """`win`, `draw` or `loss`."""
    since: str | None = None
    """A day in UTC or an RFC 3339 time. Both `since` and `until` are inclusive."""
    until: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class FinishedSeat(Seat):
    place: int
    outcome: str
    rating: int | None
    rating_change: int | None
    program_rating: int | None = None
    """After a match on the `programs` ladder, where `rating` is for one among people."""
    program_rating_change: int | None = None


@dataclass(frozen=True, slots=True)
class FinishedMatch:
    id: str
    game: str
    visibility: str
    rated: bool
    seats: list[FinishedSeat]
    result: Result
    moves: int
    started_at: str
    ended_at: str
    ladder: str | None = None
    """The ladder that it counts for, if any. `rated` is true for `people` alone."""
    void: bool = False
    """The server's operator took it out of ratings, statistics and standings."""


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    game: str
    status: Status
    started_at: str
    ended_at: str
    seats: list[Seat]
    options: Json
    seed: str
    seed_commitment: str
    result: Result | None
    whole: Json
    """The record's JSON, with every move. This is what `virage verify` reads."""
    rules_version: int = FIRST_RULES_VERSION
    rated: bool | None = None
    ladder: str | None = None
    void: bool = False


@dataclass(frozen=True, slots=True)
class Frame:
    """The position at the start or after a move. Its JSON fields are decoded on demand by `Replay`."""

    seat: int | None
    by: str | None
    to_act: int | None
    resigned: list[int]
    progress: list[float]
    highlights: list[Highlight]
    move: Json
    events: Json
    view: Json
    seat_views: Json
    round: int | None = None
    """The round that the view shows. The move that ends one deals the next, and so has the next number."""
    scores: list[int] | None = None
    """Each seat's points so far. Like `round`, it is None if the game has none, or the server is too old to say."""


@dataclass(frozen=True, slots=True, eq=False)
class Replay:
    id: str
    game: str
    items: list[Frame]
    rules_version: int = FIRST_RULES_VERSION

    @property
    def _types(self) -> Types:
        return get_game(self.game, self.rules_version).types

    def view(self, index: int, seat: int | None) -> Any:
        """What a seat saw at a frame, or with None what a spectator saw."""
        frame = self.items[index]
        seen = frame.view if seat is None else frame.view | frame.seat_views[seat]
        return codec.load(self._types.view, seen)

    def events(self, index: int) -> list[Any]:
        return codec.load_known(self._types.event, self.items[index].events)

    def move(self, index: int) -> Any:
        """The move that led to a frame."""
        return codec.load(self._types.move, self.items[index].move)


@dataclass(frozen=True, slots=True)
class Position:
    chances: list[float]


@dataclass(frozen=True, slots=True)
class Analysis:
    game: str
    items: list[Position]
    turning_points: list[TurningPoint]
    mistakes: list[Mistake]
    rules_version: int = FIRST_RULES_VERSION


@dataclass(frozen=True, slots=True)
class AnalysisProgress:
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Rating:
    rating: int
    provisional: bool
    matches: int


@dataclass(frozen=True, slots=True)
class Leader(Rating):
    rank: int
    player_id: str
    name: str
    tag: str | None = None
    lookalike: str | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    """One of a game's own bots, on the `programs` ladder."""

    bot: str
    rating: int


@dataclass(frozen=True, slots=True)
class RatingPoint:
    at: str
    rating: int
    change: int
    match_id: str | None


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How often a player placed ahead of, level with and behind another player, or a level of bot."""

    player_id: str | None
    name: str | None
    bot: str | None
    ahead: int
    level: int
    behind: int
    tag: str | None = None
    lookalike: str | None = None


@dataclass(frozen=True, slots=True)
class PickStats:
    pick: str
    matches: int
    wins: int


@dataclass(frozen=True, slots=True)
class GameStats:
    game: str
    matches: int
    wins: int
    draws: int
    losses: int
    streak: int
    best_streak: int
    rating: Rating | None
    figures: dict[str, int]
    picks: list[PickStats]
    head_to_head: list[HeadToHead]
    program_rating: Rating | None = None
    """On the `programs` ladder, where `rating` is on people's."""


@dataclass(frozen=True, slots=True)
class PlayerStats:
    player_id: str
    name: str
    games: list[GameStats]
    tag: str | None = None
    lookalike: str | None = None
    automated: bool = False
