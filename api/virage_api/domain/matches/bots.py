"""The games' own bots, in the server's matches."""

from typing import Any

import msgspec
import structlog

from virage_api.domain.matches.bot_worker import search
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.lib import metrics
from virage_api.lib.workers import Workers
from virage_engine.game import needs_events
from virage_engine.rng import side_random

STAND_IN_BOT = "standard"

log = structlog.get_logger()


class Bots:
    def __init__(self, matches: MatchRepository, workers: Workers) -> None:
        self._matches = matches
        self._workers = workers

    async def choose(self, snapshot: Snapshot, level: str) -> Any:
        """A move for the seat to act. A search gives way to the stand-in if the pool is busy, fails or freezes."""
        game, match = snapshot.game, snapshot.match
        view, moves = game.view(snapshot.state, snapshot.to_act), game.legal_moves(snapshot.state)
        random = side_random(match.seed, f"move {match.moves}")
        if not game.levels[level].searches:
            return game.levels[level].bot.choose(view, moves, (), random)
        # An interrupt is never searched: the time taken would show whether there was a choice.
        if len(moves) > 1 and not snapshot.interrupt:
            entries = await self._matches.entries(snapshot, 0) if needs_events(game.levels[level]) else []
            events = msgspec.json.encode([event for entry in entries for event in entry.game_events])
            if not self._workers.busy:
                try:
                    return await self._workers.run(
                        search, game.id, game.rules_version, level, view, moves, events, random
                    )
                except Exception:  # trying again would hold the match up, and a search is seeded
                    log.exception("A bot's search failed", match=match.id, bot=level)
            metrics.BOT_FALLBACKS.inc()
        return await self.choose(snapshot, STAND_IN_BOT)
