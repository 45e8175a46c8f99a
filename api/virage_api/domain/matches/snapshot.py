"""One version of a match, and what follows from it. Nothing changes a snapshot, so requests share them."""

from typing import Any

import msgspec

from virage_api.domain.matches.stored import Entry, Status, StoredMatch
from virage_api.lib.clock import DAY, SECOND
from virage_engine import codec
from virage_engine.game import AnyGame, Interrupt
from virage_engine.registry import get_game

NUDGE_SECONDS = 120
IDLE_MS = 30 * DAY
_NEWS_DELAY_MS = SECOND
"""A match that moves faster than this needs to call nobody back, and costs no work for it."""
_FIRST_NEWS_DELAY_MS = 3 * SECOND
"""Whoever has just started a match is on the way to its table."""


class Snapshot:
    __slots__ = ("interrupt", "last_entry", "match", "presented", "state", "stored_here", "to_act")

    def __init__(self, match: StoredMatch, last_entry: Entry, state: Any = None) -> None:
        self.match = match
        self.last_entry = last_entry
        self.stored_here = False
        """This process stored it, and so has woken its own waiters."""
        self.presented: Any = None
        """A cache of what `present` shows to every viewer alike."""
        self.state: Any = None
        self.to_act: int | None = None
        self.interrupt: Interrupt[Any] | None = None
        if match.status is Status.PLAYING:
            game = self.game
            self.state = (
                codec.load(game.types.state, msgspec.json.decode(match.state)) if state is None else state
            )
            self.to_act = game.to_act(self.state)
            self.interrupt = game.interrupt(self.state)

    @property
    def game(self) -> AnyGame:
        return get_game(self.match.game, self.match.rules_version)

    def is_away(self, seat: int) -> bool:
        return self.match.seats[seat].away

    def is_server_played(self, seat: int) -> bool:
        return self.match.seats[seat].bot is not None or self.is_away(seat) or self.match.has_resigned(seat)

    @property
    def deserted(self) -> bool:
        """Whether every person is away or has resigned. Bots don't play on by themselves."""
        return all(map(self.is_server_played, range(len(self.match.seats))))

    @property
    def awaited_player(self) -> str | None:
        """The player whose move it is, even if a bot stands in."""
        if self.to_act is None or self.match.has_resigned(self.to_act):
            return None
        return self.match.seats[self.to_act].player_id

    @property
    def deadline(self) -> int | None:
        """The clock that everyone is shown. For an interrupt it is the same for a bot as for a person."""
        match, deadline = self.match, self.end_of_clock
        if deadline is None or match.time_limit is None:
            return deadline
        return min(deadline, max(match.time_limit, match.asked_at + match.bot_delay_ms))

    @property
    def end_of_clock(self) -> int | None:
        """The deadline, were there no time limit."""
        match = self.match
        if self.to_act is None:
            return None
        nudged = match.seats[self.to_act].nudged
        if self.interrupt:
            to_answer = min(self.interrupt.seconds, NUDGE_SECONDS) if nudged else self.interrupt.seconds
            return None if self.deserted else match.asked_at + to_answer * SECOND
        seconds = NUDGE_SECONDS if nudged else match.turn_seconds
        if seconds is None or self.is_server_played(self.to_act):
            return None
        return match.asked_at + seconds * SECOND

    @property
    def due(self) -> int:
        """When the server must next act: to move for a seat, to abandon the match, or to archive it."""
        match = self.match
        if match.ended:
            return match.updated_at
        if self.to_act is not None and self.is_server_played(self.to_act) and not self.deserted:
            bot_moves = match.asked_at + match.bot_delay_ms
            return min(bot_moves, self.deadline or bot_moves)
        if match.competition_id and self.deserted:  # a whole round waits for it
            return match.updated_at
        return self.deadline or match.updated_at + IDLE_MS

    @property
    def news_at(self) -> int | None:
        """When to see whether a player should be notified, if the match waits for any."""
        if not (self.awaited_player or self.match.offered_to):
            return None
        return self.match.updated_at + (_FIRST_NEWS_DELAY_MS if self.last_entry.opening else _NEWS_DELAY_MS)

    @property
    def moves_when_due(self) -> bool:
        return (
            self.to_act is not None
            and not self.deserted
            and (self.is_server_played(self.to_act) or bool(self.deadline))
        )
