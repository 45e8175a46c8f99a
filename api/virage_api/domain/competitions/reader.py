"""Reading competitions, and waiting for one to change."""

import asyncio

from async_lru import alru_cache

from virage_api.domain.competitions import present
from virage_api.domain.competitions.present import Results
from virage_api.domain.competitions.repository import CompetitionRepository
from virage_api.domain.competitions.schemas import Competition, CompetitionPage
from virage_api.domain.competitions.stored import StoredCompetition
from virage_api.domain.matches.repository import MatchRepository
from virage_api.lib.codes import read_code
from virage_api.lib.paging import TimeAndId, read_cursor, write_cursor
from virage_api.lib.problems import Code, ProblemError
from virage_api.lib.waiters import Waiter

_MOST_CACHED = 16


class CompetitionReader:
    def __init__(self, competitions: CompetitionRepository, matches: MatchRepository) -> None:
        self._competitions = competitions
        self._matches = matches
        # A result wakes everyone who follows the standings, and they share one reading.
        self._results_at = alru_cache(maxsize=_MOST_CACHED)(self._work_out)

    async def results(self, competition_id: str) -> Results:
        return await self._results_at(competition_id, await self._competitions.version(competition_id))

    async def _work_out(self, competition_id: str, _version: int) -> Results:
        return await asyncio.to_thread(Results.of, await self._competitions.get(competition_id))

    async def read(self, competition_id: str, viewer: str | None) -> Competition:
        results = await self.results(competition_id)
        stored = results.competition
        players = await self._competitions.players([stored.organiser_id, *stored.entrants])
        return present.competition(results, players, viewer, await self._match_to_play(stored, viewer))

    async def wait_for_change(self, competition_id: str, after: int, waiter: Waiter) -> None:
        while await self._competitions.version(competition_id) == after and not waiter.closed:
            await waiter.wait()

    async def by_invite(self, typed: str, viewer: str | None) -> Competition:
        competition_id = await self._competitions.id_by_code(read_code(typed))
        if competition_id is None:
            raise ProblemError(Code.NOT_FOUND, "No competition has that invite code.")
        return await self.read(competition_id, viewer)

    async def page(self, player_id: str, cursor: str | None, limit: int) -> CompetitionPage:
        after = None if cursor is None else read_cursor(cursor, TimeAndId)
        keys = await self._competitions.of_player(player_id, after, limit + 1)
        found = [await self._competitions.get(competition_id) for _, competition_id in keys[:limit]]
        organisers = await self._competitions.players({each.organiser_id for each in found})
        items = [
            present.summary(each, organisers, player_id, await self._match_to_play(each, player_id))
            for each in found
        ]
        return CompetitionPage(items, write_cursor(keys[limit - 1]) if keys[limit:] else None)

    async def _match_to_play(self, competition: StoredCompetition, viewer: str | None) -> str | None:
        """A large table goes on after one of its players has resigned."""
        match_id = competition.match_of(viewer)
        if match_id is None or (live := await self._matches.live(match_id)) is None or live.match.ended:
            return None
        seat = live.match.seat_of(viewer)
        return None if seat is None or live.match.has_resigned(seat) else match_id
