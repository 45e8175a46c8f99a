"""Every change that can happen to a match. An edit starts from one snapshot and makes the next, with no I/O."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from virage_api.domain.matches import events
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import (
    NULL,
    RATING_POLICY,
    TIMEOUTS_BEFORE_STAND_IN,
    By,
    Entry,
    Opening,
    Played,
    Resignation,
    Seat,
    Status,
    raw,
)
from virage_api.lib.problems import Code, ProblemError
from virage_engine import codec
from virage_engine.game import IllegalMoveError, Result, Setup
from virage_engine.outcome import outcome, seats_to_retire

MAX_REACTIONS = 200
"""For each seat, since each one is stored."""
MAX_INVITED = 20


class MatchEdit:
    def __init__(self, base: Snapshot, now: int) -> None:
        self.base = base
        self.now = now
        self.match = base.match
        self._state = base.state
        self._entry: dict[str, Any] = {}

    @property
    def changed(self) -> bool:
        return self.match is not self.base.match

    def to_snapshot(self) -> Snapshot:
        version = self.match.version + 1
        match = replace(self.match, version=version, updated_at=self.now)
        return Snapshot(match, Entry(version, self.now, **self._entry), self._state)

    # Checks

    def require(self, *statuses: Status) -> None:
        if self.match.status not in statuses:
            wanted = " or ".join(statuses)
            raise ProblemError(
                Code.WRONG_STATUS, f"This match is {self.match.status}, and that needs it {wanted}."
            )

    def seat_of(self, player_id: str) -> int:
        seat = self.match.seat_of(player_id)
        if seat is None:
            raise ProblemError(Code.NOT_SEATED, "You have no seat in this match.")
        return seat

    def empty_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.match.seats) if seat.empty]

    def seat_to_take(self, player_id: str, wanted: int | None = None) -> int:
        """The `wanted` seat, or with None the first that is empty."""
        self.require(Status.WAITING, Status.PLAYING)
        if player_id in self.match.removed:
            raise ProblemError(
                Code.FORBIDDEN, "The host freed your seat, so you can't join this match again."
            )
        empty = self.empty_seats()
        if not empty:
            raise ProblemError(Code.MATCH_FULL, "Every seat in this match is taken.")
        if wanted is None:
            return empty[0]
        self._require_empty(wanted)
        return wanted

    def _require_empty(self, seat: int) -> None:
        if not self.match.seats[seat].empty:
            empty = ", ".join(map(str, self.empty_seats()))
            raise ProblemError(
                Code.TAKEN, f"Seat {seat} is taken. The empty seats are: {empty}.", reason="seat"
            )

    # Before the start

    def sit(self, seat: int, occupant: Seat) -> None:
        for other in self.match.seats:
            if taken := set(other.picks) & set(occupant.picks):
                raise ProblemError(Code.TAKEN, f"Another player has taken {min(taken)}.")
        self._replace_seat(seat, occupant)
        self._close_offer(occupant.player_id)
        self._add_event(events.Joined(seat, occupant.player_id, occupant.bot))
        if not self.empty_seats():
            self._start()

    def change_seats(self, seat: int, wanted: int) -> None:
        """The player keeps their pieces, and a host stays the host."""
        occupant = self.match.seats[seat]
        self.require(Status.WAITING)
        self._require_empty(wanted)
        self._add_event(events.Left(seat, occupant.player_id))
        self._replace_seat(seat, Seat())
        if seat == self.match.host:
            self.match = replace(self.match, host=wanted)
        self.sit(wanted, occupant)

    def leave(self, seat: int) -> None:
        self._add_event(events.Left(seat, self.match.seats[seat].player_id))
        others = [other for other in self._people() if other != seat]
        if seat == self.match.host and self.match.paired and others:
            self.match = replace(self.match, host=others[0])
        if seat != self.match.host:
            self._replace_seat(seat, Seat())
        if seat == self.match.host or not others:
            self.abandon()

    def free(self, seat: int) -> None:
        player_id = self.match.seats[seat].player_id
        self._add_event(events.Left(seat, player_id, freed=True, bot=self.match.seats[seat].bot))
        self._replace_seat(seat, Seat())
        if player_id:
            self.match = replace(self.match, removed=(*self.match.removed, player_id))

    def invite(self, player_id: str, inviter: str, *, muted: bool) -> None:
        """A welcome invitation replaces one that was muted."""
        match = self.match
        if player_id in match.removed:
            raise ProblemError(Code.FORBIDDEN, "The host freed that player's seat, so they can't join again.")
        if player_id in (*match.player_ids, *match.offered_to) or (muted and player_id in match.muted):
            return
        inviters = match.inviters | {player_id: inviter}
        if len(inviters) > MAX_INVITED:
            raise ProblemError(Code.LIMIT_REACHED, f"At most {MAX_INVITED} players are invited to a match.")
        self._close_offer(player_id)
        self.match = replace(self.match, invited=(*self.match.invited, player_id), inviters=inviters)
        if muted:
            self.match = replace(self.match, muted=(*self.match.muted, player_id))

    def decline(self, player_id: str) -> None:
        """A rematch is called off if that leaves its host nobody to play or to wait for."""
        self._close_offer(player_id)
        self.match = replace(self.match, declined=(*self.match.declined, player_id))
        self._add_event(events.Declined(player_id))
        if (seat := self.match.seat_of(player_id)) is not None:
            self.leave(seat)
        alone = not self.match.invited and len(self._people()) <= 1
        if self.match.rematch_of and alone and not self.match.ended:
            self.abandon()

    def _close_offer(self, player_id: str | None) -> None:
        invited = tuple(player for player in self.match.invited if player != player_id)
        declined = tuple(player for player in self.match.declined if player != player_id)
        muted = tuple(player for player in self.match.muted if player != player_id)
        self.match = replace(self.match, invited=invited, declined=declined, muted=muted)

    def _start(self) -> None:
        game, match = self.base.game, self.match
        options = codec.load(game.types.options, msgspec.json.decode(match.options))
        picks, box = tuple(seat.picks for seat in match.seats), game.box()
        self._state, happened = game.start(Setup(len(picks), options, match.seed, picks, box))
        dealt = zip(match.seats, game.picks(self._state), strict=True)
        seats = tuple(replace(seat, picks=tuple(pieces), unmoved=not seat.bot) for seat, pieces in dealt)
        self._entry["opening"] = Opening(picks, raw(box))
        self._add_event(events.MatchStarted())
        self._advance(happened, status=Status.PLAYING, started_at=self.now, seats=seats, muted=())

    # During play

    def play(self, seat: int, move: Any, by: By, seen: int) -> None:
        game = self.base.game
        state = game.copy(self._state)
        try:
            happened = game.apply(state, move)
        except IllegalMoveError as error:
            raise ProblemError(Code.ILLEGAL_MOVE, error.detail, reason=error.reason) from None
        self._state = state
        if by is By.PLAYER and (self.match.seats[seat].unmoved or self.match.seats[seat].nudged):
            self._change_seat(seat, unmoved=False, nudged=False)
        self._entry["played"] = Played(seat, raw(move), by, seen)
        self._advance(happened, moves=self.match.moves + 1)

    def time_out(self, seat: int) -> None:
        """A clock that gave no fair chance to move isn't held against its player."""
        self._add_event(events.TimedOut(seat))
        if self.match.is_cut_short:
            return
        timeouts = self.match.seats[seat].timeouts + 1
        self._change_seat(seat, timeouts=timeouts)
        if timeouts == TIMEOUTS_BEFORE_STAND_IN:
            self._change_seat(seat, was_away=True)
            self._add_event(events.WentAway(seat))

    def nudge(self, seat: int, by: int) -> None:
        """Start a clock for the seat to act. Nudging it again gives it neither more time nor less."""
        if not self.match.seats[seat].nudged:
            self._change_seat(seat, nudged=True)
            self.match = replace(self.match, asked_at=self.now)
            self._add_event(events.Nudged(seat, by))

    def mark_present(self, seat: int) -> None:
        """The player is there: earlier time-outs are forgiven, and any stand-in leaves."""
        if self.match.seats[seat].timeouts:
            self._change_seat(seat, timeouts=0)
        if self.base.is_away(seat):
            self._add_event(events.CameBack(seat))
            if self.base.deserted or (seat == self.base.to_act and not self.base.interrupt):
                self.match = replace(self.match, asked_at=self.now)

    def resign(self, seat: int) -> None:
        game, earlier = self.base.game, self.match.resignations
        retired = seats_to_retire(game, self._state, [*(gone.seat for gone in earlier), seat], self._people())
        self._state = game.copy(self._state)
        for each in retired:
            game.retire(self._state, each)
        resignations = (*earlier, Resignation(seat, self.match.moves, tuple(retired)))
        self.match = replace(self.match, resignations=resignations, state=raw(self._state))
        self._add_event(events.Resigned(seat))
        self._finish_if_over()

    def _advance(self, happened: Sequence[Any], **changes: Any) -> None:
        self._entry["game_events"] = tuple(map(raw, happened))
        asked = self.match.version + 1
        self.match = replace(
            self.match, state=raw(self._state), asked_version=asked, asked_at=self.now, **changes
        )
        self._finish_if_over()

    # At any time

    def rename(self, seat: int, name: str | None, automated: bool) -> None:
        if (name, automated) != (self.match.seats[seat].name, self.match.seats[seat].automated):
            self._change_seat(seat, name=name, automated=automated)
            self._add_event(events.Renamed(seat, self._who_if_waiting(seat)))

    def react(self, seat: int, reaction: events.Reaction) -> None:
        sent = self.match.seats[seat].reactions
        if sent >= MAX_REACTIONS:
            raise ProblemError(
                Code.LIMIT_REACHED, f"A player sends at most {MAX_REACTIONS} reactions in a match."
            )
        self._change_seat(seat, reactions=sent + 1)
        self._add_event(events.Reacted(seat, reaction, self._who_if_waiting(seat)))

    # The end

    def abandon(self) -> None:
        self._end(Status.ABANDONED, None)

    def _finish_if_over(self) -> None:
        resigned = [gone.seat for gone in self.match.resignations]
        if result := outcome(self.base.game, self._state, resigned, self._people()):
            self._end(Status.FINISHED, result)

    def _end(self, status: Status, result: Result | None) -> None:
        viewers = [*range(len(self.match.seats)), None] if self._state is not None else []
        views = tuple(raw(self.base.game.view(self._state, viewer)) for viewer in viewers)
        self.match = replace(
            self.match,
            status=status,
            result=result,
            ended_at=self.now,
            state=NULL,
            final_views=views,
            muted=(),
            rating_policy=RATING_POLICY,
        )
        self._entry["closing"] = raw(events.MatchEnded(status))

    def _people(self) -> list[int]:
        return [index for index, seat in enumerate(self.match.seats) if seat.player_id]

    def _add_event(self, event: events.MatchEvent) -> None:
        self._entry["table_events"] = (*self._entry.get("table_events", ()), raw(event))

    def _who_if_waiting(self, seat: int) -> str | None:
        return self.match.seats[seat].player_id if self.match.status is Status.WAITING else None

    def _change_seat(self, seat: int, **changes: Any) -> None:
        self._replace_seat(seat, replace(self.match.seats[seat], **changes))

    def _replace_seat(self, seat: int, occupant: Seat) -> None:
        seats = self.match.seats
        self.match = replace(self.match, seats=(*seats[:seat], occupant, *seats[seat + 1 :]))
