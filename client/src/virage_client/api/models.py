"""What the API sends about players and matches. Times are RFC 3339 text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, Generic, TypeVar

from virage_client.api.events import Event
from virage_engine.codec import Json
from virage_engine.game import Pieces, Result

T = TypeVar("T")

FIRST_RULES_VERSION = 1
"""The default where a server of release 1 doesn't state the version, since it has no other."""


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    next_cursor: str | None
    server_time: str | None = None
    """On a page of unfinished matches: the time to compare their deadlines with."""


@dataclass(frozen=True, slots=True)
class GameInfo:
    id: str
    name: str
    min_seats: int
    max_seats: int
    bots: list[str]
    rules_version: int
    pieces: Pieces
    options_schema: Json
    seat_counts: list[int] = field(default_factory=list)
    """The table sizes. There may be gaps between `min_seats` and `max_seats`."""
    teams: dict[str, list[int]] = field(default_factory=dict)
    """Each seat's team, by table size, as in `{"4": [0, 1, 0, 1]}`."""
    analysis: bool = True
    """Whether its finished matches can be analysed."""
    seat_counts_reason: str = ""
    """Why `seat_counts` has a gap, in English."""


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str | None
    """None once the player is deleted."""
    automated: bool
    created_at: str
    tag: str | None = None
    """Four characters that never change, to show beside a name that another one resembles."""
    lookalike: str | None = None
    """Names that resemble each other have the same one."""


@dataclass(frozen=True, slots=True)
class Token:
    id: str
    label: str | None
    created_at: str
    current: bool = False
    token: str | None = None
    """The secret itself, given only when the token is made."""
    scope: str = "full"
    """With `play`, it can't change the player, its tokens or its ways in."""
    browser: str | None = None
    system: str | None = None
    """With `browser`, what it was last seen on, such as "iOS"."""
    last_seen_at: str | None = None


@dataclass(frozen=True, slots=True)
class Server:
    private: bool
    public_url: str | None
    members_code: str | None
    """Only a player's token of the scope `full` gets it."""


@dataclass(frozen=True, slots=True)
class Transfer:
    """A one-time code that signs the player in on another device."""

    code: str
    expires_at: str


@dataclass(frozen=True, slots=True)
class Seat:
    seat: int
    name: str | None = None
    """None for a bot, a deleted player and an empty seat."""
    player_id: str | None = None
    bot: str | None = None
    automated: bool = False
    picks: list[str] = field(default_factory=list)
    away: bool = False
    resigned: bool = False
    team: int | None = None
    """Partners have the same number. None from a server of release 1, which has no teams: use `side`."""
    nudged: bool = False
    """It has two minutes for each decision, until its player moves."""
    tag: str | None = None
    lookalike: str | None = None
    """With `tag`, as on a `Player`."""

    @property
    def side(self) -> int:
        """The seat's team. In a game without teams, each seat is a side of its own."""
        return self.seat if self.team is None else self.team

    @property
    def empty(self) -> bool:
        return self.player_id is None and self.bot is None


@dataclass(frozen=True, slots=True)
class NewMatch:
    """A match to create. The creator takes seat 0, and `bots` lists the bots' levels."""

    game: str
    seats: int
    options: Any = None
    """The game's options dataclass, or a dict of some of its fields."""
    bots: Sequence[str] = ()
    picks: Sequence[str] = ()
    """The creator's pieces."""
    visibility: str = "unlisted"
    turn_seconds: int | None = None
    bot_delay_ms: int = 700
    rated: bool = True
    """False for a friendly."""
    bot_seats: Sequence[int] | None = None
    """The seat of each of `bots`. By default they take the last seats."""
    invite: Sequence[str] = ()
    """The ids of the players to offer a seat to."""

    @property
    def bots_by_seat(self) -> dict[int, str]:
        last = range(self.seats - len(self.bots), self.seats)
        return dict(zip(last if self.bot_seats is None else self.bot_seats, self.bots, strict=False))


@dataclass(frozen=True, slots=True)
class Series:
    """The running score of a match and its rematches. It includes this match once it has finished."""

    played: int
    wins: list[int]
    """For each seat."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """A match as one viewer sees it. `options`, `view`, moves and events are the game's own dataclasses."""

    id: str
    game: str
    rules_version: int
    status: Status
    version: int
    options: Any
    seats: list[Seat]
    you: int | None
    to_act: int | None
    legal_moves: list[Any]
    view: Any
    """None while the match is waiting."""
    events: list[Event]
    result: Result | None
    host: int
    invite_code: str | None
    visibility: str
    turn_seconds: int | None
    bot_delay_ms: int
    deadline: str | None
    server_time: str
    created_at: str
    seed_commitment: str | None
    seed: str | None
    updated_at: str | None = None
    rematch_of: str | None = None
    rematch_id: str | None = None
    rated: bool | None = None
    """Whether it counts for ratings so far. None on a device, and from a server of release 1."""
    unrated_reason: str | None = None
    declined: list[str] = field(default_factory=list)
    """The ids of the players who turned down a seat in it."""
    needs_code: bool | None = None
    """Whether joining needs the invite code. None on a device, and from a server that doesn't say."""
    invited: list[str] = field(default_factory=list)
    """For a seated viewer: the ids of the players who were offered a seat, and have yet to answer."""
    invited_by: str | None = None
    """The id of the player who offers the viewer a seat."""
    paired: bool = False
    """Quick pairing opened it. Any of its players may start it, and it goes on waiting if its host leaves."""
    series: Series | None = None
    competition_id: str | None = None

    @property
    def ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)

    @property
    def seconds_left(self) -> float | None:
        """On the clock when the match was read, by the server's time: the device's may be wrong."""
        if self.deadline is None:
            return None
        left = datetime.fromisoformat(self.deadline) - datetime.fromisoformat(self.server_time)
        return max(0.0, left.total_seconds())


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchSummary:
    id: str
    game: str
    status: Status
    version: int
    visibility: str
    seats: list[Seat]
    you: int | None
    to_act: int | None
    deadline: str | None
    turn_seconds: int | None
    created_at: str
    updated_at: str
    rematch_of: str | None = None
    rated: bool | None = None
    invited_by: str | None = None
    competition_id: str | None = None


@dataclass(frozen=True, slots=True)
class News:
    type: str
    """`invited`, `started`, `your_turn` or `ended`, and if they were asked for, `changed` or `friends`."""
    match_id: str | None


@dataclass(frozen=True, slots=True)
class Turns:
    """The matches that wait on the player. Pass `tag` back to wait until the list changes."""

    items: list[MatchSummary]
    tag: str


@dataclass(frozen=True, slots=True)
class Invite:
    match_id: str
    game: str
    status: Status
    seats: list[Seat]
    options: Json
    turn_seconds: int | None
    rules_version: int = FIRST_RULES_VERSION
    rated: bool | None = None
    host: int | None = None
    """The host's seat, or -1 if it has none. None from a server that doesn't say."""
    rematch: bool = False
    """Those who played the match before get their seats back."""
