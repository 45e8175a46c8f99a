"""What `/metrics` reports. With several workers, they share a folder, so that any one reports for all."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

REQUEST_SECONDS = Histogram(
    "virage_request_seconds",
    "Time from a request to the start of its answer. For a long-poll that includes the wait.",
    ["operation", "status"],
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5, 10),
)
MOVES = Counter("virage_moves", "Moves stored.", ["game", "by"])
MATCHES_ENDED = Counter("virage_matches_ended", "Matches that ended.", ["game", "status"])
MATCHES_ARCHIVED = Counter("virage_matches_archived", "Matches moved from the live store to the archive.")
WAITING = Gauge(
    "virage_waiting_clients", "Open sockets, streams and long-polls.", multiprocess_mode="livesum"
)
BOT_FALLBACKS = Counter(
    "virage_bot_fallbacks", "Expert moves that a standard bot made, as the pool was busy."
)
DAMAGED_MATCHES = Counter("virage_damaged_matches", "Matches found unreadable. Each counts once an hour.")
PUSHES = Counter("virage_pushes", "Notifications posted to push services.", ["outcome"])
FAILED_JOBS = Counter("virage_failed_jobs", "Background jobs left for another try.", ["queue"])


def report() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
