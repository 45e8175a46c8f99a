"""What a change to a player does to the matches that they are in. This is the accounts domain's `PlayerHook`."""

from collections.abc import Callable

from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.stored import Status
from virage_api.domain.matches.tags import MOST_LISTED, muted_tag, offer_tag, player_tag


class SeatUpdater:
    def __init__(self, matches: MatchRepository) -> None:
        self._matches = matches

    async def player_changed(self, player_id: str, name: str, automated: bool) -> None:
        def apply(edit: MatchEdit, seat: int) -> None:
            # `automated` decides whether a match is rated, so nobody may change it on seeing how the match goes.
            started = edit.match.status is Status.PLAYING
            edit.rename(seat, name, edit.match.seats[seat].automated if started else automated)

        await self._in_every_match(player_id, apply)

    async def player_deleted(self, player_id: str) -> None:
        def apply(edit: MatchEdit, seat: int) -> None:
            edit.rename(seat, None, edit.match.seats[seat].automated)
            if edit.match.status is Status.WAITING:
                edit.leave(seat)
            elif not edit.match.has_resigned(seat):
                edit.resign(seat)

        def decline(edit: MatchEdit) -> None:
            if edit.match.status is Status.WAITING and player_id in edit.match.invited:
                edit.decline(player_id)

        await self._in_every_match(player_id, apply)
        for tag in (offer_tag(player_id), muted_tag(player_id)):
            for snapshot in await self._matches.tagged(tag, MOST_LISTED):
                await self._matches.change(snapshot.match.id, decline)

    async def _in_every_match(self, player_id: str, apply_to_seat: Callable[[MatchEdit, int], None]) -> None:
        def apply(edit: MatchEdit) -> None:
            seat = edit.match.seat_of(player_id)
            if seat is not None and not edit.match.ended:
                apply_to_seat(edit, seat)

        for snapshot in await self._matches.tagged(player_tag(player_id), MOST_LISTED):
            await self._matches.change(snapshot.match.id, apply)
