"""The games' own bots, in the server's matches."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import Any

import msgspec
import structlog

from virage_api.domain.matches.bot_worker import search
from virage_api.domain.matches.rated import Ladder, ladder_of
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.lib import metrics
from virage_api.lib.workers import Workers
from virage_engine.game import needs_events
from virage_engine.rng import side_random

STAND_IN_BOT = "standard"
_MOST_MARKS_WAITING = 100
"""Each holds one of the scheduler's jobs, which people's matches need too."""

log = structlog.get_logger()


class BotsBusyError(Exception):
    """The move is put off, and a later sweep asks for it again."""


class Bots:
    def __init__(self, matches: MatchRepository, workers: Workers) -> None:
        self._matches = matches
        self._workers = workers
        self._marks_waiting = 0
        self._marks_turn = asyncio.Lock()

    async def choose(self, snapshot: Snapshot, level: str) -> Any:
        """A move for the seat to act. A search gives way to the stand-in if the pool is busy, fails or freezes.

        A bot that programs are rated against must be as strong as its mark says, so it waits for a busy pool.
        """
        game, match = snapshot.game, snapshot.match
        view, moves = game.view(snapshot.state, snapshot.to_act), game.legal_moves(snapshot.state)
        random = side_random(match.seed, f"move {match.moves}")
        if not game.levels[level].searches:
            return game.levels[level].bot.choose(view, moves, (), random)
        # An interrupt is never searched: the time taken would show whether there was a choice.
        if len(moves) > 1 and not snapshot.interrupt:
            entries = await self._matches.entries(snapshot, 0) if needs_events(game.levels[level]) else []
            events = msgspec.json.encode([event for entry in entries for event in entry.game_events])
            is_mark = _is_mark_to_act(snapshot)
            async with self._turn_among_marks() if is_mark else nullcontext():
                if is_mark or not self._workers.busy:
                    try:
                        return await self._workers.run(
                            search, game.id, game.rules_version, level, view, moves, events, random
                        )
                    except Exception:  # trying again would hold the match up, and a search is seeded
                        log.exception("A bot's search failed", match=match.id, bot=level)
            metrics.BOT_FALLBACKS.inc()
        return await self.choose(snapshot, STAND_IN_BOT)

    @asynccontextmanager
    async def _turn_among_marks(self) -> AsyncIterator[None]:
        """One at a time, so that programs alone never make the pool busy for people."""
        if self._marks_waiting >= _MOST_MARKS_WAITING:
            raise BotsBusyError
        self._marks_waiting += 1
        try:
            async with self._marks_turn:
                yield
        finally:
            self._marks_waiting -= 1


def _is_mark_to_act(snapshot: Snapshot) -> bool:
    seat, match = snapshot.to_act, snapshot.match
    return seat is not None and match.seats[seat].bot is not None and ladder_of(match) is Ladder.PROGRAMS
