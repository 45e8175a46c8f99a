"""Every change that can happen to a match, as steps from one snapshot toward the next. No I/O happens here."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from virage_api.matches import events
from virage_api.matches.snapshot import TIMEOUTS_BEFORE_STAND_IN, Snapshot
from virage_api.matches.table import NULL, By, Entry, Opening, Played, Resignation, Seat, Status
from virage_api.problems import Code, ProblemError
from virage_engine import codec
from virage_engine.game import IllegalMoveError, Result, Setup
from virage_engine.outcome import outcome

MAX_REACTIONS = 200
"""For each seat, since each one is stored."""

_encode = msgspec.json.Encoder().encode


def raw(value: Any) -> Raw:
    return Raw(_encode(value))


class Draft:
    def __init__(self, base: Snapshot, now: int) -> None:
        self.base = base
        self.now = now
        self.table = base.table
        self._state = base.state
        self._entry: dict[str, Any] = {}

    @property
    def changed(self) -> bool:
        return self.table is not self.base.table

    def seal(self) -> Snapshot:
        version = self.table.version + 1
        table = replace(self.table, version=version, updated_at=self.now)
        entry = Entry(version, self.now, **self._entry)
        only_a_move = entry.played and not entry.table_events and not table.ended
        return Snapshot(table, entry, self._state, self.base.setting if only_a_move else b"")

    # Checks

    def require(self, *statuses: Status) -> None:
        if self.table.status not in statuses:
            wanted = " or ".join(statuses)
            raise ProblemError(
                Code.WRONG_STATUS, f"This match is {self.table.status}, and that needs it {wanted}."
            )

    def seat_of(self, player_id: str) -> int:
        seat = self.table.seat_of(player_id)
        if seat is None:
            raise ProblemError(Code.NOT_SEATED, "You have no seat in this match.")
        return seat

    # Before the start

    def sit(self, seat: int, occupant: Seat) -> None:
        for other in self.table.seats:
            if taken := set(other.picks) & set(occupant.picks):
                raise ProblemError(Code.TAKEN, f"Another player has taken {min(taken)}.")
        self._put(seat, occupant)
        invited = tuple(player for player in self.table.invited if player != occupant.player_id)
        self.table = replace(self.table, invited=invited)
        self._tell(events.Joined(seat))
        if not any(other.empty for other in self.table.seats):
            self._start()

    def leave(self, seat: int) -> None:
        self._tell(events.Left(seat))
        if seat == self.table.host:
            self.abandon()
        else:
            self._put(seat, Seat())

    def _start(self) -> None:
        game, table = self.base.game, self.table
        options = codec.load(game.types.options, msgspec.json.decode(table.options))
        picks, box = tuple(seat.picks for seat in table.seats), game.box()
        self._state, happened = game.start(Setup(len(picks), options, table.seed, picks, box))
        dealt = zip(table.seats, game.picks(self._state), strict=True)
        seats = tuple(replace(seat, picks=tuple(pieces)) for seat, pieces in dealt)
        self._entry["opening"] = Opening(picks, raw(box))
        self._tell(events.MatchStarted())
        self._advance(happened, status=Status.PLAYING, started_at=self.now, seats=seats)

    # During play

    def play(self, seat: int, move: Any, by: By, seen: int) -> None:
        game = self.base.game
        state = game.copy(self._state)
        try:
            happened = game.apply(state, move)
        except IllegalMoveError as error:
            raise ProblemError(Code.ILLEGAL_MOVE, error.detail, reason=error.reason) from None
        self._state = state
        self._entry["played"] = Played(seat, raw(move), by, seen)
        self._advance(happened, moves=self.table.moves + 1)

    def time_out(self, seat: int) -> None:
        timeouts = self.table.seats[seat].timeouts + 1
        self._change(seat, timeouts=timeouts)
        self._tell(events.TimedOut(seat))
        if timeouts == TIMEOUTS_BEFORE_STAND_IN:
            self._tell(events.WentAway(seat))

    def show_up(self, seat: int) -> None:
        """The player is there: earlier time-outs are forgiven, and any stand-in leaves."""
        if self.table.seats[seat].timeouts:
            self._change(seat, timeouts=0)
        if self.base.is_away(seat):
            self._tell(events.CameBack(seat))
            if self.base.deserted or (seat == self.base.to_act and not self.base.interrupt):
                self.table = replace(self.table, asked_at=self.now)

    def resign(self, seat: int) -> None:
        resignations = (*self.table.resignations, Resignation(seat, self.table.moves))
        self.table = replace(self.table, resignations=resignations)
        self._tell(events.Resigned(seat))
        self._finish_if_over()

    def _advance(self, happened: Sequence[Any], **changes: Any) -> None:
        self._entry["game_events"] = tuple(map(raw, happened))
        asked = self.table.version + 1
        self.table = replace(
            self.table, state=raw(self._state), asked_version=asked, asked_at=self.now, **changes
        )
        self._finish_if_over()

    # At any time

    def rename(self, seat: int, name: str | None, automated: bool) -> None:
        if (name, automated) != (self.table.seats[seat].name, self.table.seats[seat].automated):
            self._change(seat, name=name, automated=automated)
            self._tell(events.Renamed(seat))

    def react(self, seat: int, reaction: events.Reaction) -> None:
        sent = self.table.seats[seat].reactions
        if sent >= MAX_REACTIONS:
            raise ProblemError(
                Code.LIMIT_REACHED, f"A player sends at most {MAX_REACTIONS} reactions in a match."
            )
        self._change(seat, reactions=sent + 1)
        self._tell(events.Reacted(seat, reaction))

    # The end

    def abandon(self) -> None:
        self._end(Status.ABANDONED, None)

    def _finish_if_over(self) -> None:
        table = self.table
        people = [index for index, seat in enumerate(table.seats) if seat.player_id]
        if result := outcome(self.base.game, self._state, [gone.seat for gone in table.resignations], people):
            self._end(Status.FINISHED, result)

    def _end(self, status: Status, result: Result | None) -> None:
        viewers = [*range(len(self.table.seats)), None] if self._state else []
        views = tuple(raw(self.base.game.view(self._state, viewer)) for viewer in viewers)
        self.table = replace(
            self.table, status=status, result=result, ended_at=self.now, state=NULL, final_views=views
        )
        self._entry["closing"] = raw(events.MatchEnded(status))

    def _tell(self, event: events.TableEvent) -> None:
        self._entry["table_events"] = (*self._entry.get("table_events", ()), raw(event))

    def _change(self, seat: int, **changes: Any) -> None:
        self._put(seat, replace(self.table.seats[seat], **changes))

    def _put(self, seat: int, occupant: Seat) -> None:
        seats = self.table.seats
        self.table = replace(self.table, seats=(*seats[:seat], occupant, *seats[seat + 1 :]))
