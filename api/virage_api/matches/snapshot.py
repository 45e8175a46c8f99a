"""One version of a match, and what follows from it. Nothing changes a snapshot, so requests share them."""

from typing import Any

import msgspec

from virage_api.clock import DAY, SECOND
from virage_api.matches.table import Entry, Status, Table, Visibility
from virage_engine import codec
from virage_engine.game import AnyGame, Interrupt
from virage_engine.registry import get_game

TIMEOUTS_BEFORE_STAND_IN = 3
IDLE_MS = 30 * DAY

PUBLIC_TAG = "public"


def player_tag(player_id: str) -> str:
    return f"player:{player_id}"


def offer_tag(player_id: str) -> str:
    return f"offer:{player_id}"


def invite_tag(code: str) -> str:
    return f"invite:{code}"


def is_open_to_all(table: Table) -> bool:
    """A rematch keeps its seats for those who played before."""
    return table.visibility is Visibility.PUBLIC and (
        table.rematch_of is None or table.started_at is not None
    )


def tags_of(table: Table) -> set[str]:
    """The names under which the live store finds a match."""
    tags = {
        invite_tag(table.invite_code),
        *(player_tag(seat.player_id) for seat in table.seats if seat.player_id),
        *map(offer_tag, table.invited if table.status is Status.WAITING else ()),
    }
    return tags | {PUBLIC_TAG} if is_open_to_all(table) and not table.ended else tags


class Snapshot:
    __slots__ = ("interrupt", "last_entry", "local", "setting", "shown", "state", "table", "to_act")

    def __init__(self, table: Table, last_entry: Entry, state: Any = None, setting: bytes = b"") -> None:
        self.table = table
        self.last_entry = last_entry
        self.local = False
        """This process stored it, and so has rung for it."""
        self.setting = setting
        self.shown: Any = None
        """These two are what `present` has encoded. The first lasts for as long as only the position changes."""
        self.state: Any = None
        self.to_act: int | None = None
        self.interrupt: Interrupt[Any] | None = None
        if table.status is Status.PLAYING:
            game = self.game
            self.state = state or codec.load(game.types.state, msgspec.json.decode(table.state))
            self.to_act = game.to_act(self.state)
            self.interrupt = game.interrupt(self.state)

    @property
    def game(self) -> AnyGame:
        return get_game(self.table.game, self.table.rules_version)

    def has_resigned(self, seat: int) -> bool:
        return bool(self.table.resignations) and any(gone.seat == seat for gone in self.table.resignations)

    def is_away(self, seat: int) -> bool:
        return self.table.seats[seat].timeouts >= TIMEOUTS_BEFORE_STAND_IN

    def is_driven(self, seat: int) -> bool:
        """Whether the server makes this seat's moves."""
        return self.table.seats[seat].bot is not None or self.is_away(seat) or self.has_resigned(seat)

    @property
    def deserted(self) -> bool:
        """With nobody at the table, bots don't play on by themselves."""
        return all(map(self.is_driven, range(len(self.table.seats))))

    @property
    def awaited(self) -> str | None:
        """The player whose move it is, even if a bot stands in."""
        if self.to_act is None or self.has_resigned(self.to_act):
            return None
        return self.table.seats[self.to_act].player_id

    @property
    def deadline(self) -> int | None:
        """The clock that everyone is shown. An interrupt's is the same whoever must answer."""
        table = self.table
        if self.to_act is None:
            return None
        if self.interrupt:
            return None if self.deserted else table.asked_at + self.interrupt.seconds * SECOND
        if table.turn_seconds is None or self.is_driven(self.to_act):
            return None
        return table.asked_at + table.turn_seconds * SECOND

    @property
    def due(self) -> int:
        """When the server must next act: to move for a seat, to abandon the match, or to archive it."""
        table = self.table
        if table.ended:
            return table.updated_at
        if self.to_act is not None and self.is_driven(self.to_act) and not self.deserted:
            bot_moves = table.asked_at + table.bot_delay_ms
            return min(bot_moves, self.deadline or bot_moves)
        return self.deadline or table.updated_at + IDLE_MS

    @property
    def moves_when_due(self) -> bool:
        return (
            self.to_act is not None
            and not self.deserted
            and (self.is_driven(self.to_act) or bool(self.deadline))
        )
