"""The games' own bots, at the server's tables."""

from typing import Any

import msgspec
import structlog

from virage_api import metrics
from virage_api.matches.search import search
from virage_api.matches.snapshot import Snapshot
from virage_api.matches.tables import Tables
from virage_api.workers import Workers
from virage_engine.rng import side_random

STAND_IN_BOT = "standard"

log = structlog.get_logger()


class Bots:
    def __init__(self, tables: Tables, workers: Workers) -> None:
        self._tables = tables
        self._workers = workers

    async def choose(self, snapshot: Snapshot, level: str) -> Any:
        """A move for the seat to act. A search gives way to the stand-in if the pool is busy, or it fails."""
        game, table = snapshot.game, snapshot.table
        view, moves = game.view(snapshot.state, snapshot.to_act), game.legal_moves(snapshot.state)
        random = side_random(table.seed, f"move {table.moves}")
        if not game.levels[level].searches:
            return game.levels[level].bot.choose(view, moves, (), random)
        # An interrupt is never searched: the time taken would show whether there was a choice.
        if len(moves) > 1 and not snapshot.interrupt:
            entries = await self._tables.entries(snapshot, 0)
            events = msgspec.json.encode([event for entry in entries for event in entry.game_events])
            if not self._workers.busy:
                try:
                    return await self._workers.run(
                        search, game.id, game.rules_version, level, view, moves, events, random
                    )
                except Exception:  # a search is seeded: trying it again would fail again, and hold the table
                    log.exception("A bot's search failed", match=table.id, bot=level)
            metrics.BOT_FALLBACKS.inc()
        return await self.choose(snapshot, STAND_IN_BOT)
