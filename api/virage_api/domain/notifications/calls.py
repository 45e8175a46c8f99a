"""Whom a match should call back, and why. Nothing here does any I/O."""

from enum import StrEnum
from typing import NamedTuple

from virage_api.domain.matches.snapshot import Snapshot
from virage_api.lib.clock import HOUR

_LONGEST_WARNING_MS = 2 * HOUR
_WARNING_SHARE = 4
_TIME_TO_COME_SECONDS = 30


class Kind(StrEnum):
    INVITED = "invited"
    STARTED = "started"
    YOUR_TURN = "your_turn"
    DEADLINE = "deadline"
    ENDED = "ended"


class Call(NamedTuple):
    player_id: str
    match_id: str
    kind: Kind
    occasion: int = 0
    """It rises with each new turn or deadline. A player is called once for each."""


def calls_of(snapshot: Snapshot, now: int) -> list[Call]:
    """Those that a match still in play warrants now. A deadline that is near replaces the call for its turn."""
    return [*_calls_to_the_table(snapshot), *_calls_to_act(snapshot, now)]


def _calls_to_the_table(snapshot: Snapshot) -> list[Call]:
    """A competition's match starts with nobody there. Whoever moves first hears of their turn instead."""
    match = snapshot.match
    if match.competition_id is None or match.ended:
        return []
    return [
        Call(seat.player_id, match.id, Kind.STARTED)
        for index, seat in enumerate(match.seats)
        if seat.player_id
        and seat.unmoved
        and not seat.timeouts
        and not match.has_resigned(index)
        and index != snapshot.to_act
    ]


def _calls_to_act(snapshot: Snapshot, now: int) -> list[Call]:
    match, player_id = snapshot.match, _player_to_call(snapshot)
    if player_id is None:
        return [Call(invited, match.id, Kind.INVITED) for invited in match.offered_to]
    warning = warning_at(snapshot)
    if warning is not None and warning <= now:
        return [Call(player_id, match.id, Kind.DEADLINE, snapshot.deadline or 0)]
    return [Call(player_id, match.id, Kind.YOUR_TURN, match.asked_version)]


def warning_at(snapshot: Snapshot) -> int | None:
    """When the deadline is near: with a quarter of the clock left, and at most two hours. A nudge is told at once."""
    match, deadline = snapshot.match, snapshot.deadline
    if deadline is None or snapshot.to_act is None or _player_to_call(snapshot) is None:
        return None
    if match.seats[snapshot.to_act].nudged:
        return match.asked_at
    return deadline - min(_LONGEST_WARNING_MS, (deadline - match.asked_at) // _WARNING_SHARE)


def _player_to_call(snapshot: Snapshot) -> str | None:
    """Nobody could come in time for a short interrupt, after a time limit, or before a stand-in moves."""
    interrupt = snapshot.interrupt
    if snapshot.match.ran_out_of_time:
        return None
    if snapshot.to_act is None or (interrupt and interrupt.seconds < _TIME_TO_COME_SECONDS):
        return None
    stand_in_moves = snapshot.is_server_played(snapshot.to_act) and not snapshot.deserted
    return None if stand_in_moves else snapshot.awaited_player
