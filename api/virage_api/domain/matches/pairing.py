"""Quick pairing: a seat with strangers who want the same table.

It needs no lock. A seat is taken by a write that checks the match's version. All who find no table try to open one
with the same id, so one does, and the others then find it.
"""

from virage_api.domain.games.wire import wire_of
from virage_api.domain.matches.blocks import Blocks
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.lobby import Lobby
from virage_api.domain.matches.opening import MatchPlan, open_match, seat_for
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.requests import NewPairing
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Seat, Status, StoredMatch, Visibility, raw
from virage_api.domain.matches.tags import pairing_tag
from virage_api.lib.caller import Caller
from virage_api.lib.clock import DAY, HOUR, MINUTE, SECOND
from virage_api.lib.codes import derived_id, new_id
from virage_api.lib.presence import Presence
from virage_api.storage.live.store import LiveStore

UNATTENDED_MS = 2 * MINUTE
"""A table is passed over once nobody is at it and it hasn't changed for this long."""
SLOW_UNATTENDED_MS = DAY
_SLOW_CLOCK_MS = HOUR
_MOST_TABLES = 100


class Pairings:
    def __init__(
        self, matches: MatchRepository, store: LiveStore, lobby: Lobby, blocks: Blocks, presence: Presence
    ) -> None:
        self._matches = matches
        self._store = store
        self._lobby = lobby
        self._blocks = blocks
        self._presence = presence

    async def seat(self, caller: Caller, asked: NewPairing) -> Snapshot:
        plan, tag = _plan(caller, asked), pairing_tag(asked.rules.id, asked.seats, asked.turn_seconds)
        proposed = new_id().encode()
        next_id = (await self._store.put(tag, proposed, DAY, replace=False) or proposed).decode()
        while True:
            # In this order: a table that opens after the list is read has `next_id`, and so is not missed.
            taken = await self._matches.find(next_id) is not None
            if seated := await self._sit_at_a_table(caller, plan, tag):
                return seated
            if taken:
                next_id = derived_id(next_id, "next table")
                await self._store.put(tag, next_id.encode(), DAY)
                continue
            await self._lobby.require_room(caller)
            opened = await open_match(self._matches, plan, next_id)
            if opened.match.seat_of(caller.id) is not None:
                return opened

    async def _sit_at_a_table(self, caller: Caller, plan: MatchPlan, tag: str) -> Snapshot | None:
        waiting = await self._matches.tagged(tag, _MOST_TABLES)
        tables = [table for table in waiting if _suits(table.match, plan, caller)]
        for table in waiting:
            if caller.id in table.match.player_ids and (table.match.paired or table in tables):
                return table
        for table in sorted(tables, key=lambda each: (-len(each.match.player_ids), each.match.created_at)):
            if await self._is_attended(table.match) and (seated := await self._sit(caller, table)):
                return seated
        return None

    async def _is_attended(self, match: StoredMatch) -> bool:
        is_slow = (match.turn_seconds or 0) * SECOND >= _SLOW_CLOCK_MS
        if self._matches.clock() - match.updated_at < (SLOW_UNATTENDED_MS if is_slow else UNATTENDED_MS):
            return True
        return any([await self._presence.is_at_table(player, match.id) for player in match.player_ids])

    async def _sit(self, caller: Caller, table: Snapshot) -> Snapshot | None:
        """Blocks are checked against the very version that is changed, since anyone may join in the meantime."""
        await self._lobby.require_room(caller)
        latest: Snapshot | None = table
        while latest and caller.id not in (match := latest.match).player_ids:
            closed = match.status is not Status.WAITING or caller.id in match.removed
            if closed or await self._blocks.at_odds_with(caller.id, match.player_ids):
                return None
            edit = MatchEdit(latest, self._matches.clock())
            edit.sit(edit.seat_to_take(caller.id), seat_for(caller))
            latest = await self._matches.commit(edit) or await self._matches.live(match.id)
        return latest


def _plan(host: Caller, asked: NewPairing) -> MatchPlan:
    wire = wire_of(asked.rules)
    return MatchPlan(
        game=asked.rules,
        options=wire.options_from(wire.options_request()),
        seats=[seat_for(host), *[Seat()] * (asked.seats - 1)],
        host=0,
        visibility=Visibility.PUBLIC,
        turn_seconds=asked.turn_seconds,
        paired=True,
    )


def _suits(match: StoredMatch, plan: MatchPlan, caller: Caller) -> bool:
    """Whether it is the plain table that the caller would have opened. A program would make a person's unrated."""
    same_rules = match.rules_version == plan.game.rules_version and match.all_options == raw(plan.options)
    special = match.friendly or match.invited or any(seat.bot for seat in match.seats)
    same_kind = all(seat.automated == caller.automated for seat in match.seats if seat.player_id)
    return same_rules and same_kind and not special and match.status is Status.WAITING
