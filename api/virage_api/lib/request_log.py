from functools import cache
from time import perf_counter

import structlog
from prometheus_client import Histogram

from virage_api.lib import metrics

log = structlog.get_logger()


@cache
def _histogram(operation: str, status: int) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(operation, status)


class RequestLog:
    """Counts every answer, and logs the refusals. A request is named by its operation, never by its URL."""

    def __init__(self, *, log_all: bool) -> None:
        self._least_logged = 0 if log_all else 400

    def record(self, operation: str, status: int, began: float) -> None:
        """`began` is a reading of `perf_counter`."""
        seconds = perf_counter() - began
        _histogram(operation, status).observe(seconds)
        if status >= self._least_logged:
            log.info("Request", operation=operation, status=status, ms=round(seconds * 1000, 1))
