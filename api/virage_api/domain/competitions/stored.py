"""A competition as it is stored. A round is kept as JSON, so a new field of one needs a default."""

from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from virage_engine import codec
from virage_engine.game import AnyGame, SetupError
from virage_engine.registry import get_game


class CompetitionFormat(StrEnum):
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"


class CompetitionStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class EntrantStatus(StrEnum):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


class TableStatus(StrEnum):
    """A `void` table counts for nothing."""

    PLAYING = "playing"
    FINISHED = "finished"
    VOID = "void"


class Seat(Struct, frozen=True, omit_defaults=True):
    player_id: str
    team: int
    place: int | None = None
    forfeited: bool = False


class Table(Struct, frozen=True, omit_defaults=True):
    match_id: str
    seats: tuple[Seat, ...]
    status: TableStatus = TableStatus.PLAYING
    replay: bool = False
    """Its match was played to a result, and so is in history."""

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.seats]


class Round(Struct, frozen=True):
    number: int
    tables: tuple[Table, ...]
    byes: tuple[str, ...]
    time_limit: int | None = None
    opened: bool = False
    """All its matches exist. Until then nobody is shown it."""

    @property
    def over(self) -> bool:
        return self.opened and all(table.status is not TableStatus.PLAYING for table in self.tables)

    @property
    def player_ids(self) -> list[str]:
        return [*(player for table in self.tables for player in table.player_ids), *self.byes]


class StoredCompetition(Struct, frozen=True, kw_only=True):
    id: str
    version: int = 1
    name: str
    organiser_id: str
    invite_code: str
    game: str
    rules_version: int
    options: str
    format: CompetitionFormat
    table_size: int
    turn_seconds: int
    round_seconds: int | None = None
    rated: bool
    chosen_rounds: int | None
    total_rounds: int | None
    status: CompetitionStatus = CompetitionStatus.WAITING
    ended_early: bool = False
    created_at: int
    starts_at: int | None
    entrants: dict[str, EntrantStatus] = {}
    rounds: tuple[Round, ...] = ()

    @property
    def rules(self) -> AnyGame:
        return get_game(self.game, self.rules_version)

    @property
    def game_options(self) -> Any:
        return codec.load(self.rules.types.options, msgspec.json.decode(self.options))

    @property
    def table_sizes(self) -> list[int]:
        """Those that the game has, up to the competition's own, and that its options allow."""
        return [size for size in self.rules.seat_counts if size <= self.table_size and self._allows(size)]

    def _allows(self, table_size: int) -> bool:
        try:
            self.rules.check_options(self.game_options, table_size)
        except SetupError:
            return False
        return True

    @property
    def active(self) -> list[str]:
        return sorted(player for player, status in self.entrants.items() if status is EntrantStatus.ACTIVE)

    @property
    def fills_a_table(self) -> bool:
        return len(self.active) >= self.table_sizes[0]

    @property
    def opened_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.opened]

    @property
    def takes_entries(self) -> bool:
        if self.status is CompetitionStatus.PLAYING:
            return self.format is CompetitionFormat.SWISS and len(self.rounds) != self.total_rounds
        return self.status is CompetitionStatus.WAITING

    def match_of(self, player_id: str | None) -> str | None:
        """The player's table in the round in play, unless it has its result."""
        if self.entrants.get(player_id or "") is EntrantStatus.ACTIVE and self.opened_rounds:
            for table in self.opened_rounds[-1].tables:
                if table.status is TableStatus.PLAYING and player_id in table.player_ids:
                    return table.match_id
        return None
