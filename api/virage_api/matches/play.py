"""What a seated player does during a match."""

from typing import Any

from virage_api.matches.bots import Bots
from virage_api.matches.draft import Draft, raw
from virage_api.matches.events import Reaction
from virage_api.matches.requests import NewMove, engine_move
from virage_api.matches.schemas import Hint
from virage_api.matches.snapshot import Snapshot
from virage_api.matches.table import By, Played, Status
from virage_api.matches.tables import Tables
from virage_api.problems import Code, ProblemError

HINT_BOT = "expert"


def _require_turn(draft: Draft, seat: int) -> None:
    if draft.base.has_resigned(seat):
        raise ProblemError(Code.NOT_YOUR_TURN, "You resigned, so a bot plays your seat.")
    if seat != draft.base.to_act:
        raise ProblemError(
            Code.NOT_YOUR_TURN, f"It is seat {draft.base.to_act}'s turn, and yours is seat {seat}."
        )


class Play:
    def __init__(self, tables: Tables, bots: Bots) -> None:
        self._tables = tables
        self._bots = bots

    async def move(self, player_id: str, match_id: str, asked: NewMove) -> Snapshot:
        game_id, move = engine_move(asked.move)

        def edit(draft: Draft) -> None:
            seat, table = draft.seat_of(player_id), draft.table
            draft.require(Status.PLAYING)
            if not table.asked_version <= asked.version <= table.version:
                detail = (
                    f"You sent version {asked.version}, but the match is at {table.version}. Read it again."
                )
                raise ProblemError(Code.STALE_VERSION, detail)
            _require_turn(draft, seat)
            if game_id != table.game:
                raise ProblemError(Code.ILLEGAL_MOVE, f"That is a move of {game_id}.", reason="wrong_game")
            draft.show_up(seat)
            draft.play(seat, move, By.PLAYER, asked.version)

        try:
            return await self._tables.change(match_id, edit)
        except ProblemError as error:
            if error.code in (Code.STALE_VERSION, Code.WRONG_STATUS):
                snapshot = await self._tables.get(match_id)
                if await self._was_accepted(snapshot, player_id, asked.version, move):
                    return snapshot
            raise

    async def _was_accepted(self, snapshot: Snapshot, player_id: str, version: int, move: Any) -> bool:
        seat = snapshot.table.seat_of(player_id)
        later = await self._tables.entries(snapshot, version)
        played = next((entry.played for entry in later if entry.played), None)
        return seat is not None and played == Played(seat, raw(move), By.PLAYER, version)

    async def resign(self, player_id: str, match_id: str) -> Snapshot:
        def edit(draft: Draft) -> None:
            seat = draft.seat_of(player_id)
            if not draft.base.has_resigned(seat):
                draft.require(Status.PLAYING)
                draft.resign(seat)

        return await self._tables.change(match_id, edit)

    async def react(self, player_id: str, match_id: str, reaction: Reaction) -> Snapshot:
        def edit(draft: Draft) -> None:
            seat = draft.seat_of(player_id)
            draft.require(Status.WAITING, Status.PLAYING)
            draft.react(seat, reaction)

        return await self._tables.change(match_id, edit)

    async def hint(self, player_id: str, match_id: str) -> Hint:
        draft = Draft(await self._tables.get(match_id), self._tables.clock())
        seat, table = draft.seat_of(player_id), draft.table
        draft.require(Status.PLAYING)
        if any(other.player_id not in (None, player_id) for other in table.seats):
            raise ProblemError(Code.NOT_ALONE, "Hints are only for matches with no other person in them.")
        _require_turn(draft, seat)
        return Hint(table.game, table.version, await self._bots.choose(draft.base, HINT_BOT))
