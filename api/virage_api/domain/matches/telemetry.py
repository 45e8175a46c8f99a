from functools import cache

import structlog
from prometheus_client import Counter

from virage_api.domain.matches.snapshot import Snapshot
from virage_api.lib import metrics

log = structlog.get_logger()


@cache
def _moves(game: str, by: str) -> Counter:
    return metrics.MOVES.labels(game, by)


def observe(snapshot: Snapshot) -> None:
    """Count and log a version that this process stored."""
    match, entry = snapshot.match, snapshot.last_entry
    if entry.played:
        _moves(match.game, entry.played.by).inc()
    if entry.opening:
        log.info("Match started", match=match.id, game=match.game, seats=len(match.seats))
    if match.ended:
        metrics.MATCHES_ENDED.labels(match.game, match.status).inc()
        log.info("Match ended", match=match.id, game=match.game, status=match.status.value, moves=match.moves)
