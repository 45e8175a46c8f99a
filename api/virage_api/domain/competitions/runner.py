"""What makes a competition run by itself.

A round is first stored in SQL, with the ids of its matches. The runner then makes the live store agree: it opens the
matches that are missing, and stops those that are void. Doing so twice changes nothing. The write that changes a
competition also marks it as due, and only a runner that finds nothing left to do clears the mark. So whichever process
dies, and however many race, no round is doubled or lost.
"""

import asyncio
from contextlib import suppress
from functools import partial

from virage_api.domain.competitions import changes
from virage_api.domain.competitions.repository import CompetitionRepository
from virage_api.domain.competitions.stored import (
    CompetitionStatus,
    EntrantStatus,
    StoredCompetition,
    Table,
    TableStatus,
)
from virage_api.domain.failures import log_sweep_failure
from virage_api.domain.matches.damage import DamagedMatchError
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.opening import MatchPlan, open_match
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.stored import Seat, StoredMatch
from virage_api.lib.clock import MINUTE, SECOND

_SWEEP_SECONDS = 1
_MOST_A_SWEEP = 10
_RETRY_MS = 5 * SECOND
RECHECK_MS = 5 * MINUTE
"""A match reports its own end. This finds one that was damaged or lost with the live store's data."""


class Runner:
    def __init__(self, competitions: CompetitionRepository, matches: MatchRepository) -> None:
        self._competitions = competitions
        self._matches = matches
        self._something_is_due = asyncio.Event()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._something_is_due.wait(), _SWEEP_SECONDS)
            self._something_is_due.clear()
            try:
                await self.sweep()
            except Exception as error:
                log_sweep_failure(error)

    async def sweep(self) -> None:
        while due := await self._competitions.claim_due(self._matches.clock() + _RETRY_MS, _MOST_A_SWEEP):
            for competition_id in due:
                await self.advance(competition_id)

    async def match_archived(self, match: StoredMatch) -> None:
        """The archiver calls this for every match, and again if it fails.

        A match must archive even into a database that was restored from before its competition.
        """
        if match.competition_id and await self._competitions.exists(match.competition_id):
            record = partial(changes.record, match=match)
            await self._competitions.change(match.competition_id, record, due=_round_is_over)
            self._something_is_due.set()

    async def advance(self, competition_id: str) -> None:
        """Do all that the competition waits for. It doesn't raise: after a failure, it is still due."""
        try:
            while not await self._take_a_step(await self._competitions.get(competition_id)):
                pass
        except Exception as error:
            log_sweep_failure(error)

    async def _take_a_step(self, seen: StoredCompetition) -> bool:
        """True if there was nothing left to do."""
        after = await self._see_to_last_round(seen) if seen.rounds else seen
        if after == seen:  # pairing a large field takes too long for the event loop
            after = await asyncio.to_thread(changes.go_on, seen, self._matches.clock())
        if after == seen:
            return await self._competitions.postpone(seen, self._next_look(seen))
        await self._competitions.commit(seen, after)
        return False

    async def _see_to_last_round(self, competition: StoredCompetition) -> StoredCompetition:
        last = competition.rounds[-1]
        for table in last.tables:
            try:
                if table.status is TableStatus.VOID:
                    await self._stop(table)
                elif (
                    table.status is TableStatus.PLAYING
                    and (match := await self._play(competition, table)).ended
                ):
                    competition = changes.record(competition, match)
            except DamagedMatchError:
                competition = changes.void(competition, table.match_id)
        return changes.mark_opened(competition, last.number)

    async def _play(self, competition: StoredCompetition, table: Table) -> StoredMatch:
        """The table's match, opened if it wasn't, with those who have left the competition resigned."""
        snapshot = await self._matches.find(table.match_id) or await open_match(
            self._matches, await self._plan(competition, table), table.match_id
        )
        for seat, player_id in enumerate(table.player_ids):
            if competition.entrants[player_id] is not EntrantStatus.ACTIVE:
                snapshot = await self._matches.change(table.match_id, partial(_resign, seat=seat))
        return snapshot.match

    async def _plan(self, competition: StoredCompetition, table: Table) -> MatchPlan:
        players = await self._competitions.players(table.player_ids)
        return MatchPlan(
            game=competition.rules,
            options=competition.game_options,
            seats=[
                Seat(id_, players[id_].name, automated=players[id_].automated) for id_ in table.player_ids
            ],
            turn_seconds=competition.turn_seconds,
            friendly=not competition.rated,
            competition_id=competition.id,
            time_limit=competition.rounds[-1].time_limit,
        )

    async def _stop(self, table: Table) -> None:
        if await self._matches.live(table.match_id):
            await self._matches.change(table.match_id, _abandon)

    def _next_look(self, competition: StoredCompetition) -> int | None:
        now = self._matches.clock()
        if competition.status is CompetitionStatus.PLAYING:
            return now + RECHECK_MS
        is_ready = competition.status is CompetitionStatus.WAITING and competition.fills_a_table
        return competition.starts_at if is_ready else None


def _round_is_over(competition: StoredCompetition) -> bool:
    return any(last.over for last in competition.rounds[-1:])


def _resign(edit: MatchEdit, seat: int) -> None:
    if not (edit.match.ended or edit.match.has_resigned(seat)):
        edit.resign(seat)


def _abandon(edit: MatchEdit) -> None:
    if not edit.match.ended:
        edit.abandon()
