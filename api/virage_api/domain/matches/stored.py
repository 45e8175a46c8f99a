"""A match as it is stored: its present state, and a log with one entry for each version.

Times are milliseconds since 1970. A new field needs a default; any other change raises `FORMAT`.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from virage_api.domain.games.defaults import Defaults
from virage_api.lib.clock import SECOND
from virage_engine.game import Result

FORMAT = 1
NULL = Raw(b"null")
NO_HOST = -1
"""Not None, since the API has always given `host` as a number."""
TIMEOUTS_BEFORE_STAND_IN = 3
FIRST_RATING_POLICY = 1
RATING_POLICY = 2
"""The rules by which a match that ends today is rated. One that has ended keeps its own for ever."""


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"

    @property
    def ended(self) -> bool:
        return self in _ENDED


_ENDED = (Status.FINISHED, Status.ABANDONED)


class Visibility(StrEnum):
    UNLISTED = "unlisted"
    PUBLIC = "public"


class By(StrEnum):
    """Who chose a move."""

    PLAYER = "player"
    BOT = "bot"
    TIMEOUT = "timeout"


class Seat(Struct, frozen=True, omit_defaults=True):
    """A player's seat, a bot's, or an empty one."""

    player_id: str | None = None
    name: str | None = None
    bot: str | None = None
    automated: bool = False
    """The player says that it is a program."""
    picks: tuple[str, ...] = ()
    timeouts: int = 0
    """How many times in a row its clock has run out."""
    reactions: int = 0
    unmoved: bool = False
    """The match has started, and its player has yet to make a move of their own."""
    was_away: bool = False
    """A bot has stood in for it at some time."""
    nudged: bool = False
    """It is on a clock that another seat started, until its player moves."""

    @property
    def away(self) -> bool:
        return self.timeouts >= TIMEOUTS_BEFORE_STAND_IN

    @property
    def empty(self) -> bool:
        return self.player_id is None and self.bot is None


class Resignation(Struct, frozen=True, omit_defaults=True):
    seat: int
    after_moves: int
    retired: Annotated[
        tuple[int, ...], Meta(description="The seats that could no longer end the match by finishing.")
    ] = ()


class Series(Struct, frozen=True):
    """The running score of the matches that a rematch follows."""

    played: int
    wins: dict[str, int]
    """By a player's id, or by the number of a bot's seat."""


class StoredMatch(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: str
    game: str
    rules_version: int
    options: Raw
    seed: str
    invite_code: str
    visibility: Visibility
    turn_seconds: int | None
    bot_delay_ms: int
    rematch_of: str | None = None
    invited: tuple[str, ...] = ()
    """The players who are offered a seat, and have yet to take it."""
    declined: tuple[str, ...] = ()
    """The players who turned that offer down."""
    inviters: dict[str, str] = {}
    """Who invited each of those players, unless a rematch brought the offer."""
    muted: tuple[str, ...] = ()
    """The invited players who block their inviter. They aren't told of the offer, and the inviter isn't told that."""
    removed: tuple[str, ...] = ()
    """The players whose seats the host freed."""
    paired: bool = False
    """Quick pairing opened it, so it belongs to all who sit at it."""
    series: Series | None = None
    competition_id: str | None = None
    time_limit: int | None = None
    """When its round runs out of time. No clock runs past it, so a bot makes each move that remains."""
    time_limit_moved_until: int = 0
    """The end of the last outage whose time was added to `time_limit`."""
    friendly: bool = False
    """Its host asked that it not be rated."""
    rating_policy: int = FIRST_RATING_POLICY
    """Set as it ends."""
    void: bool = False
    """The operator voided it. The archive sets this as it reads the match, which is stored without it."""
    host: int
    seats: tuple[Seat, ...]
    teams: tuple[int, ...] = ()
    """Each seat's team. If it is empty, every seat plays alone."""
    status: Status = Status.WAITING
    version: int = 0
    created_at: int
    updated_at: int
    started_at: int | None = None
    ended_at: int | None = None
    moves: int = 0
    asked_version: int = 0
    """The version at which the present decision arose. Any later version left the position as it was."""
    asked_at: int = 0
    """When the present decision's clock started."""
    outages_counted_until: int = 0
    """The end of the last outage whose time was given back, by moving `asked_at`."""
    resignations: tuple[Resignation, ...] = ()
    result: Result | None = None
    state: Raw = NULL
    """The game's state, secrets and all, while the match is being played."""
    final_views: tuple[Raw, ...] = ()
    """Once it is over: each seat's view and then a spectator's, so that no rules are needed to show it."""

    @property
    def ended(self) -> bool:
        return self.status in _ENDED

    @property
    def is_cut_short(self) -> bool:
        """Whether the time limit leaves the present decision less than a quarter of its clock."""
        quarter = (self.turn_seconds or 0) * SECOND // 4
        return self.time_limit is not None and self.time_limit < self.asked_at + quarter

    @property
    def ran_out_of_time(self) -> bool:
        """Whether bots have made moves for everyone, since the time limit had passed."""
        return self.time_limit is not None and self.moves > 0 and self.asked_at >= self.time_limit

    @property
    def defaults(self) -> Defaults:
        """For whatever of it an earlier release stored."""
        return Defaults.of(self.game, self.rules_version)

    @property
    def all_options(self) -> Raw:
        return self.defaults.options(self.options)

    def final_view(self, seat: int | None) -> Raw | None:
        """A seat's, or a spectator's. None for a match that never started."""
        if not self.final_views:
            return None
        return self.defaults.encoded_view(self.final_views[-1 if seat is None else seat])

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.seats if seat.player_id]

    @property
    def offered_to(self) -> list[str]:
        """The players who are told that a seat waits for them."""
        waiting = self.status is Status.WAITING
        return [player for player in self.invited if player not in self.muted] if waiting else []

    def inviter_of(self, player_id: str) -> str | None:
        host = None if self.host == NO_HOST else self.seats[self.host].player_id
        return self.inviters.get(player_id, host)

    def team_of(self, seat: int) -> int:
        return self.teams[seat] if self.teams else seat

    def has_resigned(self, seat: int) -> bool:
        return bool(self.resignations) and any(gone.seat == seat for gone in self.resignations)

    def retirements(self) -> dict[int, list[int]]:
        """By the number of moves made, the seats that then retired. A replay must retire them too."""
        retired: dict[int, list[int]] = {}
        for gone in self.resignations:
            retired.setdefault(gone.after_moves, []).extend(gone.retired)
        return retired

    def seat_of(self, player_id: str | None) -> int | None:
        if player_id is not None:
            for index, seat in enumerate(self.seats):
                if seat.player_id == player_id:
                    return index
        return None


class Opening(Struct, frozen=True):
    """What `Game.start` was given, beside the match's seed and options."""

    picks: tuple[tuple[str, ...], ...]
    box: Raw


class Played(Struct, frozen=True):
    seat: int
    move: Raw
    by: By
    seen: int
    """The version that the move was sent with, by which a retry is recognised."""


class Entry(Struct, frozen=True, omit_defaults=True):
    version: int
    at: int
    table_events: tuple[Raw, ...] = ()
    """Who joined, resigned or ran out of time."""
    game_events: tuple[Raw, ...] = ()
    closing: Raw = NULL
    """The event that ends the match, in its last entry."""
    opening: Opening | None = None
    played: Played | None = None

    def events(self) -> list[dict[str, Any]]:
        """All of them in order, as the API gives them."""
        closing = () if self.closing == NULL else (self.closing,)
        return self.with_version([*self.table_events, *self.game_events, *closing])

    def with_version(self, events: Iterable[Raw]) -> list[dict[str, Any]]:
        return [{"version": self.version, **msgspec.json.decode(event)} for event in events]


def raw(value: Any) -> Raw:
    return Raw(msgspec.json.encode(value))
