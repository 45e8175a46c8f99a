"""Offering a seat to a player by their id. They then need no invite code."""

from collections.abc import Sequence

from virage_api.domain.accounts.repository import PlayerRepository
from virage_api.domain.matches.blocks import Blocks
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Status
from virage_api.domain.matches.tags import MOST_LISTED, offer_tag
from virage_api.lib.problems import invalid


class Invitations:
    def __init__(self, matches: MatchRepository, players: PlayerRepository, blocks: Blocks) -> None:
        self._matches = matches
        self._players = players
        self._blocks = blocks

    async def check(self, inviter: str, player_ids: Sequence[str], field: str) -> set[str]:
        """Refuse a list that names no player. Returns those in it who block the inviter."""
        if not player_ids:
            return set()
        if inviter in player_ids:
            raise invalid(f"`{field}` has your own id.")
        if unknown := set(player_ids) - (await self._players.several(player_ids)).keys():
            raise invalid(f"`{field}` has {min(unknown)}, and there is no such player.")
        return await self._blocks.blocking(inviter, player_ids)

    async def send(self, inviter: str, match_id: str, player_ids: Sequence[str]) -> Snapshot:
        await self._matches.get(match_id)  # so that a wrong match is told before a wrong player
        blocking = await self.check(inviter, player_ids, "players")

        def apply(edit: MatchEdit) -> None:
            edit.seat_of(inviter)
            edit.require(Status.WAITING)
            for player_id in player_ids:
                edit.invite(player_id, inviter, muted=player_id in blocking)

        return await self._matches.change(match_id, apply)

    async def decline_from(self, player_id: str, inviter: str) -> None:
        """Turn down the offers that wait from someone whom a player has just blocked."""

        def apply(edit: MatchEdit) -> None:
            if player_id in edit.match.offered_to and edit.match.inviter_of(player_id) == inviter:
                edit.decline(player_id)

        for snapshot in await self._matches.tagged(offer_tag(player_id), MOST_LISTED):
            await self._matches.change(snapshot.match.id, apply)
