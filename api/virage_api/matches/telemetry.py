from functools import cache

import structlog
from prometheus_client import Counter

from virage_api import metrics
from virage_api.matches.snapshot import Snapshot

log = structlog.get_logger()


@cache
def _moves(game: str, by: str) -> Counter:
    return metrics.MOVES.labels(game, by)


def observe(snapshot: Snapshot) -> None:
    """Count and log a version that this process stored."""
    table, entry = snapshot.table, snapshot.last_entry
    if entry.played:
        _moves(table.game, entry.played.by).inc()
    if entry.opening:
        log.info("Match started", match=table.id, game=table.game, seats=len(table.seats))
    if table.ended:
        metrics.MATCHES_ENDED.labels(table.game, table.status).inc()
        log.info("Match ended", match=table.id, game=table.game, status=table.status.value, moves=table.moves)
