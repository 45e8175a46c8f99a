"""What a seated player does during a match."""

from typing import NamedTuple

from virage_api.domain.games.moves import SentMove
from virage_api.domain.matches.bots import Bots
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.events import Reaction
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.schemas import Hint
from virage_api.domain.matches.snapshot import NUDGE_SECONDS, Snapshot
from virage_api.domain.matches.stored import By, Played, Status, raw
from virage_api.lib.clock import SECOND
from virage_api.lib.problems import Code, ProblemError


class AcceptedMove(NamedTuple):
    version: int
    """The version that the move made."""
    latest: Snapshot
    """It is later than that version if the move is a repeat, and the match has gone on since."""


class Play:
    def __init__(self, matches: MatchRepository, bots: Bots) -> None:
        self._matches = matches
        self._bots = bots

    async def move(self, player_id: str, match_id: str, seen: int, sent: SentMove) -> AcceptedMove:
        """`seen` is the version that the player saw. Repeating an accepted move applies nothing, and is no error."""

        def apply(edit: MatchEdit) -> None:
            move, seat = sent.read(edit.base.game), edit.seat_of(player_id)
            edit.require(Status.PLAYING)
            if not edit.match.asked_version <= seen <= edit.match.version:
                detail = f"You sent version {seen}, but the match is at {edit.match.version}. Read it again."
                raise ProblemError(Code.STALE_VERSION, detail)
            _require_turn(edit, seat)
            edit.mark_present(seat)
            edit.play(seat, move, By.PLAYER, seen)

        try:
            snapshot = await self._matches.change(match_id, apply)
        except ProblemError as error:
            if error.code is Code.NOT_FOUND:
                sent.require_any_game()
            too_late = error.code in (Code.STALE_VERSION, Code.WRONG_STATUS)
            if too_late and (accepted := await self._accepted_before(player_id, match_id, seen, sent)):
                return accepted
            raise
        return AcceptedMove(snapshot.match.version, snapshot)

    async def _accepted_before(
        self, player_id: str, match_id: str, seen: int, sent: SentMove
    ) -> AcceptedMove | None:
        snapshot = await self._matches.get(match_id)
        seat = snapshot.match.seat_of(player_id)
        entry = next((entry for entry in await self._matches.entries(snapshot, seen) if entry.played), None)
        if seat is None or entry is None:
            return None
        same = entry.played == Played(seat, raw(sent.read(snapshot.game)), By.PLAYER, seen)
        return AcceptedMove(entry.version, snapshot) if same else None

    async def resign(self, player_id: str, match_id: str) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            seat = edit.seat_of(player_id)
            if not edit.match.has_resigned(seat):
                edit.require(Status.PLAYING)
                edit.resign(seat)

        return await self._matches.change(match_id, apply)

    async def nudge(self, player_id: str, match_id: str) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            seat, awaited = edit.seat_of(player_id), edit.base.to_act
            edit.require(Status.PLAYING)
            if edit.match.turn_seconds is not None:
                raise ProblemError(Code.CANNOT_NUDGE, "This match has a clock already.")
            if edit.match.has_resigned(seat):
                raise ProblemError(Code.CANNOT_NUDGE, "You resigned, so nobody keeps you waiting.")
            if awaited is None or awaited == seat:
                raise ProblemError(Code.CANNOT_NUDGE, "It is your own turn.")
            if edit.base.is_server_played(awaited) or _is_answered_sooner(edit, awaited):
                raise ProblemError(Code.CANNOT_NUDGE, f"The server will move for seat {awaited} by itself.")
            edit.nudge(awaited, seat)

        return await self._matches.change(match_id, apply)

    async def react(self, player_id: str, match_id: str, reaction: Reaction) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            seat = edit.seat_of(player_id)
            edit.require(Status.WAITING, Status.PLAYING)
            edit.react(seat, reaction)

        return await self._matches.change(match_id, apply)

    async def hint(self, player_id: str, match_id: str) -> Hint:
        snapshot = await self._matches.get(match_id)
        checks, match = MatchEdit(snapshot, self._matches.clock()), snapshot.match
        seat = checks.seat_of(player_id)
        checks.require(Status.PLAYING)
        if any(other.player_id not in (None, player_id) for other in match.seats):
            raise ProblemError(Code.NOT_ALONE, "Hints are only for matches with no other person in them.")
        _require_turn(checks, seat)
        *_, strongest = snapshot.game.levels
        move = await self._bots.choose(snapshot, strongest)
        return Hint(game=match.game, rules_version=match.rules_version, version=match.version, move=move)


def _is_answered_sooner(edit: MatchEdit, seat: int) -> bool:
    """Whether the seat is on an interrupt's own clock, which a nudge would not shorten."""
    interrupt, deadline = edit.base.interrupt, edit.base.deadline
    if interrupt is None or deadline is None:
        return False
    if edit.match.seats[seat].nudged:  # Then this is a repeat of a nudge that worked, if it ever could.
        return interrupt.seconds <= NUDGE_SECONDS
    return deadline <= edit.now + NUDGE_SECONDS * SECOND


def _require_turn(edit: MatchEdit, seat: int) -> None:
    if edit.match.has_resigned(seat):
        raise ProblemError(Code.NOT_YOUR_TURN, "You resigned, so a bot plays your seat.")
    if seat != edit.base.to_act:
        raise ProblemError(
            Code.NOT_YOUR_TURN, f"It is seat {edit.base.to_act}'s turn, and yours is seat {seat}."
        )
